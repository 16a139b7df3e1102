"""Whom a party meets: how far off, in what temper, and how strong."""

from dataclasses import replace
from functools import partial
from typing import Literal

from rules.dice import Dice, d2, d6
from rules.tables.builtin import builtin_tables
from rules.tables.table import Entry
from rules.tables.traits import Habitat, Nature
from rules.travel.borders import learn_danger
from rules.travel.campaign import RECURRING
from rules.travel.context import TurnContext
from rules.travel.events import Found
from rules.travel.factions import faction_of
from rules.travel.facts import About, Aspect, Detail, Fact
from rules.travel.finds import put_on_hex
from rules.travel.people import cast_id, on_meeting_again, roll_name
from rules.travel.records import Cast, Encounter, Faction, Person, record_id
from rules.travel.scenery import main_land
from rules.travel.standing import Attitude, Band, band_for, without_stats
from rules.travel.state import Pace
from rules.travel.terrain import DRY, FOREST, HILLS, WET, Terrain
from rules.travel.tidings import meet
from rules.travel.turn_tables import DrawnRow, Setting
from rules.travel.weather import sky

Surprise = Literal["", "ours", "theirs"]

ENCOUNTER_ROWS = {2: "locals", 3: "threats", 4: "strangers", 5: "loners", 6: "bosses"}
FOE_ROWS = (3, 6)
WANDERERS_ROW, LONER_ROW, BOSS_ROW = 4, 5, 6
REACTION_SHIFTS = dict(zip(Attitude, (-4, -2, 0, 2, 4), strict=True))
_ZONE_HABITATS = {DRY: Habitat.DESERT, FOREST: Habitat.JUNGLE, HILLS: Habitat.MOUNTAINS, WET: Habitat.COAST}
PACE_SURPRISE: dict[Pace, Surprise] = {Pace.GO: "", Pace.SCOUT: "ours", Pace.RUSH: "theirs"}
ENCOUNTERS_REMEMBERED = 20
_TOTALS_OF_2D6 = sorted(one + other for one in range(1, 7) for other in range(1, 7))


def encounter(turn: TurnContext, surprise: Surprise | None = None) -> Encounter | None:
    """`surprise` says who has it, if not the pace. Returns what is met, unless a GM has hidden it."""
    while (row := turn.roll(d6, "encounter-kind")) == 1 and not turn.people_near():
        pass
    if surprise is None:
        surprise = PACE_SURPRISE[turn.party.pace]
    if row > 1:
        return _meet_strangers(turn, row, surprise)
    people = turn.people_near()
    return meet_again(turn, people[turn.roll(Dice(1, len(people)), RECURRING) - 1 if people[1:] else 0], surprise)


def meet_again(turn: TurnContext, person: Person, surprise: Surprise = "") -> Encounter | None:
    party, faction = turn.party, turn.get(person.faction, Faction)
    text = turn.tables.filled_in(on_meeting_again(turn, person))
    found = turn.tell(Found(Fact(party.hex, About.ENCOUNTER, without_stats(text)), 1, surprise, own=True))
    if found.rewritten:
        return _face(turn, found, band_for(found.fact.text, turn.region(party.hex).danger))
    found.first_meeting = not person.last_party and bool(person.name)
    found.attitude, found.faction = person.attitude, faction.name if faction else ""
    found.faction_attitude = faction.attitude if faction else None
    band = person.band or band_for(text, turn.region(party.hex).danger)
    met = _face(turn, found, band, called=person.name, person=person, faction=faction)
    if met:
        meet(turn, turn.amend(person, last_party=turn.party_number))
    return met


def _meet_strangers(turn: TurnContext, row: int, surprise: Surprise) -> Encounter | None:
    party, table = turn.party, _table_for(turn, row)
    danger = turn.region(party.hex).danger
    is_built_in = not turn.tables.has_own(table)
    factions = _factions_about(turn, row) if is_built_in else []
    cast = _cast_already(turn, table) if is_built_in and row >= LONER_ROW else set()

    def is_wanted(entry: Entry) -> bool:
        """A faction's own people before those who would have no place here, and nobody who has a name already."""
        if row >= LONER_ROW or not entry.creature:
            return cast_id(table, entry) not in cast
        return not entry.creature.member or any(entry.creature.nature is each.nature for each in factions)

    setting = Setting(danger, habitat_of(turn.terrain), is_wanted)
    drawn = turn.tables.draw(table, setting, avoiding=lambda name: [face for each, face in party.met if each == name])
    built_in, text = drawn.row, without_stats(drawn.text)
    if built_in and built_in.band and cast_id(table, built_in.entry) in cast:
        text = f"A{built_in.band.called[1:]} {turn.tables.draw_fresh('newcomers')}"
    found = turn.tell(Found(Fact(party.hex, About.ENCOUNTER, text), row, surprise, own=built_in is None))
    if found.rewritten or not (built_in and built_in.band):
        band = band_for(found.fact.text if found.rewritten else drawn.text, danger)
        # A GM's list for the whole land says nothing of who is a Solo or a Boss.
        is_someone = row >= LONER_ROW and not found.rewritten and not table.endswith("-encounters")
        person = Person(id=0, hex=party.hex, text=text, band=band, boss=row == BOSS_ROW) if is_someone else None
        return _face(turn, found, band, person=person)

    party.met = [*party.met, (built_in.table, built_in.face)][-ENCOUNTERS_REMEMBERED:]
    band, creature = built_in.band, built_in.band.creature
    if row == BOSS_ROW:
        faction = factions[0] if factions and creature.nature is not Nature.BEAST else None
    else:
        faction = next((each for each in factions if creature.member and each.nature is creature.nature), None)
    if faction:
        found.faction, found.attitude = faction.name, faction.attitude
    person = _named(turn, found, built_in, faction) if built_in.entry.persona else None
    called = person.name if person else band.called
    return _face(turn, found, band, called=called, person=person, faction=faction)


def _factions_about(turn: TurnContext, row: int) -> list[Faction]:
    """The region's own or, for the source's Faction B, those of the regions beside it."""
    if row == LONER_ROW:
        return []
    hex = turn.party.hex
    regions = [turn.region(hex)]
    if row == WANDERERS_ROW and (beside := turn.regions_beside(hex)):
        regions = [turn.luck(f"wanderers {hex} {turn.party.day}").choice(beside)]
    return [faction for region in regions if (faction := faction_of(turn, region))]


def _cast_already(turn: TurnContext, table: str) -> set[int]:
    ids = (cast_id(table, entry) for entry in builtin_tables()[table].entries)
    return {record.id for record in turn.with_ids(*ids).records}


def _named(turn: TurnContext, found: Found, row: DrawnRow, faction: Faction | None) -> Person:
    persona, boss = row.entry.persona, found.row == BOSS_ROW
    assert persona and row.band
    naming = partial(roll_name, turn, persona, boss=boss, fearsome=row.band.creature.level > 3)
    found.name = turn.detail(found, Aspect.NAME, naming).text
    turn.make(Cast(id=cast_id(row.table, row.entry)))
    return Person(
        id=0,
        name=found.name,
        text=row.band.called,
        hex=turn.party.hex,
        seat=persona.lair,
        attitude=faction.attitude if faction else Attitude.WARY if boss else Attitude.NEUTRAL,
        want=persona.want,
        secret=persona.secret,
        band=row.band,
        faction=faction.id if faction else None,
        boss=boss,
    )


def _face(
    turn: TurnContext,
    found: Found,
    band: Band,
    *,
    called: str = "",
    person: Person | None = None,
    faction: Faction | None = None,
) -> Encounter | None:
    """Fill in an encounter that has been told, and keep it. A person with no id is met for the first time."""
    party, reaction, strength = turn.party, 7, Detail(Aspect.STRENGTH, "")
    found.fact, found.called = found.fact._replace(text=without_stats(found.fact.text)), called
    found.boss = bool(person and person.boss and faction)

    def react() -> str:
        nonlocal reaction
        worst, best = band.creature.reactions
        shift = REACTION_SHIFTS[found.attitude or Attitude.NEUTRAL]
        reaction = min(max(turn.roll(2 * d6, "reaction") + shift, worst), best)
        return _reaction(turn, found.row, reaction)

    if not found.rewritten:
        found.distance = turn.detail(found, Aspect.DISTANCE, partial(_distance, turn, found.surprise)).text
        found.reaction = turn.detail(found, Aspect.REACTION, react).text
    if band.trick_in_words:
        strength = turn.detail(found, Aspect.STRENGTH, lambda: band.trick_in_words)
    id = turn.new_id(party.hex, found.fact.text)
    found.hidden |= id in turn.place(party.hex).withheld
    hidden_apart = found.hidden and bool(person and person.id)
    if person and not person.id:
        person = replace(person, id=record_id(party.hex, f"met in {id}"), last_party=turn.party_number)
        turn.make(person, hidden=found.hidden)
        if not found.hidden:
            meet(turn, person)
    met = Encounter(
        id=id,
        hex=party.hex,
        parent=person.id if person else None,
        hidden_apart=hidden_apart,
        text=found.fact.text,
        strength=strength.text,
        written=strength.written,
        band=band,
        called=called,
        reaction=reaction,
        surprise=found.surprise,
        faction=faction.id if faction else None,
    )
    put_on_hex(turn, found, met)
    party.facing.append(met.id)
    if found.hidden:
        party.dealt_with.append(met.id)
        return None
    if faction:
        meet(turn, faction, through=person)
    learn_danger(turn)
    return met


def habitat_of(terrain: Terrain) -> Habitat | None:
    if terrain.zone:
        return _ZONE_HABITATS[terrain.zone]
    return Habitat.OPEN_WATER if terrain.open_water else Habitat.SWAMP if terrain.swamp else None


def _table_for(turn: TurnContext, row: int) -> str:
    terrain = turn.terrain
    land = terrain.first if terrain.first is terrain.second or turn.roll(d2, "half") == 1 else terrain.second
    # A campaign's one list for the whole land stands in for each row that it has no list of its own for.
    table = f"{land}-{ENCOUNTER_ROWS[row]}"
    if turn.tables.has_own(table) and not turn.tables.region_has_own(f"{land}-encounters"):
        return table
    if turn.tables.has_own(f"{land}-encounters"):
        return f"{land}-encounters"
    if builtin_tables()[table].suited(turn.region(turn.party.hex).danger, habitat_of(terrain)):
        return table
    return f"{main_land(terrain)}-{ENCOUNTER_ROWS[row]}"


def _distance(turn: TurnContext, surprise: Surprise) -> str:
    if surprise == "theirs" or sky(turn.party, turn.settings, turn.terrain) == "dust":
        paces = 2
    elif main_land(turn.terrain) is FOREST:
        paces = 5
    else:
        paces = 10
    return f"{turn.roll(2 * d6, 'distance') * paces} paces"


def _reaction(turn: TurnContext, row: int, total: int) -> str:
    # The share of all rolls that are this low, so that a GM's table of any length is spread over the 2d6.
    share = (_TOTALS_OF_2D6.index(total) + _TOTALS_OF_2D6.count(total) / 2) / len(_TOTALS_OF_2D6)
    name = "reactions-of-foes" if row in FOE_ROWS else "reactions"
    return f"{turn.tables.look_up(name, lambda table: table.row(int(share * table.sides) + 1))} ({total})"
