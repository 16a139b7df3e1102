"""The sample campaign: half a season, played through the bot's own commands with fresh dice."""

from datetime import datetime, timedelta
from importlib.resources import files

import discord

from bot.cards.card import Tone, note
from bot.demo.player import DemoPlayer
from bot.demo.server import DemoServer
from bot.interactions.sending import deliver

_WHAT_TO_TRY = """\
**Welcome to the Tansy Marches.** Three expeditions are home, and Wren and Odo are out again. Try:
- a direction above, or `/travel to` with `0803`, where eel-catchers hear singing
- `/town` for the news, a half-cleared dungeon in **Places**, and an enemy in **People**
- **# second-table**, at the top, where a game night has a seat for Bram
- **Details (GM)** and `/gm panel`, with **Viewing as** set to Gwen (GM)"""

_DUNGEON = "0307"
_REGIONS = (
    ("Tansy Vale", 1, "0403-0706"),
    ("The Bell Hills", 2, "0101-0304 0401 0402"),
    ("The Salt Downs", 2, "0105-0308 0407 0408"),
    ("Moth Wood", 2, "0507-0908"),
    ("The Honeywood", 4, "0501-0802 0901"),
    ("The Eel Fens", 3, "0803-0906 0902"),
)
"""Each one's name, danger and hexes."""
_FACTION = {
    "name": "the Salt Runners",
    "want": "a toll on every road out of Tansy Cross",
    "seat": "a camp in the dunes",
    "hex": "0106",
    "secret": "They robbed the caravan, and cannot open the door that they hid it behind",
}
_ENEMY = {
    "name": "Captain Marl",
    "text": "A one-eyed smuggler in a salt-stiff coat, with a crossbow under it",
    "stats": "HD 4, leather, morale 9, shoots first",
    "want": "the prior's seal",
    "secret": "She is the missing surveyor's sister",
}
_OLD_RUMOURS = (
    ("0302", True, "A bell rings in the western hills at dusk, where no church ever stood."),
    ("0608", False, "A tinker swears that the lantern in the south wood is solid silver."),
    (_DUNGEON, True, "The salt caravan's tracks lead into the downs, and none lead out."),
)
_NEW_RUMOURS = (
    ("0803", True, "Eel-catchers hear singing from the Drowned Priory, and will not go near."),
    ("0701", True, "The surveyor went north after honey, and only her mule came back."),
)


async def play_campaign(server: DemoServer) -> None:
    """The past is played in the back room, so that the page's channels have only the reports and the present."""
    ana, bram, cleo, gm = (
        DemoPlayer(each, server.back_room) for each in (server.ana, server.bram, server.cleo, server.gm)
    )
    await _make_the_world(gm)
    await gm.slash("gm settings", reports=server.channel)
    await _spread(gm, _OLD_RUMOURS)
    await _play_three_expeditions(ana, bram, gm)

    await gm.slash("town")
    await gm.fill("Let days pass (GM)", "1 week")
    if gm.can_press("Accept all"):
        await gm.press("Accept all")
    await _spread(gm, _NEW_RUMOURS)

    await _set_out({"Wren": ana.at(server.channel), "Odo": bram.at(server.channel)}, "0704")
    await _post_a_game_night(server.env.now(), *(each.at(server.second_channel) for each in (cleo, ana, gm)))
    # From the bot, since the page opens on the bot's latest message.
    await deliver(note(_WHAT_TO_TRY, tone=Tone.CHOICE), server.bot.get_partial_messageable(server.channel.id).send)


async def _make_the_world(gm: DemoPlayer) -> None:
    await gm.slash("gm import", "Accept", file=("tansy-marches.md", (files("bot.demo") / "map.md").read_bytes()))
    for name, danger, hexes in _REGIONS:
        await gm.slash("gm hex", "Its region", hex=hexes[:4])
        await gm.fill("New region", name=name, add=hexes)
        await gm.press(f"Danger {danger}:")
    await gm.slash("town", "News", "The world's turn", "Let it change what I wrote")

    # Only a rolled dungeon has rooms, so for one roll every feature is a dungeon.
    await gm.slash("gm table add", "Save", table="features", file=("features.txt", b"1. [small-dungeons]"))
    await gm.slash("gm hex", hex=_DUNGEON)
    await gm.fill("Add…", what="feature", hidden="no")
    await gm.slash("table show", "Remove", table="features")

    await gm.slash("gm hex", "More…", "Faction", hex=_DUNGEON)
    await gm.fill("A new faction", **_FACTION)
    await gm.slash("gm people")
    await gm.fill("New person", **_ENEMY)
    await gm.press(f"Of {_FACTION['name']}")
    await gm.fill("Lair", hex=_FACTION["hex"], seat="the largest tent")
    await gm.press("Hide")  # Or the dice might bring her in before her time.


async def _play_three_expeditions(ana: DemoPlayer, bram: DemoPlayer, gm: DemoPlayer) -> None:
    await _set_out({"Wren": ana, "Odo": bram}, "0302")
    await _come_home(ana, gm, "Odo wanted to pull the rope. We have agreed that Odo walks at the back.")

    await _set_out({"Sabeth": ana, "Odo": bram}, "0608")
    await _come_home(bram, gm, "Stone, all the way through. I should like a word with that tinker.")

    await _set_out({"Wren": ana, "Pike": bram}, _DUNGEON)
    await gm.press("Details (GM)")
    if gm.can_press("Avoided"):  # The dice have put someone else at the door.
        await gm.press("Avoided")
    for room in ("1.", "2.", "3.") if gm.can_press("6.") else ("1.", "2."):
        await gm.press(room)
    await gm.slash("party adjust", traveller="everyone", coin="+40")
    await gm.slash("gm people", "Tell the town", name=_FACTION["name"])
    await gm.slash("gm people", "Attitude: wary", "Tell the town", "Put before the party", name=_ENEMY["name"])
    await gm.press("Details (GM)")
    await gm.press("Driven off")
    await gm.fill("Add a line…", "She swore from the ridge that she would know their faces again")
    await _come_home(bram, gm, "We found the caravan's purse, and its owner found us. There are rooms left.")


async def _post_a_game_night(now: datetime, host: DemoPlayer, friend: DemoPlayer, gm: DemoPlayer) -> None:
    evening = (now + timedelta(days=3)).replace(hour=19, minute=0, second=0)
    await host.slash("expedition", when=discord.utils.format_dt(evening), goal=_DUNGEON, seats=3)
    await gm.press("Claim (GM)")
    for player in (host, friend):
        await player.press("Sign up")


async def _spread(gm: DemoPlayer, rumours: tuple[tuple[str, bool, str], ...]) -> None:
    for hex, true, text in rumours:
        await gm.slash("gm rumour", hex=hex, text=text, true=true)


async def _set_out(party: dict[str, DemoPlayer], destination: str) -> None:
    for name, player in party.items():
        await player.slash("party join", name=name)
    for label in ("Rest", "Restock"):
        if player.can_press(label):
            await player.press(label)
    await player.walk_to(destination)


async def _come_home(writer: DemoPlayer, gm: DemoPlayer, lines: str) -> None:
    await writer.walk_to("home")
    await writer.fill("Add your lines", lines)
    await gm.slash("party disband", "Disband")
