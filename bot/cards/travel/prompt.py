"""The foot of a party's card: the day, the map, and what the party has to decide."""

from collections.abc import Sequence

from bot.cards.card import Card, Tone, embed
from bot.cards.pictures.captions import map_captions
from bot.cards.text import count, fit, listed, plain, prose, small
from bot.cards.travel.controls import card_rows, name_of
from bot.cards.travel.decisions import STOPS
from bot.cards.travel.referee.controls import change_of_referee, standing_lines
from bot.cards.travel.referee.prompt import question_lines
from bot.cards.travel.referee.results import who_referees
from bot.cards.travel.story import last_scene
from bot.cards.votes import vote_lines
from bot.cards.world import words
from bot.cards.world.maps import map_upload
from bot.cards.world.standings import standing_line
from bot.services.stored_party import OWN_CHOICE_SECONDS
from bot.services.travel.view import PartyView, encounters
from bot.services.world.map_view import MapView
from bot.storage.games import GameTimer
from bot.storage.visibility import Told
from rules.play import Question
from rules.travel.events import Deed, Drained, Entered, Found, Founded
from rules.travel.hexes import Hex
from rules.travel.movement import outlook
from rules.travel.planner import Plan
from rules.travel.weather import sky

BALLOTS_ROOM = 40
"""In pixels: what two options' ballots and a deadline take beyond the rule that they replace."""
_QUESTIONS = {
    "traces": (
        "Carry on, or veer off?",
        "**Carry on:** meet it. If it is alive, either side may be surprised, whatever your pace."
        "\n**Veer off:** avoid it, at no cost.",
    ),
    "night_traces": ("Wait, or pack up?", "**Wait:** see what comes, good or bad.\n**Pack up:** avoid it, at no cost."),
    "burden": (
        "{name}, which burden?",
        "You take {amount} of it. Whichever you choose, each point fills a slot.",
    ),
    "windfall": ("{name}, a lucky find!", "Take 4 more rations, or a Strange Herb, which fills a slot."),
}


def prompt(view: PartyView, told: Sequence[Told]) -> Card:
    """`told` is what the messages above this foot tell."""
    scene = last_scene(told)
    title, lines = "", [*change_of_referee(view), *_here(view, scene)]
    if view.disbanding:
        title = "Disband the party?"
        lines = ["It takes a majority of those who have travelled with it.", *_vote(view)]
    elif view.drafting:
        title = "🎩 The GM is rolling behind the screen…"
    elif view.question and view.question.kind not in _QUESTIONS:
        # The map has no bearing on a fight or a room, and would stand between the news and the buttons.
        title, asked = question_lines(view, view.question)
        vote = _vote(view, briefly=True)
        foot = embed("", [*change_of_referee(view), f"### {title}", *asked, *vote], Tone.CHOICE)
        room = BALLOTS_ROOM if vote and view.vote.deadline is None else 0
        return Card([foot], card_rows(view, scene), continues_story=True, room_to_grow=room)
    elif view.question:
        title, asked = _question(view, view.question)
        lines = [*asked, *lines, *_vote(view)]
    else:
        lines += [*standing_lines(view, scene), _hexes_left(view), *_routes(view), *_hints(view, scene), *_vote(view)]
    if not (view.question and view.question.about):
        lines += map_captions(view.map)
    foot, rows = embed(title, lines, Tone.CHOICE, _conditions(view)), card_rows(view, scene)
    if view.question and view.question.about:
        # The map has no bearing on one traveller's choice, and would stand between the question and its buttons.
        return Card([foot], rows)
    upload = map_upload(view.map)
    return Card([foot.set_image(url=upload.url)], rows, upload, continues_story=not title)


def _place_name(chart: MapView, hex: Hex) -> str:
    spot = chart.at(hex)
    terrain = spot.terrain.name if spot.terrain else "Unknown"
    if chart.is_town(hex) and chart.name_of(hex):
        return chart.name_of(hex)
    return f"{spot.name} ({terrain})" if spot.name else terrain


def _hexes_left(view: PartyView) -> str:
    party = view.party
    left = sum(outlook(party, view.settings, view.ways).values()) - party.today.hexes
    text = f"**{count(left, 'hex') if left > 0 else 'No hexes'} left on day {party.day}**"
    must_camp = party.today.hexes and not all(way.open for way in view.ways.values())
    return f"{text}\n{small('⛺ means that the party camps first.')}" if must_camp else text


def _conditions(view: PartyView) -> str:
    party, names = view.party, words.Names(view.game.members, words.BARE)
    slowed = [names[sheet.number] for sheet in party.travellers if sheet.slowed]
    down = [names[sheet.number] for sheet in party.travellers if not sheet.hp]
    can_heal = "rest" in view.choices and all(sheet.max_hp for sheet in party.travellers if not sheet.hp)
    cure = "Rest" if can_heal else "heal with /party adjust"
    conditions = [
        (True, words.SKIES[sky(party, view.settings, view.map.at(party.hex).terrain)]),
        (True, words.pace_name(party.pace, party.hunting)),
        (party.tomorrow, f"Tomorrow: {words.pace_name(*party.planned).lower()}"),
        (party.travellers, words.rations(sum(sheet.rations for sheet in party.travellers))),
        (not party.travellers, "Nobody is in the party"),
        (
            down,
            f"🩸 {listed(down, 3)} at 0 HP: {cure}, or bury with /character",
        ),
        (party.today.waterless, "No water"),
        (party.lost, "🧭 Lost"),
        (party.terrible, "⛈️ Terrible conditions"),
        (slowed, f"slowing the party: {listed(slowed, 3)}"),
        (view.waiting_changes, f"{count(view.waiting_changes, 'sheet change')} to follow this turn"),
    ]
    return " · ".join(text for holds, text in conditions if holds)


def _here(view: PartyView, scene: Sequence[Told]) -> list[str]:
    """Where the party stands and what is known to be there, less what the card has only just told of."""
    hex = view.party.hex
    spot = view.map.at(hex)
    told = {each.event.fact.text for each in scene if isinstance(each.event, Found)}
    # A party spends many cards in a town, which is described once: on arrival, or as the party gathers.
    is_described = view.map.is_town(hex) and not (scene and isinstance(scene[0].event, Founded))
    # A site that has been gone into has a line of its own.
    entered = {each.site.told for each in view.standings[:2]}
    features = [] if is_described else spot.features
    # A hazard's save and cost come last, so it is given whole.
    known = [("⭐", text, 120) for text in features if text not in entered]
    known += [("⚠️", text, 300) for text in spot.hazards]
    worked = {each.event.fact.id for each in scene if isinstance(each.event, Deed)}
    if view.settings.refereed:
        # Its cards are full enough, and the map's label and **Go in** say the rest.
        if view.map.is_town(hex) or view.party.been_in:
            return []
        known = [("⭐", prose(text).partition(". ")[0], 60) for text in features if text not in told]
    place = f"📍 {hex} · {plain(_place_name(view.map, hex), 70)}"
    lines = [
        "" if scene and isinstance(scene[0].event, Entered) and not spot.name else place,
        fit((f"{mark} Here: {plain(prose(text), most)}" for mark, text, most in known if text not in told), 500),
        *(standing_line(each, view.game.number) for each in view.standings[:2] if each.site.id not in worked),
        "📝 There is a note here: `/travel hex` shows it." if spot.noted else "",
    ]
    return list(filter(None, lines))


def _vote(view: PartyView, *, briefly: bool = False) -> list[str]:
    if not (view.question or view.game.vote_seconds or view.vote.deadline):
        # A bargain takes a vote, but that is no news until someone wants it.
        return []
    return vote_lines(view.vote, lambda id: plain(name_of(view, id)), briefly=briefly)


def _routes(view: PartyView) -> list[str]:
    """What the party's own route should take, and each that has a ballot."""
    lines, route = [], view.party.route
    for hex, plan in view.plans.items():
        name = view.place_names.get(hex)
        place = f"{plain(name, 40)} ({hex})" if name else str(hex)
        estimate = _estimate(view, plan) if plan else "out of reach just now"
        if route and hex == route.destination:
            lines.append(f"🧭 **To {place}:** {estimate}, {STOPS[route.stop_for]}.")
        else:
            lines.append(small(f"🧭 To {place}: {estimate}."))
    if view.goal and not route:
        lines.append(f"🧭 **Goal: {plain(view.goal)}.** The town does not know the way, so no route is set.")
    if GameTimer.WALK_ON in view.game.timers:
        lines.append(small("The party walks on in a moment. Any direction ends the route."))
    return lines


def _estimate(view: PartyView, plan: Plan) -> str:
    way = f"{count(len(plan.hexes) - 1, 'hex')}, about {count(plan.days, 'day')}"
    return f"{way} and {words.rations(plan.rations)}" if plan.rations else way


def _hints(view: PartyView, scene: Sequence[Told]) -> list[str]:
    if not view.ways:
        return ["### Open water all round", "The party has no boat. A GM can give it one, or move it."]
    if not any(way.open for way in view.ways.values()) and not view.party.today.hexes:
        return ["### No time to travel", "Scouting and hunting fill the day. **Camp**, or change the pace in **More…**"]
    hints = []
    if scene and isinstance(scene[0].event, Founded):
        first = "Friends" if view.party.quest else "Pick a direction; friends"
        hints.append(who_referees(words.MARKED_UP, by_the_bot=not view.settings.run_by_gm))
        hints.append(f"{first} press **Join**. **More…** has the pace and the sheets.")
    if view.is_barred_by_water:
        hints.append("Open water takes a boat, which a GM can give.")
    if not view.settings.refereed and encounters(scene) and view.party.faces_someone:
        hints.append("Play out the encounter, then go on.")
    # Only a party that has had the referee has a rumour of its own, and will look for **Go in**.
    if not view.settings.refereed and view.party.quest and view.site_to_enter and view.map.at(view.party.hex).features:
        hints.append("To go in, tell the GM: they run this site, or can hand it to the bot.")
    if "rest" in view.choices:
        wounded = any(sheet.hp < sheet.max_hp for sheet in view.party.travellers)
        hints.append("**Rest** heals wounds and clears every burden." if wounded else "**Rest** clears every burden.")
    return [small(hint) for hint in hints]


def _question(view: PartyView, question: Question) -> tuple[str, list[str]]:
    """Its title, and the lines under that."""
    name = words.Names(view.game.members, words.BARE)[int(question.about or 0)]
    drains = [each.event.amount for each in view.told if isinstance(each.event, Drained)]
    heading, meaning = (
        part.format(name=name, amount=drains[-1] if drains else "some") for part in _QUESTIONS[question.kind]
    )
    lines = [meaning]
    if member := view.chooser:
        player = plain(member.player, 32)
        wait = f"<t:{int(view.own_choice_ends)}:R>" if view.game.vote_seconds else f"after {OWN_CHOICE_SECONDS} seconds"
        lines.append(small(f"{player} chooses. Anyone in the party may {wait}."))
    return heading, lines
