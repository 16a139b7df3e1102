"""People and factions: a list of them, and all that a reader knows of one. A GM's copies have what edits them."""

from collections.abc import Sequence

from discord import ButtonStyle, SelectOption, ui

from bot.cards.card import Card, Field, Tone, button, embed, form, menu, option, page_footer, room_after, turners
from bot.cards.text import capitalised, count, fit, listed, plain, prose, sentence, small
from bot.cards.world.standings import ATTITUDE_MARKS, history_lines
from bot.services.paging import Paging
from bot.services.world.look_up import Match
from bot.services.world.standings import Dossier
from bot.services.world.viewpoint import name_of
from rules.maps.map_file import MAX_NAME_LENGTH
from rules.tables.table import MAX_ENTRY_LENGTH
from rules.travel.campaign import PEOPLE_RANGE
from rules.travel.facts import MAX_DETAIL_LENGTH
from rules.travel.hexes import Hex
from rules.travel.records import Faction, Inhabitant, Person, PlanStep, Region
from rules.travel.standing import MAX_STATS_LENGTH, Attitude
from rules.travel.state import CampaignSettings
from rules.travel.weeks.plans import as_typed, consequences

PEOPLE_TO_A_PAGE = 8
NO_FACTION, NEW_FACTION = "none", "new"


def people_card(page: Sequence[Dossier], paging: Paging, *, gm: bool = False) -> Card:
    lines = [f"{_mark(each)} **{plain(_name(each), 70)}**\n{small(_in_brief(each))}" for each in page]
    listing = [option(_name(each), f"#{each.them.id}") for each in page]
    if not gm:
        lines = lines or ["Nobody yet. The town hears of someone when a party that met them comes home."]
        rows = [menu("Read about…", listing, "look-up"), turners(paging, "town-people")]
        return Card([embed("People", lines, Tone.STORY, page_footer(paging))], rows)
    lines = lines or ["Nobody yet. Each Solo and Boss that a party meets is kept here, and you can add your own."]
    making = [button("New person", "person-form", "person"), button("New faction", "person-form", "faction")]
    rows = [menu("Open…", listing, "person-open"), [*making, *turners(paging, "people")]]
    return Card([embed("People and factions", lines, Tone.SECRET, page_footer(paging))], rows)


def matches_card(matches: Sequence[Match], *, gm: bool = False) -> Card:
    def entry(match: Match) -> SelectOption:
        if isinstance(match, Inhabitant):
            return option(match.called, f"#{match.id}", "A person" if isinstance(match, Person) else "A faction")
        return option(name_of(match), f"#{match.id}", f"At {match.hex}")

    question = embed("", ["More than one name has that in it."], Tone.CHOICE)
    return Card([question], [menu("Which do you mean?", list(map(entry, matches)), "person-open" if gm else "look-up")])


def dossier_card(dossier: Dossier) -> Card:
    """As players read it."""
    them = dossier.them
    card = Card([embed(_title(dossier), _told(dossier), Tone.STORY)])
    last_met = dossier.history[0].tidings.hex if dossier.history and not dossier.dead else None
    if goal := them.hex or last_met:
        card.rows = [[button(f"Set out for {goal}", "town-set-out", goal)]]
    return card


def gm_dossier_card(dossier: Dossier, factions: Sequence[Faction], news: str = "") -> Card:
    them, id, is_hidden = dossier.them, dossier.them.id, dossier.seen.hidden
    told = embed(_title(dossier), _told(dossier), Tone.STORY)
    kept = [fit(_for_the_gm(dossier), room_after(told)), _secrecy(dossier)]
    embeds = [told, embed("🎩 For the GM", kept, Tone.SECRET, news)]
    attitudes = [option(f"Attitude: {each}", each, default=each is them.attitude) for each in Attitude]
    rows = [menu("Attitude…", attitudes, "person-set", id, "attitude")]
    edits = [button("Edit", "person-form", id)]
    if isinstance(them, Person):
        listing = [option(f"Of {each.name}", each.id, default=each.id == them.ties.faction) for each in factions]
        rows.append(menu("Faction…", [option("Of no faction", NO_FACTION), *listing], "person-set", id, "faction"))
        can_be_met, is_boss = not (them.dead or is_hidden), them.ties.boss
        edits = [
            button("Put before the party", "person-meet", id, style=ButtonStyle.primary, disabled=not can_be_met),
            *edits,
            button("Lair", "person-form", id, "lair"),
            button("Alive" if them.dead else "Dead", "person-set", id, "alive" if them.dead else "dead"),
            button("Not a Boss" if is_boss else "Make Boss", "person-set", id, "demote" if is_boss else "boss"),
        ]
    else:
        edits.append(button("Plan…", "plan-form", id))
    secrecy = [
        button("Tell the town", "person-set", id, "tell"),
        button("Unhide", "person-set", id, "show") if is_hidden else button("Hide", "person-set", id, "hide"),
        button("Remove", "person-set", id, "remove"),
        button("Everyone", "people", 0),
    ]
    return Card(embeds, [*rows, edits, secrecy])


def holder_card(hex: Hex, region: Region, holder: Faction | None, factions: Sequence[Faction]) -> Card:
    held = f"**{plain(holder.name, 70)}**" if holder else "no faction"
    others = [option(each.name, each.id) for each in factions if not holder or each.id != holder.id]
    buttons = [button(f"Open {holder.name}", "person-open", holder.id)] if holder else []
    rows = [
        menu("Give the region to…", [option("A new faction", NEW_FACTION), *others], "region-give", hex.number),
        [*buttons, button("Back", "hex-page", hex.number, 0)],
    ]
    told = f"**{plain(capitalised(region.name), 70)}** is held by {held}."
    return Card([embed(f"Hex {hex}", [told], Tone.SECRET)], rows)


def person_form(person: Person, *id: object) -> ui.Modal:
    stats = "In your own words, such as: HD 2, chain, morale 9, fast. Left empty, it follows the danger."
    fields = [
        Field("name", "Name", person.name, MAX_NAME_LENGTH, required=False),
        Field("text", "What the players are told", person.text, MAX_ENTRY_LENGTH, required=False),
        Field("stats", "Stat line", person.stat_line, MAX_STATS_LENGTH, False, stats),
        Field("want", "What they want (only you see it)", person.want, 300, required=False),
        Field("secret", "Their secret", person.secret, MAX_DETAIL_LENGTH, required=False),
    ]
    return form(person.name or "A person", fields, *id)


def lair_form(person: Person) -> ui.Modal:
    hint = f"They are met within {PEOPLE_RANGE} hexes of it. Left empty, they may be met anywhere."
    fields = [
        Field("hex", "The lair's hex", str(person.hex or ""), required=False, hint=hint),
        Field("seat", "The lair (only you see it)", person.seat, 300, required=False),
    ]
    return form(person.called, fields, "person-save", person.id)


def faction_form(faction: Faction, *id: object) -> ui.Modal:
    fields = [
        Field("name", "Name", faction.name, MAX_NAME_LENGTH),
        Field("want", "What it wants (players see it)", faction.want, 300, required=False),
        Field("seat", "Its seat (players see it)", faction.seat, 300, required=False),
        Field("hex", "The seat's hex", str(faction.hex or ""), required=False, hint="A label, or a name"),
        Field("secret", "Its secret", faction.secret, MAX_DETAIL_LENGTH, required=False),
    ]
    return form(capitalised(faction.name) or "A faction", fields, *id)


def plan_form(faction: Dossier) -> ui.Modal:
    steps = "\n".join(as_typed(step, faction.settings.home) for step in faction.plan)
    hint = "Such as “in 2 weeks: The cult burns the mill” or “day 60: It marches [takes 5046, hostile, secret]”"
    field = Field("plan", "A step a line, as the town will read it", steps, 4000, required=False, hint=hint)
    return form(f"The plan of {faction.them.name}", [field], "plan-save", faction.them.id)


def private_lines(them: Inhabitant) -> list[str]:
    """What only a GM knows of them. A faction's want and seat are open."""
    parts = {"Secret": them.secret}
    if isinstance(them, Person):
        lair = ", ".join(filter(None, [them.seat, f"at {them.hex}" if them.hex else ""]))
        if_slain = "Their faction turns hostile" if them.ties.boss and them.ties.faction and not them.dead else ""
        parts = {"Wants": them.want, "Lair": lair, **parts, "If this Boss is slain": if_slain}
    return [f"*{label}:* {sentence(plain(text, MAX_DETAIL_LENGTH))}" for label, text in parts.items() if text]


def _name(dossier: Dossier) -> str:
    return capitalised(dossier.them.called)


def _mark(dossier: Dossier) -> str:
    return "💀" if dossier.dead else "🚩" if isinstance(dossier.them, Faction) else "👤"


def _title(dossier: Dossier) -> str:
    return f"{_mark(dossier)} {_name(dossier) if dossier.them.name else 'Someone with no name'}"


def _regard(dossier: Dossier) -> str:
    if dossier.dead:
        return "Dead"
    return f"{ATTITUDE_MARKS[dossier.attitude]} {dossier.attitude.capitalize()}" if dossier.attitude else ""


def _in_brief(dossier: Dossier) -> str:
    them, parts = dossier.them, [_regard(dossier)]
    if isinstance(them, Person):
        parts.append(plain(them.text, 50) if them.name else "")
        parts.append(f"🔒 {_secret_ties(them, dossier)}" if them.secret_ties else _ties(them.boss, dossier.faction))
    else:
        parts += ["a faction", f"seat at {them.hex}" if them.hex else ""]
    parts.append("🔒 hidden" if dossier.seen.hidden else "")
    return " · ".join(filter(None, parts)) or "Not met yet"


def _ties(boss: bool, faction: Faction | None) -> str:
    of = f"of {plain(faction.name, 40)}" if faction else ""
    return f"Boss {of}".strip() if boss else of


def _secret_ties(person: Person, dossier: Dossier) -> str:
    return _ties(person.ties.boss, dossier.secret_faction.record if dossier.secret_faction else None) or "of no faction"


def _how_ties_are_told(person: Person, dossier: Dossier) -> list[str]:
    if not person.secret_ties:
        return []
    faction, how = dossier.secret_faction, "**Tell the town** does"
    if faction and (faction.hidden or not faction.known):
        how = "To tell it, press **Tell the town** on the faction's card, and then here"
    return [f"🔒 **{capitalised(_secret_ties(person, dossier))}.** Meeting them does not tell the players that. {how}."]


def _told(dossier: Dossier) -> list[str]:
    them, regard = dossier.them, _regard(dossier)
    lines = _of_a_person(them, dossier.faction) if isinstance(them, Person) else _of_a_faction(them, dossier.settings)
    lines.append(f"**{regard}**{'' if dossier.dead else ' to the town'}." if regard else "")
    history = fit(history_lines(dossier.history, of_a_faction=isinstance(them, Faction)), 1200)
    return list(filter(None, [*lines, history]))


def _of_a_person(person: Person, faction: Faction | None) -> list[str]:
    lines = [sentence(plain(prose(person.text), MAX_ENTRY_LENGTH)) if person.text else ""]
    if faction:
        return [*lines, f"{'👑 Boss of' if person.boss else 'Of'} **{plain(faction.name, 70)}**."]
    return [*lines, "👑 A Boss." if person.boss else ""]


def _of_a_faction(faction: Inhabitant, settings: CampaignSettings) -> list[str]:
    seat = [plain(faction.seat, 300)] if faction.seat else []
    if faction.hex:
        seat.append(f"at {faction.hex}, {count(settings.grid.distance(faction.hex, settings.home), 'hex')} from town")
    return [
        f"**Wants:** {sentence(plain(faction.want, 300))}" if faction.want else "",
        f"**Seat:** {', '.join(seat)}." if seat else "",
    ]


def _for_the_gm(dossier: Dossier) -> list[str]:
    them = dossier.them
    unheard = [f"🔒 *Day {each.day}:* {plain(each.line, 90)}" for each, *_ in dossier.secret_history]
    if isinstance(them, Person):
        stats = plain(them.stat_line, MAX_STATS_LENGTH) or "by the danger where they are met"
        return [*_how_ties_are_told(them, dossier), f"*Stats:* {stats}.", *private_lines(them), *unheard]
    held = listed([plain(region.name, 50) for region in dossier.regions], 6)
    lines = [f"*Holds:* {held or 'no region. **More…** in `/gm hex` gives it one'}.", *private_lines(them), *unheard]
    steps = [_step_line(step, dossier.settings.home) for step in dossier.plan]
    return [*lines, fit(steps, 900)] if steps else lines


def _step_line(step: PlanStep, home: Hex) -> str:
    notes = ", ".join(consequences(step, home))
    return f"⏳ *Day {step.day}:* {plain(step.text, 90)}{f' ({notes})' if notes else ''}{'' if step.heard else ' 🔒'}"


def _secrecy(dossier: Dossier) -> str:
    if dossier.seen.hidden:
        return "🔒 **Hidden:** play leaves them out, and no player can read of them."
    if dossier.them.new_face:
        return small("The town still knows them as they were. **Tell the town**, or let a party meet them.")
    return "" if dossier.seen.known else small("The town has not heard of them.")
