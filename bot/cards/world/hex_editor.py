"""The panels and forms behind the buttons of a GM's card of one hex."""

from collections.abc import Callable, Sequence

from discord import ui

from bot.cards.card import Card, Control, Field, Pick, Tone, button, embed, form, menu, option
from bot.cards.text import count, plain, prose, small
from bot.cards.world.terrains import rarer_terrain_options, terrain_options
from bot.services.world.viewpoint import HexDetails
from bot.storage.visibility import Seen
from rules.errors import Refusal
from rules.maps.map_file import MAX_NAME_LENGTH, MAX_TERRAIN_LENGTH
from rules.travel.hexes import Hex
from rules.travel.records import Ground, River, Road, Site
from rules.travel.sites import Presence, SiteKind
from rules.travel.terrain import Terrain

FORM_TEXT_LENGTH = 4000
"""Discord's limit for one box."""
_PRESENCES = {
    Presence.OPEN: ("An open site", "Found on entering the hex"),
    Presence.LANDMARK: ("A landmark", "Seen from next door"),
    Presence.CONCEALED: ("A concealed site", "Found by Search, or by a Feature result"),
}
LONGEST_ROAD = 30
_RADII = (0, 1, 2, 3, 5, 10)


def edit_buttons(hex: Hex) -> list[Control]:
    labels = {"sites": "Sites", "terrain": "Terrain", "name": "Name", "ways": "Rivers, roads", "town": "More…"}
    return [button(label, "hex-edit", hex.number, panel) for panel, label in labels.items()]


def _panel(hex: Hex, lines: list[str], menus: list[list[Control]], *buttons: Control) -> Card:
    back = button("Back", "hex-page", hex.number, 0)
    return Card([embed(f"Hex {hex}", filter(None, lines), Tone.SECRET)], [*menus, [*buttons, back]])


def _terrain_of(known: HexDetails) -> Terrain | None:
    return next((ground.terrain for ground in known.all(Ground)), None)


def _terrain_panel(known: HexDetails) -> Card:
    terrain, number = _terrain_of(known), known.hex.number
    now = terrain.plays_as if terrain else None
    choices = [
        menu("Plays as…", terrain_options(now), "hex-set", number, "terrain"),
        menu("Or, rarer…", rarer_terrain_options(now), "hex-set", number, "terrain", "rarer"),
    ]
    if terrain is None:
        return _panel(known.hex, ["It has no terrain yet, and would be rolled when first seen."], choices)
    plays_as = f", and plays as {terrain.plays_as.name}" if terrain != terrain.plays_as else ""
    own_word = button("Call it by your own word", "hex-edit", number, "word", disabled=terrain.takes_adjective)
    return _panel(known.hex, [f"It is **{plain(terrain.name)}**{plays_as}."], choices, own_word)


def _sites_panel(known: HexDetails) -> Card:
    number = known.hex.number
    sites = [option(site.told, site.id) for site in known.all(Site)]
    presences = [option(label, presence, hint) for presence, (label, hint) in _PRESENCES.items()]
    menus = [
        menu("Edit a site…", sites, "hex-edit", number, "site"),
        menu("Add a site…", presences, "hex-edit", number, "new-site"),
    ]
    return _panel(known.hex, ["A **site** has a name, a kind, what the players see, and what only you know."], menus)


def _name_panel(known: HexDetails) -> Card:
    lines = [
        "An **open name** is known to all who have seen the hex.",
        "A **secret name** is on your map alone, until you reveal it.",
    ]
    number = known.hex.number
    buttons = (
        button("Name it", "hex-edit", number, "open-name"),
        button("Name it in secret", "hex-edit", number, "secret-name"),
    )
    return _panel(known.hex, lines, [], *buttons)


def _ways_panel(known: HexDetails) -> Card:
    menus = []
    for kind in (River, Road):
        about, there = kind.about, {line.direction for line in known.all(kind)}
        listing = [
            option(f"{about.capitalize()} {way.word}, to {beyond}", way, default=way in there)
            for way, beyond in known.settings.grid.neighbours(known.hex).items()
        ]
        menus.append(menu(f"No {about}: choose its ways…", listing, "hex-set", known.hex.number, about, several=True))
    long_road = button("Lay a long road…", "hex-edit", known.hex.number, "long-road")
    return _panel(known.hex, ["Tick each way by which a **river** or a **road** leaves the hex."], menus, long_road)


def _town_panel(known: HexDetails) -> Card:
    hex, settings = known.hex, known.settings
    lines = [
        "A **town** gives water, Rest and Restock, rolls no exploration die, and ends an expedition.",
        "**Common knowledge** tells everyone of the terrain, rivers, roads and landmarks, and this hex's open sites.",
    ]
    reaches = [option(f"Within {count(radius, 'hex')}" if radius else "This hex", radius) for radius in _RADII]
    common = menu("Make common knowledge…", reaches, "hex-set", hex.number, "common")
    if settings.is_town(hex):
        town = button("No longer a town", "hex-set", hex.number, "town", "no", disabled=hex == settings.home)
    else:
        town = button("Make it a town", "hex-set", hex.number, "town", "yes")
    return _panel(hex, lines, [common], town, button("Faction", "region-holder", hex.number))


PANELS: dict[str, Callable[[HexDetails], Card]] = {
    "terrain": _terrain_panel,
    "sites": _sites_panel,
    "name": _name_panel,
    "ways": _ways_panel,
    "town": _town_panel,
}


def site_panel(seen: Seen[Site], rooms: int) -> Card:
    site, hex, id = seen.record, seen.record.hex, seen.record.id
    lines = [
        f"### {plain(site.name)}" if site.name else "",
        small(f"{site.kind.capitalize()} · {_PRESENCES[site.presence][1]}"),
        plain(prose(site.sight), 800) or small("The players are told nothing more of it."),
        f"🎩 *Description:* {plain(site.description, 800)}" if site.description else "",
        f"🎩 *Secret:* {plain(site.secret, 800)}" if site.secret else "",
        f"🎩 {count(rooms, 'room')}" if rooms else "",
        small("🔒 It is hidden, so play never finds it until you reveal it.") if seen.hidden else "",
    ]
    kinds = [option(f"Kind: {kind}", kind, default=kind is site.kind) for kind in SiteKind]
    presences = [option(label, each, hint, default=each is site.presence) for each, (label, hint) in _PRESENCES.items()]
    menus = [
        menu("Kind…", kinds, "hex-set", hex.number, "kind", id),
        menu("How it is found…", presences, "hex-set", hex.number, "presence", id),
    ]
    edits = (button(label, "hex-edit", hex.number, label.lower(), id) for label in ("Rewrite", "Rooms"))
    return _panel(hex, lines, menus, *edits)


def site_form(site: Site) -> ui.Modal:
    """A site with no id yet is a new one."""
    fields = [
        Field("name", "Name", site.name, MAX_NAME_LENGTH, required=False),
        Field("sight", "What the players see", site.sight, FORM_TEXT_LENGTH, required=False),
        Field("secret", "What only you know", site.secret, FORM_TEXT_LENGTH, required=False),
    ]
    if site.description:
        fields.insert(2, Field("description", "Your key's description", site.description, FORM_TEXT_LENGTH, False))
    target = ("rewrite", site.id) if site.id else ("new-site", site.presence)
    return form(f"A site in {site.hex}", fields, "hex-set", site.hex.number, *target)


def rooms_form(site: Site, lines: Sequence[str]) -> ui.Modal:
    if len(rooms := "\n".join(lines)) > FORM_TEXT_LENGTH:
        raise Refusal(f"Its rooms are too long for a form, which holds {FORM_TEXT_LENGTH:,} characters.")
    hint = "Only you read them. Details (GM) ticks them off, and players learn how many are done."
    field = Field("rooms", "One room to a line", rooms, FORM_TEXT_LENGTH, required=False, hint=hint)
    return form(site.name or f"A site in {site.hex}", [field], "hex-set", site.hex.number, "rooms", site.id)


def telling_form(site: Site) -> ui.Modal:
    hint = "Cut what is for your eyes only. The rest is what any party sees here from now on."
    field = Field("words", "What the party is told", site.description, FORM_TEXT_LENGTH, hint=hint)
    return form(site.name or f"A site in {site.hex}", [field], "site-tell", site.hex.number, site.id)


def name_form(hex: Hex, *, secret: bool) -> ui.Modal:
    field = Field("name", "Secret name" if secret else "Name", limit=MAX_NAME_LENGTH)
    return form(f"Hex {hex}", [field], "hex-set", hex.number, "secret-name" if secret else "open-name")


def adding_form(hex: Hex) -> ui.Modal:
    fields = (
        Pick("what", "What", {"feature": "A feature", "hazard": "A hazard"}),
        Field("text", "What the players are told", limit=500, required=False, hint="Leave it empty to have it rolled."),
        Pick("hidden", "Who knows", {"no": "Whoever comes upon it", "yes": "Only you, until you reveal it"}),
    )
    return form(f"Add to {hex}", fields, "hex-set", hex.number, "add")


def road_form(known: HexDetails) -> ui.Modal:
    ways = {way.value: way.word.capitalize() for way in known.settings.grid.neighbours(known.hex)}
    fields = (Pick("direction", "Which way", ways), Field("length", f"How many hexes, up to {LONGEST_ROAD}", "3", 2))
    return form(f"A road from {known.hex}", fields, "hex-set", known.hex.number, "long-road")


def word_form(known: HexDetails) -> ui.Modal:
    terrain = _terrain_of(known)
    field = Field("word", "Your word for the terrain", terrain.name if terrain else "", MAX_TERRAIN_LENGTH)
    return form(f"Hex {known.hex}", [field], "hex-set", known.hex.number, "word")
