"""A whole campaign as one versioned file, and back."""

import gzip
import zlib
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, Field, TypeAdapter, ValidationError, model_validator

from bot.storage import games, servers, tables
from bot.storage.database import Tx
from rules.errors import Refusal
from rules.play import Event
from rules.tables.table import Table
from rules.travel.hexes import SIZE, Direction
from rules.travel.state import Settings
from rules.travel.terrain import Land, Terrain
from rules.travel.trek import PARTIES, Trek
from rules.travel.world import About

FORMAT = 1
MAX_BYTES = 25 << 20
MAX_UNPACKED_BYTES = 100 << 20


def _readable(read: Any) -> AfterValidator:
    """JSON that is kept as text, but has to open."""

    def check(text: str) -> str:
        try:
            read(text)
        except TypeError as error:
            raise ValueError(error) from None
        return text

    return AfterValidator(check)


Count = Annotated[int, Field(ge=0, lt=2**63)]
HexNumber = Annotated[int, Field(ge=0, lt=SIZE * SIZE)]
Text = Annotated[str, Field(max_length=2000)]

# The columns of each table that go into the file, in the order of its rows' tuples.
_PARTY_COLUMNS = ("status", "save", "last_event", "turn", "news", "told_turn")
_PARTY_TABLES = {
    "members": "seat, user, player, name, gone",
    "events": "seq, chapter, turn, hidden, fact, data",
    "turns": "turn, kind, override, first_event, checkpoint, altered",
    "trail": "hex, start, turn",
}
_WORLD_TABLES = {
    "facts": "id, hex, about, text, serial, party, turn, cause, hidden, gone",
    "known": "fact, knower, since",
}


class PartyArchive(BaseModel):
    number: Count
    channel: Count | None
    status: Literal["live", "over", "damaged"]
    save: str
    last_event: Count
    turn: Count
    news: Count
    told_turn: Count
    members: list[tuple[Count, Count | None, Text, Text, bool]]
    events: list[tuple[Count, Count, Count, Count, Count | None, Annotated[str, _readable(Event.from_json)]]]
    turns: list[
        tuple[
            Count,
            Text,
            bool,
            Count,
            Annotated[str, _readable(PARTIES.validate_json)],
            Annotated[str, _readable(TypeAdapter(list[tuple[Count, Text]]).validate_json)],
        ]
    ]
    trail: list[tuple[HexNumber, HexNumber, Count]]

    @model_validator(mode="after")
    def _whole(self) -> "PartyArchive":
        if self.status != "damaged":
            Trek.load(self.save)
        if any(seq > self.last_event for seq, *_ in self.events) or any(turn > self.turn for turn, *_ in self.turns):
            raise ValueError("its journal runs past its last turn")
        return self


class Header(BaseModel):
    hexwing_campaign: int
    """The format's version."""


class Archive(Header):
    server: Count
    seed: Text
    news: Count
    settings: Settings
    tables: dict[Text, Table]
    facts: list[tuple[Count, HexNumber, About, Text, Count, Count, Count, Count | None, bool, bool]]
    known: list[tuple[Count, Count, Count]]
    parties: list[PartyArchive]

    @model_validator(mode="after")
    def _readable_facts(self) -> "Archive":
        readers: dict[About, Any] = {About.TERRAIN: Terrain.decode, About.ROAD: Direction, About.ZONE: Land}
        for _, _, about, text, *_ in self.facts:
            readers.get(about, str)(text)
        return self

    @property
    def hexes(self) -> int:
        return sum(about is About.TERRAIN for _, _, about, *_ in self.facts)


async def gather(tx: Tx, server: int) -> dict[str, Any]:
    """A campaign's rows, for `pack`."""

    async def rows(layout: dict[str, str], owner: str, id: int) -> dict[str, Any]:
        return {
            table: await tx.run(f"SELECT {columns} FROM {table} WHERE {owner} = ? ORDER BY 1, 2", (id,))
            for table, columns in layout.items()
        }

    row = await servers.find(tx, server)
    parties = [
        {name: getattr(game, name) for name in ("number", "channel", *_PARTY_COLUMNS)}
        | await rows(_PARTY_TABLES, "game", game.id)
        for game in await games.parties(tx, server)
    ]
    own = {name: await tables.get(tx, server, name) for name in await tables.names(tx, server)}
    return {
        "hexwing_campaign": FORMAT,
        "server": server,
        "seed": row.seed,
        "news": row.news,
        "settings": row.settings,
        "tables": own,
        "parties": parties,
        **await rows(_WORLD_TABLES, "server", server),
    }


def pack(gathered: dict[str, Any]) -> bytes:
    return gzip.compress(TypeAdapter(dict[str, Any]).dump_json(gathered, fallback=tuple), mtime=0)


def unpack(file: bytes) -> Archive:
    """Read and check a file, without touching the database."""
    unzip = zlib.decompressobj(wbits=31)
    try:
        text = unzip.decompress(file, MAX_UNPACKED_BYTES)
    except zlib.error:
        raise Refusal("That file is damaged, or it did not come from /gm export.") from None
    if not unzip.eof:
        too_big = len(text) == MAX_UNPACKED_BYTES
        raise Refusal(
            f"That file unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 20} MB."
            if too_big
            else "That file is damaged: it has been cut short."
        )
    try:
        if Header.model_validate_json(text).hexwing_campaign > FORMAT:
            raise Refusal("That campaign comes from a newer Hexwing. Ask whoever hosts this bot to upgrade it.")
        return Archive.model_validate_json(text)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        where = ".".join(map(str, first["loc"])) or "its contents"
        raise Refusal(f"That file is damaged, at {where}: {first['msg']}."[:300]) from None


async def replace_campaign(tx: Tx, server: int, archive: Archive) -> None:
    """The parties become new games, so no button posted before this can move them."""

    async def insert(layout: dict[str, str], owner: str, id: int, source: BaseModel) -> None:
        for table, columns in layout.items():
            marks = ", ?" * len(columns.split(","))
            rows = ((id, *row) for row in getattr(source, table))
            await tx.many(f"INSERT INTO {table} ({owner}, {columns}) VALUES (?{marks})", rows)

    for table in ("known", "facts", "own_tables"):
        await tx.run(f"DELETE FROM {table} WHERE server = ?", (server,))
    await tx.run("DELETE FROM games WHERE server = ? AND kind = 'party'", (server,))
    row = await servers.find(tx, server)
    row.seed, row.settings, row.news = archive.seed or row.seed, archive.settings, archive.news
    await servers.put(tx, row)
    for name, own in archive.tables.items():
        await tables.put(tx, server, name, own)
    await insert(_WORLD_TABLES, "server", server, archive)
    for party in archive.parties:
        game = await games.create(tx, server, None, "party", party.number)
        for name in _PARTY_COLUMNS:
            setattr(game, name, getattr(party, name))
        game.channel = party.channel if archive.server == server else None
        await games.put(tx, game)
        await games.mark_shown(tx, game.id, games.Shown(None, game.last_event + 1, game.last_event, 0))
        await insert(_PARTY_TABLES, "game", game.id, party)
