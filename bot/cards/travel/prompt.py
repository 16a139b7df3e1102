"""The foot of a party's card: the day's sum, the surroundings, the map, and what can be done next."""

from functools import partial

from discord import ButtonStyle

from bot.cards.card import Card, Control, Tone, Upload, button, embed, menu, note, option, rows_of
from bot.cards.pictures.alt import describe_map
from bot.cards.pictures.hexmap import draw_map
from bot.cards.text import count, fit, line, listed, plain, small
from bot.cards.travel import words
from bot.play.chart import Chart, Spot
from bot.play.parties import OWN_CHOICE_SECONDS, PartyView, chooser, encounters
from rules.play import Question
from rules.travel.choices import choices
from rules.travel.events import Drained, Found
from rules.travel.hexes import TOWN, Direction, Hex
from rules.travel.reckoning import allowance
from rules.travel.state import Pace
from rules.travel.weather import sky

_COMPASS = ((Direction.NW, Direction.N, Direction.NE), (Direction.SW, Direction.S, Direction.SE))
_LABELS = {"rations": "4 more rations", "herb": "Strange Herb", "soldier_on": "Soldier On"}
_QUESTIONS = {
    "traces": (
        "Carry on, or veer off?",
        "**Carry on:** meet it, be it foe, hazard, feature or treasure.\n**Veer off:** avoid it, at no cost.",
    ),
    "night_traces": ("Wait, or pack up?", "**Wait:** see what comes, good or bad.\n**Pack up:** avoid it, at no cost."),
    "burden": ("{name}, which burden?", "You take {amount} of it, and each point fills a slot."),
    "windfall": ("{name}, a lucky find!", "Take four more rations, or a Strange Herb."),
}


def map_upload(chart: Chart) -> Upload:
    return Upload("map.png", partial(draw_map, chart), describe_map(chart))


def prompt(view: PartyView) -> Card:
    stored = view.party
    if stored.game.status == "over":
        return note(f"Party {stored.game.number} has disbanded. `/travel scout` starts another.")
    party = stored.trek.party
    lines = [*_day(view), *_here(view)]
    if stored.trek.drafting:
        lines += ["### 🎩 The GM is rolling behind the screen…"]
        rows = [[button("Open the draft (GM)", "draft-open", *_card_id(view), style=ButtonStyle.primary)]]
    elif question := stored.trek.question:
        lines += _question(view, question)
        rows = rows_of([*(_choice(view, each, question.options[0]) for each in question.options), *_extras(view)])
    else:
        lines += ["### Which way?", *(_way(view, direction) for direction in view.ways), *_hints(view)]
        rows = _controls(view)
    title = f"Day {party.day} · {party.hex} · {_place_name(view.chart, party.hex)}"
    card = embed(title, lines, Tone.CHOICE, _travellers(view)).set_image(url="attachment://map.png")
    return Card([card], rows, map_upload(view.chart))


def _card_id(view: PartyView) -> tuple[int, int]:
    return view.party.game.id, view.party.game.revision


def _spot(chart: Chart, hex: Hex) -> Spot:
    return chart.spots.get(hex) or Spot()


def _place_name(chart: Chart, hex: Hex) -> str:
    spot = _spot(chart, hex)
    terrain = spot.terrain.name if spot.terrain else "Unknown"
    return chart.town_name if hex == TOWN else f"{spot.name} ({terrain})" if spot.name else terrain


def _day(view: PartyView) -> list[str]:
    party, settings = view.party.trek.party, view.party.server.settings
    terms = allowance(party, settings)
    left = max(sum(terms.values()) - party.today.hexes, 0)
    weather = words.SKIES[sky(party, settings, _spot(view.chart, party.hex).terrain)]
    state = [weather, words.pace_name(party.pace, party.hunting), f"**{count(left, 'hex')} left**"]
    total = " ".join(f"{'+' if value > 0 else '−'} {abs(value)} {words.TERMS[term]}" for term, value in terms.items())
    total = total.removeprefix("+ ") + (f" − {party.today.hexes} walked" if party.today.hexes else "")
    warnings = [
        (party.today.waterless, "💧 No water today"),
        (party.lost, "🧭 Lost"),
        (party.terrible, "⛈️ Terrible conditions"),
        (party.tomorrow, f"Tomorrow: {words.pace_name(*party.planned).lower()}"),
    ]
    return [" · ".join(state), small(total), *filter(None, [" · ".join(text for holds, text in warnings if holds)])]


def _here(view: PartyView) -> list[str]:
    """What is known to be in this hex, less what the card has only just told of."""
    spot = _spot(view.chart, view.party.trek.party.hex)
    told = {each.event.fact.text for each in view.told if isinstance(each.event, Found)}
    known = [("⭐", text) for text in spot.features] + [("⚠️", text) for text in spot.hazards]
    return list(
        filter(None, [fit((f"{mark} Here: {plain(text, 120)}" for mark, text in known if text not in told), 500)])
    )


def _way(view: PartyView, direction: Direction) -> str:
    way = view.ways[direction]
    spot = _spot(view.chart, way.hex)
    signs = "🛣️" * ("road" in way.ground) + "⭐" * bool(spot.features) + "⚠️" * bool(spot.hazards) + "❌" * spot.marked
    going = [word for term, word in (("familiar", "familiar"), ("terrible", "slow")) if term in way.ground]
    name = plain(_place_name(view.chart, way.hex), 70)
    return f"**{direction}** {name} {signs}".rstrip() + (f" · *{', '.join(going)}*" if going else "")


def _hints(view: PartyView) -> list[str]:
    today = view.party.trek.party.today
    if all(way.open for way in view.ways.values()):
        return []
    extra = "" if today.soldiering else " **Soldier On** buys one more hex, for a resource drain."
    if not today.hexes:
        return [small("Scouting while hunting leaves no time to travel: camp, or change the pace." + extra)]
    return [small("⛺ means that the party camps first." + extra)]


def _question(view: PartyView, question: Question) -> list[str]:
    name = words.Names(view.party.members)[int(question.about or 0)]
    drains = [each.event.amount for each in view.told if isinstance(each.event, Drained)]
    heading, meaning = (
        part.format(name=name, amount=drains[-1] if drains else "some") for part in _QUESTIONS[question.kind]
    )
    lines = [f"### {heading}", meaning]
    if member := chooser(view.party):
        opens = int(view.party.game.asked_at + OWN_CHOICE_SECONDS)
        lines.append(
            small(f"This is for {plain(member.player, 32)} to say. Anyone in the party may answer <t:{opens}:R>.")
        )
    return lines


def _travellers(view: PartyView) -> str:
    party, names = view.party.trek.party, {member.seat: line(member.name, 32) for member in view.party.members}
    if not party.travellers:
        return "Nobody is in the party. Press Join."
    slowed = [names.get(sheet.number, "?") for sheet in party.travellers if sheet.slowed]
    parts = [
        listed([names.get(sheet.number, "?") for sheet in party.travellers], 5),
        words.rations(sum(sheet.rations for sheet in party.travellers)),
        f"slow on foot: {listed(slowed, 3)}" if slowed else "",
        f"{count(len(view.party.trek.waiting), 'sheet change')} to follow this turn" if view.party.trek.waiting else "",
    ]
    return " · ".join(filter(None, parts))


def _choice(view: PartyView, choice: str, first: str) -> Control:
    label = _LABELS.get(choice, choice.replace("_", " ").capitalize())
    style = ButtonStyle.primary if choice == first else ButtonStyle.secondary
    return button(label, "travel", *_card_id(view), choice, style=style)


def _extras(view: PartyView) -> list[Control]:
    game = view.party.game
    return [
        *[button("Share treasure", "loot", game.id, style=ButtonStyle.success)] * bool(view.loot),
        *[button("Save as recurring (GM)", "character-save", *_card_id(view))] * bool(encounters(view.told)),
        button("Sheets", "party-show", game.id),
        button("Join", "party-join", game.id),
    ]


def _controls(view: PartyView) -> list[list[Control]]:
    party = view.party.trek.party
    options = choices(party, view.ways)
    rows = [
        [
            button(
                direction if view.ways[direction].open else f"{direction} ⛺",
                *("travel", *_card_id(view), direction),
                style=ButtonStyle.primary if view.ways[direction].open else ButtonStyle.secondary,
            )
            for direction in side
            if direction in options
        ]
        for side in _COMPASS
    ]
    rows += rows_of([*(_choice(view, each, options[0]) for each in options if each not in view.ways), *_extras(view)])
    pace, hunting = party.planned
    paces = {each.value: words.PACES[each] for each in Pace if each is not pace}
    paces["hunt"] = "Stop hunting" if hunting else "Hunt"
    listing = [
        option(label, each, "" if label == "Stop hunting" else words.PACE_EFFECTS[each])
        for each, label in paces.items()
    ]
    return [*rows, menu("Change pace…", listing, "travel", *_card_id(view), "pace")]
