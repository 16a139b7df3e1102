"""Rumours that lead to a site worth delving: the one that a party sets out with, and those heard on the way."""

from rules.dice import d2
from rules.tables.builtin import builtin_tables
from rules.travel.context import TurnContext
from rules.travel.finds import feature
from rules.travel.hexes import Hex
from rules.travel.predicaments import Quest
from rules.travel.records import Rumour, Site
from rules.travel.referee.events import HeardOf
from rules.travel.referee.terms import CALM

NEAREST = 2
RINGS_TRIED = 6
HEXES_TRIED = 12
"""In each ring."""


def offer_a_quest(turn: TurnContext) -> None:
    """Unless the party has one. It lies two hexes farther out for each level of the party's weakest."""
    party = turn.party
    if party.quest is None:
        level = min((sheet.level for sheet in party.travellers), default=1)
        if not hear_of_a_place(turn, NEAREST * level, most_danger=(level + 2) // 2):
            hear_of_a_place(turn)


def hear_of_a_place(turn: TurnContext, nearest: int = NEAREST, most_danger: int = 5) -> bool:
    """False if there is no untrodden land to tell of. It becomes the party's quest, if that has none."""
    party, grid = turn.party, turn.settings.grid
    rumour = _find_rumour(turn, nearest, most_danger)
    if rumour:
        turn.see(rumour)
        party.quest = party.quest or Quest(rumour.hex, rumour.text)
        turn.tell(HeardOf(rumour.hex, rumour.text, grid.distance(party.hex, rumour.hex)))
    return rumour is not None


def _find_rumour(turn: TurnContext, nearest: int, most_danger: int) -> Rumour | None:
    """Every party tries the same hexes in the same order, so that they share a rumour until one has followed it."""
    here, grid, quest = turn.party.hex, turn.settings.grid, turn.party.quest
    # Where all the land that far out is too dangerous, a nearer place will do.
    for distance in (*range(nearest, nearest + RINGS_TRIED), *range(nearest - 1, NEAREST - 1, -1)):
        ring = [hex for hex in grid.within(here, distance) if grid.distance(here, hex) == distance]
        for hex in turn.luck(f"rumours {here} {distance}").sample(ring, min(len(ring), HEXES_TRIED)):
            place = turn.place(hex)
            if place.trodden or turn.settings.is_town(hex) or (quest and quest.hex == hex):
                continue
            if turn.is_open_water(hex) or turn.region(hex).danger > most_danger:
                continue
            if known := next((each for each in place.all(Rumour) if each.target), None):
                return known
            if not place.all(Site) and (planted := _plant(turn, hex)):
                return planted
    return None


def _plant(turn: TurnContext, hex: Hex) -> Rumour | None:
    with turn.dice.apart(f"rumour {hex}"):
        feature(turn, hex, table="lairs" if turn.roll(d2, "half") == 1 else "small-dungeons")
    site = next(iter(turn.place(hex).all(Site)), None)
    # Folk who would never fight make no adventure of it.
    if site is None or (site.occupants and site.occupants.creature.reactions[0] >= CALM):
        return None
    tales = f"rumours-of-{site.kind}s"
    teller = _unheard(turn, "rumour-tellers", site)
    tale = _unheard(turn, tales if tales in builtin_tables() else "rumours-of-anything", site)
    opening = teller if turn.settings.is_town(turn.party.hex) else "There is word of"
    rumour = Rumour(id=turn.new_id(hex, f"rumour of {site.id}"), hex=hex, text=f"{opening} {tale}.", target=site.id)
    turn.make(rumour)
    return rumour


def _unheard(turn: TurnContext, table: str, site: Site) -> str:
    """The party hears every line of the table before it hears one again."""
    entries, had = builtin_tables()[table].entries, turn.party.drawn.get(table, [])
    had = had if len(had) < len(entries) else had[-1:]
    row = turn.luck(f"{table} {site.id}").choice([row for row in range(1, len(entries) + 1) if row not in had])
    turn.party.drawn[table] = [*had, row]
    return entries[row - 1].text
