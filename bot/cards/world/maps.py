"""The map, and all that is known of one hex."""

from functools import partial

from bot.cards.card import MENU_LENGTH, Card, Control, Tone, Upload, button, embed, menu, option, turners
from bot.cards.pictures.alt import describe_map
from bot.cards.pictures.captions import map_captions
from bot.cards.pictures.hexmap import draw_map
from bot.cards.text import count, fit, plain, sentence, small
from bot.cards.world import words
from bot.cards.world.hex_editor import edit_buttons
from bot.cards.world.regions import region_line, roll_ahead_menu
from bot.cards.world.standings import standing_line
from bot.cards.world.words import fact_text
from bot.services.paging import Paging
from bot.services.world.map_view import MapView
from bot.services.world.viewpoint import HexDetails
from bot.storage.visibility import Seen
from rules.maps.map_file import MAX_TEXT_LENGTH
from rules.travel.facts import FEATURES, About
from rules.travel.records import LINES, Faction, Ground, HexName, Person, Site, Tellable

_ORDER = (About.NAME, About.TERRAIN, *FEATURES, About.HAZARD, About.ROAD, About.RIVER, About.MARK, About.NOTE)
_ROOM = 2900
_READ_AT_A_GLANCE = 40
_PAST = {About.ENCOUNTER: "Met here: ", About.TREASURE: "Found here: "}
_SENTENCES = (About.ENCOUNTER, *FEATURES, About.HAZARD)


def map_upload(chart: MapView, name: str = "map") -> Upload:
    return Upload(f"{name}.{'jpg' if chart.art else 'png'}", partial(draw_map, chart), describe_map(chart))


def map_card(chart: MapView, *, gm: bool = False) -> Card:
    whose = "The GM's map" if gm else "The party's map" if chart.party else "The town's map"
    known = sum(spot.terrain is not None for spot in chart.known.values())
    caption = f"Around {chart.centre}." if chart.centre else f"{count(known, 'hex')} charted."
    if not chart.centre and known > _READ_AT_A_GLANCE:
        caption += "\n" + small("Open the picture to zoom in, or give a `hex` to centre it on.")
    lines = [caption, *map_captions(chart, room=1500)]
    upload = map_upload(chart)
    picture = embed(f"🗺️ {whose}", lines, Tone.SECRET if gm else Tone.STORY).set_image(url=upload.url)
    return Card([picture], [roll_ahead_menu(chart.centre or chart.home or chart.focus)] if gm else [], upload)


def hex_card(known: HexDetails, *, gm: bool = False, page: int = 0) -> Card:
    hex, settings = known.hex, known.settings
    names = [*(site.name for site in known.all(Site)[::-1] if site.name), *(each.text for each in known.all(HexName))]
    name = settings.town_name if hex == settings.home else names[-1] if names else ""
    entries = sorted(
        (seen for seen in known.seen if gm or not isinstance(seen.record, HexName)), key=_place_in_the_list
    )
    whole = [_entry(seen, 2 * MAX_TEXT_LENGTH) for seen in entries]
    unknown = "" if known.dwellers else "Nothing is known of it yet."
    too_long = sum(len(entry) + 1 for entry in whole) > _ROOM
    lines = [
        f"### {plain(name)}" if name else "",
        region_line(known.region) if known.region else "",
        fit([_entry(seen, 80) for seen in entries] if too_long else whole, _ROOM) or unknown,
        fit(map(standing_line, known.standings), 600),
        fit(map(dweller_line, known.dwellers), 300),
    ]
    if hex in settings.other_towns and (gm or known.all(Ground)):
        lines.insert(1, "🏘️ A town")
    if hex != settings.home:
        distance = count(settings.grid.distance(hex, settings.home), "hex")
        lines.append(small(f"{distance} from {words.town_in_a_sentence(settings.town_name)}."))
    if too_long:
        lines.append(small("There is more than a card can hold: the file has it all."))
    card = Card([embed(f"Hex {hex}", filter(None, lines), Tone.SECRET if gm else Tone.STORY)])
    if too_long:
        card.upload = Upload(f"hex-{hex}.md", "\n\n".join([f"# Hex {hex}", *whole]).encode)
    if gm:
        card.rows = _gm_controls(known, page)
    return card


def _place_in_the_list(seen: Seen[Tellable]) -> int:
    about = seen.record.fact.about
    return _ORDER.index(about) if about in _ORDER else len(_ORDER)


def dweller_line(them: Person | Faction) -> str:
    what = "🚩 The seat" if isinstance(them, Faction) else "💀 The old lair" if them.dead else "👤 The lair"
    return f"{what} of **{plain(them.called, 60)}**{', a Boss' if isinstance(them, Person) and them.ties.boss else ''}"


def _gm_controls(known: HexDetails, page: int) -> list[list[Control]]:
    """A menu holds only so much, so a crowded hex has pages, with the newest first."""
    paging, number = Paging.of(len(known.seen), page, MENU_LENGTH), known.hex.number
    facts = paging.cut(sorted(reversed(known.seen), key=_place_in_the_list))  # noqa: C414
    removable = [seen for seen in facts if not isinstance(seen.record, (Ground, *LINES))]
    actions = {
        "reveal": ("Reveal to the players…", facts),
        "hide": ("Hide from the players…", [seen for seen in facts if not seen.hidden]),
        "remove": ("Remove from the hex…", removable),
    }
    rows = [
        menu(
            placeholder,
            [
                option(fact_text(fact), fact.id, fact.about.capitalize())
                for fact in (seen.record.fact for seen in listing)
            ],
            *("hex", number, action),
        )
        for action, (placeholder, listing) in actions.items()
    ]
    region = button("Its region", "region", number, "panel")
    adding = button("Add…", "hex-edit", number, "add")
    return [*rows, [*turners(paging, "hex-page", number), adding, region], edit_buttons(known.hex)]


def _entry(seen: Seen[Tellable], room: int) -> str:
    state = " 🔒 **hidden**" if seen.hidden else "" if seen.known else " · *not seen yet*"
    fact = seen.record.fact
    about = fact.about
    if about is About.CONCEALED and not (seen.known or seen.hidden):
        state = " · *concealed, and not found yet*"
    told = sentence(fact_text(fact)) if about in _SENTENCES else fact_text(fact)
    return f"{words.MARKS[about]} {_PAST.get(about, '')}{plain(told, room)}{state}"
