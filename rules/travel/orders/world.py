"""A GM's changes to the world. They are no party's turn: each is carried out for an onlooker who stands in its hex."""

from typing import Literal

from rules.errors import Refusal
from rules.travel import finds
from rules.travel.context import TurnContext
from rules.travel.events import Found, Overruled
from rules.travel.factions import faction_of
from rules.travel.hexes import Direction, Hex
from rules.travel.orders.order import Override
from rules.travel.records import Ground, Hazard, Site, Source
from rules.travel.terrain import Terrain
from rules.travel.terrain_rolls import terrain_at, with_adjective


class WorldOrder(Override, frozen=True):
    hex: Hex


class SetTerrain(WorldOrder, frozen=True):
    kind: Literal["terrain"] = "terrain"
    terrain: Terrain
    """If it takes a weird adjective, that is rolled."""

    def carry_out(self, turn: TurnContext) -> None:
        with turn.rolling_terrain(self.hex):
            terrain = with_adjective(turn, self.terrain)
        turn.make(Ground(id=turn.new_id(self.hex, terrain.code), hex=self.hex, source=Source.GM, terrain=terrain))
        turn.tell(Overruled("terrain", self.hex, screened=True))


class RollAhead(WorldOrder, frozen=True):
    """Roll all the land around a hex, as it would be when first viewed."""

    kind: Literal["ahead"] = "ahead"
    radius: int

    def carry_out(self, turn: TurnContext) -> None:
        for hex in turn.settings.grid.within(self.hex, self.radius):
            terrain_at(turn, hex)
            turn.region(hex)


class Add(WorldOrder, frozen=True):
    """Put a feature or a hazard on a hex; with no text, it is rolled."""

    kind: Literal["add"] = "add"
    what: Literal["feature", "hazard"]
    text: str = ""
    hidden: bool = False
    source: Source = Source.GM

    @property
    def rolls(self) -> bool:
        return not self.text

    def carry_out(self, turn: TurnContext) -> None:
        if not self.text:
            roll = finds.feature if self.what == "feature" else finds.hazard
            roll(turn, self.hex, hidden=self.hidden, source=Source.ROLLED if self.source.is_written else self.source)
            return
        id = turn.new_id(self.hex, self.text)
        record: Site | Hazard = Hazard(id=id, hex=self.hex, source=self.source, text=self.text)
        if self.what == "feature":
            record = Site(id=id, hex=self.hex, source=self.source, sight=self.text)
        finds.put_on_hex(turn, turn.tell(Found(record.fact, hidden=self.hidden)), record)


class LayRoad(WorldOrder, frozen=True):
    kind: Literal["road"] = "road"
    direction: Direction
    length: int = 1

    def carry_out(self, turn: TurnContext) -> None:
        turn.settings.grid.check(self.direction)
        if finds.lay_road(turn, self.hex, self.direction, self.length) == self.hex:
            raise Refusal(f"The map ends there: there is nothing to the {self.direction.word} of {self.hex}.")
        turn.tell(Overruled("road", self.hex))


class Populate(WorldOrder, frozen=True):
    """Store the faction of a hex's region ahead of play, for a GM to read."""

    kind: Literal["populate"] = "populate"

    def carry_out(self, turn: TurnContext) -> None:
        faction_of(turn, turn.region(self.hex))
