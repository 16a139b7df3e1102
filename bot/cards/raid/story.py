"""A raid's events, told as passages."""

from collections.abc import Mapping, Sequence
from itertools import groupby, islice

from bot.cards import phone
from bot.cards.card import Tone
from bot.cards.pages import REWOUND, Passage, Story
from bot.cards.raid import dice, words
from bot.cards.raid.blows import Blow, Strike, owners_in
from bot.cards.text import count, listed, plain, small
from bot.storage.members import Member
from bot.storage.visibility import Told
from rules.opposed import Outcome
from rules.play import Chose, Event, Rewound
from rules.raid import events as ev
from rules.raid.company import Bereaved, CalledOff, Regrouped
from rules.raid.events import SetOut
from rules.raid.state import Kind
from rules.raid.treasure import HOARD_ROW

MOST_HEIRS, MOST_SIDES = 3, 4

_VERBS = {Outcome.WON: "beats", Outcome.TIED: "ties with", Outcome.LOST: "loses to"}
_SOURCES = {
    "nectar": "Nectar for a fine display:",
    "trade": "Seeds for silk, and a little profit:",
    "spoils": "From the fallen covey:",
    "ransom": "His people pay at once:",
    "regalia": "The regalia is weighed:",
    "dowry": "He rejoins the band with presents:",
}
_SETTLED = {
    ("fight", Outcome.WON): "🏆 **The field is yours.**",
    ("fight", Outcome.LOST): "**The fight is lost.** Nobody who stood in it is left.",
    ("fight", Outcome.PASSED): "The band flies on and leaves them to it.",
    ("fight", Outcome.FLED): "The band breaks off and scatters into the sky, leaving this prize behind.",
    ("theft", Outcome.WON): "**The thief strolls back with the prize.** Nobody saw a thing.",
    ("duel", Outcome.WON): "🏆 **The leader is down.** The covey needs a new one.",
    ("duel", Outcome.LOST): "The leader struts and crows. He is content to let you go.",
    ("pit", Outcome.WON): "**He shoots out of the pit with his arms full.**",
    ("pit", Outcome.TIED): "Driven off, but unhurt. A new dive starts from the top.",
    ("pit", Outcome.PASSED): "You leave the centipedes their shiny thing.",
    ("burnt_pit", Outcome.WON): "🔥 **The fireball scours the pit clean.**",
    ("pool", Outcome.WON): "**He surfaces with the gem.**",
    ("pool", Outcome.TIED): "He comes up gasping, with nothing.",
    ("pool", Outcome.PASSED): "The gem stays where it is.",
    ("herd", Outcome.WON): "**The mare bows her head. The herd is yours.**",
    ("herd", Outcome.LOST): "The herd thunders into the air and is gone.",
    ("herd", Outcome.PASSED): "You let them graze.",
    ("carry", Outcome.PASSED): "The regalia stays where it lies.",
    ("carry", Outcome.LOST): "With fewer than three here, nobody can be spared to carry it.",
    ("aphids", Outcome.PASSED): "Nobody here has the heart for it.",
    ("colony", Outcome.PASSED): "Nobody here has the heart for it.",
}


def player_names(members: Sequence[Member]) -> dict[int, str]:
    return {member.seat: plain(member.name, 32) for member in members}


def narrate(told: Sequence[Told], members: Sequence[Member], room: int | None = None) -> list[Passage]:
    """The log tells all. A card gives the `room` that its latest round has, and leaves more out."""
    story, players = Story(), player_names(members)
    events, whole = [each.event for each in told], room is None
    folded = set() if whole else _earlier_blows(events)
    index = 0
    while index < len(events):
        event, story.seq = events[index], told[index].seq
        if isinstance(event, Strike):
            blow = Blow.at(events, index, players)
            if index in folded:
                _fold(story, blow)
            else:
                _unfold(story, blow, room)
            index += len(blow.aftermath)
        else:
            # Whose raider it is comes in the event that follows.
            following = events[index + 1 : index + 2] if isinstance(event, ev.Fell | ev.Contest) else []
            _tell(story, event, players, owners_in(following, players), whole=whole)
        index += 1
    return story.passages


def _earlier_blows(events: Sequence[Event]) -> set[int]:
    """The places of those that a later one of the same fight has overtaken. A breath goes with the round after it."""
    earlier: set[int] = set()
    latest: list[int] = []
    for index, event in enumerate(events):
        if isinstance(event, ev.Encountered):
            latest = []
        elif isinstance(event, Strike):
            if latest and not isinstance(events[latest[-1]], ev.Breath):
                earlier.update(latest)
                latest = []
            latest.append(index)
    return earlier


def _fold(story: Story, blow: Blow) -> None:
    heirs = [_succession(event, blow.players) for event in blow.aftermath if isinstance(event, Bereaved)]
    story.add(small(" ".join([f"**{blow.name}** · {blow.headline()}", *heirs[:MOST_HEIRS]])))


def _unfold(story: Story, blow: Blow, room: int | None) -> None:
    whole = room is None
    heirs = [_succession(event, blow.players) for event in blow.aftermath if isinstance(event, Bereaved)]
    head = [*blow.rows(), f"**{blow.headline()}**"]
    tail = [*blow.rerolls(), small(" ".join(heirs if whole else heirs[:MOST_HEIRS]))] if heirs else blow.rerolls()
    if room is not None:
        room -= phone.EMBED + phone.TITLE + phone.text_height([*head, *tail])
    story.begin(blow.title, blow.tone, *head)
    for line in (*blow.dice_lines(room), *tail):
        story.add(line)
    for event in blow.aftermath:
        if isinstance(event, Chose | ev.Resized):
            _tell(story, event, blow.players, {}, whole=whole)


def _succession(loss: Bereaved, players: Mapping[int, str]) -> str:
    player = players.get(loss.seat, "?")
    return f"{player} takes over {loss.heir}." if loss.heir else f"No raider is free for {player} to take over."


def ballots(chose: Chose, players: Mapping[int, str]) -> str:
    """Who voted which way, the winning side first, and how it was settled."""
    if not chose.ballots:
        return f"🎓 {words.option_name(chose.option)}"
    cast = sorted(chose.ballots.items(), key=lambda ballot: (ballot[1] != chose.option, ballot[1]))
    parts = [
        f"{words.option_name(option)}: {listed([players.get(seat, '?') for seat, _ in side], 6)}"
        for option, side in islice(groupby(cast, key=lambda ballot: ballot[1]), MOST_SIDES)
    ]
    if chose.option == "next" and "fight_out" in chose.ballots.values():
        parts.append("both ways to fight on count for the next round")
    if chose.tied:
        parts.append(f"a tie, which goes to {words.option_name(chose.option)}")
    if chose.timed_out:
        parts.append("time ran out")
    if chose.option not in chose.ballots.values():
        parts.append("that is no majority, so the raid goes on")
    return f"🗳️ {' · '.join(parts)}"


def _tell(story: Story, event: Event, players: Mapping[int, str], owners: Mapping[str, str], *, whole: bool) -> None:
    match event:
        case Chose():
            story.add(small(ballots(event, players)) if event.voted or whole else "")
        case Regrouped(seats):
            friends = listed([players.get(seat, "?") for seat in seats], 6)
            story.add(f"Still with you from the last raid: {friends}.", small("To sit this one out: `/raid leave`"))
        case CalledOff(seat):
            story.add(f"**{players.get(seat, '?')} calls the raid off,** as a moderator.")
        case Bereaved():
            story.add(_succession(event, players))
        case SetOut():
            story.begin("🦋 The raid sets out", Tone.STORY, words.OPENING)
        case Rewound():
            story.begin("", Tone.WARNING, REWOUND)
        case ev.Encountered(number, _, roll, surprise, unopposed, name):
            scene, _ = words.ENCOUNTERS[name]
            story.begin(
                f"Encounter {number} · {name}",
                Tone.STORY,
                "**Before you can draw breath:**" if surprise else "",
                "With only the carriers left, there is nobody to meet it." if unopposed else scene,
                small(dice.rolled(roll) if roll else "Just as the gall bladder foretold"),
                opens_message=number > 1,
            )
        case ev.Discovered(table, _, roll, name):
            if table == "treasure":
                story.begin(f"Treasure · {name}", Tone.TREASURE)
            fell_short = table == "treasure" and roll.bonus and roll.total < HOARD_ROW
            target = f" · the hoard needs {HOARD_ROW}" if fell_short else ""
            story.add(words.FINDS[table][name], small(dice.rolled(roll) + target))
        case ev.Gained():
            story.add(_gain(event), small(dice.rolled(event.roll, event.times)) if event.roll else "")
        case _:
            story.add(_line(event, owners))


def _gain(gained: ev.Gained) -> str:
    if gained.thing == "secrets" and not gained.amount:
        return "You have been nowhere yet, so you have nothing to trade."
    if gained.thing == "treasure" and not gained.amount:
        return "They have all gone off. Worthless." if gained.source == "spoiled" else "Not a drop of nectar. Ouch."
    return {
        "treasure": f"{_SOURCES.get(gained.source, 'Worth')} **{words.treasure(gained.amount)}**",
        "secrets": f"🍄 **You gain {count(gained.amount, 'secret')}.** Each adds +1 to one roll, if spent before it.",
        "fireball": "🔥 **He brings a fireball.**",
        "silphium": "🧪 **It can reroll one death,** or it sells for 5 💰 at home.",
        "earwax": "**+1 on every Prowess roll in the next encounter.**",
    }[gained.thing]


def _line(event: Event, owners: Mapping[str, str]) -> str:
    match event:
        case ev.Mustered(foes):
            return f"**{dice.troops(foes)}**"
        case ev.Foretold(_, roll):
            return f"🔮 The veins show what is next: **{event.name}**.\n{small(dice.rolled(roll))}"
        case ev.DragonStirred(mood, penniless):
            demand = (
                "It demands your treasure. You have none, so it attacks." if penniless else "It wants all you have."
            )
            deed = {1: "It yawns, and ignores you.", 4: "It attacks!"}.get(mood, demand)
            return f"{deed}\n{small(f'Its mood, d4: {mood}')}"
        case ev.Contest(_, ours, against, theirs, outcome):
            name = owners.get(ours.name, ours.name)
            return f"🎲 {name} rolls {dice.thrown(ours)} and {_VERBS[outcome]} {theirs} (d{ours.die} v d{against})"
        case ev.Rout(kills, roll, broke):
            news = "**The army breaks and runs!**" if broke else "The army wavers, and holds."
            return f"{news}\n{small(f'{kills} slain; a 4 routs them. {dice.rolled(roll)}')}"
        case ev.Drank(name):
            return f"🧪 Silphium for {name}!"
        case ev.Fell(name):
            return f"💀 **{owners.get(name, name)} falls.**"
        case ev.Resized(name, kind, die, grew):
            change = "learns your ways" if kind is Kind.WOODWOSE else "gathers more rogues"
            return f"{name} {change if grew else 'loses some rogues in place of his life'}: now d{die}."
        case ev.Settled(outcome, what):
            return _SETTLED.get((what, outcome), "")
        case ev.Paid(amount):
            return f"The dragon rakes in **{words.treasure(amount)}**, and lets you live."
        case ev.Joined(kind, die, names):
            kind_name = words.KINDS.get(kind, kind.value)
            who = f"{names[0]} the {kind_name} joins" if len(names) == 1 else f"{count(len(names), kind_name)} join"
            return f"➕ **{who}** (d{die})" + (f": {listed(names)}." if len(names) > 1 else ".")
        case ev.Mounted(riders):
            return f"**Mounts for {count(riders, 'raider')}:** +d4 on every fight roll, from now on."
        case ev.Carried(names, back):
            return f"{listed(names)} {'are back' if back else 'haul it away, and will miss the next encounter'}."
        case ev.Coughed(roll):
            return small(f"The Atlantean prince {'coughs on' if roll.total > 1 else 'turns blue'}. {dice.rolled(roll)}")
        case ev.AtlanteanDied():
            return "💀 **The Atlantean prince coughs his last.** There goes the ransom."
    return ""
