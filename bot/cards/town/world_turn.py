"""The town's news, and a GM's cards for what the world proposes."""

from discord import ButtonStyle, ui

from bot.cards.card import Card, Control, Field, Tone, button, embed, form, menu, option
from bot.cards.text import count, listed, plain, small
from bot.services.town.news import LISTED, Agenda, NewsPage, digest
from bot.storage.visibility import Seen
from rules.travel.records import Happened, Happening, PlanStep, Proposed, Stir
from rules.travel.state import CampaignSettings
from rules.travel.weeks.plans import MAX_NEWS_LENGTH, incomers
from rules.travel.weeks.turn import MOST_WAITING

NEWS_TO_A_PAGE = 4

_MARKS = {
    Stir.TAKEOVER: "👣",
    Stir.SETTLING: "🏡",
    Stir.GROWTH: "📈",
    Stir.RAID: "🔥",
    Stir.OMEN: "🍺",
    Stir.SPREAD: "🚩",
    Stir.RETREAT: "🏳️",
    Stir.FEUD: "💢",
    Stir.BATTLE: "⚔️",
    Stir.TRUCE: "🕊️",
    Stir.ENVOY: "✉️",
    Stir.THAW: "🕊️",
    Stir.REVENGE: "🗡️",
    Stir.MOVE: "👤",
    Stir.WORD: "🤝",
    Stir.TALE: "🗣️",
    Stir.WARNING: "🧭",
    Stir.BUILDING: "🏠",
    # As any other news of a faction, so that the players cannot tell a GM's plot from the dice.
    Stir.PLAN: "🚩",
}
_WHY_QUIET = (
    "**The world found nothing of its own to do.** It works with the sites, people and factions that the town knows."
    " It tells of a new lair only on known, empty land, and while fewer than three of its rumours are open."
)
_MODES = {
    "ask": ("Ask me first", "Each happening waits for a GM's word"),
    "free": ("Let it all happen", "Happenings and plans go straight to the board"),
    "off": ("Stop the world's turn", "Only your own plans come due"),
}


def news_line(piece: Happening, settings: CampaignSettings, room: int = MAX_NEWS_LENGTH) -> str:
    where = "" if piece.hex == settings.home else f"**{piece.hex}** "
    return f"{_MARKS[piece.kind]} {where}{plain(piece.text, room)}"


def news_card(page: NewsPage, *, gm: bool) -> Card:
    settings, lines, day = page.settings, [], None
    for seen in page.pieces:
        if seen.record.day != day:
            day = seen.record.day
            lines.append(f"**Day {day}**")
        lines += [news_line(seen.record, settings), *([_for_the_gm(seen)] if gm else [])]
    lines = lines or ["None yet. Each week of the calendar brings some, of the places and people that the town knows."]
    if page.works and not page.number:
        lines += ["", small(f"The town has {listed(page.works)}.")]
    places = {seen.record.hex: seen.record for seen in page.pieces if seen.known and seen.record.hex != settings.home}
    rows = [menu("Set out for…", [option(f"To {hex}", hex, each.text) for hex, each in places.items()], "town-set-out")]
    turning = [
        button("◀ Newer", "town-news", page.number - 1, disabled=not page.number),
        button("Older ▶", "town-news", page.number + 1, disabled=not page.has_more),
    ]
    buttons = turning if page.number or page.has_more else []
    if gm:
        toggles = [
            option(f"{'Hush' if seen.known else 'Tell'}: {seen.record.text}", f"{seen.record.id}/{int(not seen.known)}")
            for seen in page.pieces
        ]
        rows.append(menu("Hush up, or tell the town…", toggles, "news-heard", page.number))
        buttons.append(button("The world's turn", "world-agenda"))
    return Card([embed("News", lines, Tone.SECRET if gm else Tone.STORY)], [*rows, buttons])


def _for_the_gm(seen: Seen[Happened]) -> str:
    return small(f"{'' if seen.known else '🔒 The town has not heard. '}{plain(seen.record.effect, 200)}")


def agenda_card(agenda: Agenda, done: str = "", *, was_quiet: bool = False) -> Card:
    """`done` is what the GM's last press did. It `was_quiet` if weeks have just passed with nothing proposed."""
    settings, shown = agenda.settings, agenda.waiting[:LISTED]
    lines = [_agenda_line(each, agenda) for each in shown]
    rows: list[list[Control]] = []
    if shown:
        lines.append(small(_why_it_waits(len(agenda.waiting))))
        accept = button("Accept all", "world-accept-all", digest(shown), style=ButtonStyle.primary)
        rows += [[button("One by one", "world-open", shown[0].id)]]
        if any(each.id in agenda.in_doubt for each in shown):
            lines.append("A step with ⚠️ happens only if you accept it under **One by one**, or save its plan again.")
        if any(each.id not in agenda.in_doubt for each in shown):
            rows[0].insert(0, accept)
    else:
        lines.append("Nothing waits for your word. The world takes its turn each seventh day of the calendar.")
        rows.append([button("Post the board", "town-post", style=ButtonStyle.primary)])
    rows[0].append(button("Past news", "town-news", 0))
    if was_quiet:
        lines.append(_WHY_QUIET)
    if settings.spare_own:
        lines.append(small("It leaves alone the sites, people and factions that you wrote or imported."))
    modes = [option(label, mode, note, default=mode == settings.world_turn) for mode, (label, note) in _MODES.items()]
    own = button(
        "Let it change what I wrote" if settings.spare_own else "Spare what I wrote",
        "world-own",
        int(not settings.spare_own),
    )
    return Card(
        [embed("🎩 The world's turn", lines, Tone.SECRET, done)],
        [*rows, menu("Who decides…", modes, "world-mode"), [own]],
    )


def _agenda_line(each: Proposed | PlanStep, agenda: Agenda) -> str:
    whose = " *(your plan)*" if isinstance(each, PlanStep) else ""
    told = f"{news_line(each, agenda.settings, 200)}{whose}{'' if each.heard else ' 🔒'}"
    return "\n".join([told, *_doubt(each, agenda)])


def _doubt(each: Proposed | PlanStep, agenda: Agenda) -> list[str]:
    boss = agenda.in_doubt.get(each.id)
    return [f"⚠️ Its Boss, **{plain(boss.called, 30)}**, has died since you planned this."] if boss else []


def _why_it_waits(number: int) -> str:
    more = f" And {count(number - LISTED, 'more step')} of your plans." if number > LISTED else ""
    full = " No more is proposed until you settle some." if number >= MOST_WAITING else ""
    return f"None of this has happened yet, and play goes on meanwhile.{more}{full}"


def proposal_card(agenda: Agenda, place: int, done: str = "") -> Card:
    waiting, each = agenda.waiting, agenda.waiting[place]
    lines = [news_line(each, agenda.settings), *_doubt(each, agenda)]
    lines += ["", f"**If you accept:** {plain(each.effect, 300)}"]
    if not each.heard:
        lines.append("🔒 The town would not hear of it.")
    choices = [
        button("Accept", "world-accept", each.id, style=ButtonStyle.primary),
        button("Rewrite…", "world-rewrite", each.id),
        button("Drop", "world-drop", each.id),
    ]
    others = [button("Accept in secret", "world-accept", each.id, "secret")] if each.heard else []
    if len(waiting) > 1:
        others.append(button("Later", "world-open", waiting[(place + 1) % len(waiting)].id))
    title = f"🎩 Day {each.day} · {place + 1} of {len(waiting)}"
    return Card([embed(title, lines, Tone.SECRET, done)], [choices, [*others, button("Back", "world-agenda")]])


def rewriting_form(waiting: Proposed | PlanStep) -> ui.Modal:
    fields = [Field("text", "The news", waiting.text, MAX_NEWS_LENGTH, hint="Sending this accepts it, in your words.")]
    if isinstance(waiting, Proposed) and (site := incomers(waiting)) and site.occupants:
        hint = f"In place of {site.occupants.called}. Such as: 6 cultists (HD 2, chain)"[:100]
        fields.append(Field("occupants", "Who moves in", required=False, hint=hint))
    return form("Rewrite and accept", fields, "world-rewritten", waiting.id)
