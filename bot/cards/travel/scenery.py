"""What each terrain looks like to those who walk into it."""

from rules.travel.terrain import DRY, FOREST, HILLS, PLAINS, WEIRD, WET, Terrain

# Each ends the sentence "The party heads north, …", and {} takes the weird adjective.
_PAIRS = {
    (PLAINS, PLAINS): "across open plains, with grass to the horizon",
    (PLAINS, DRY): "across a brown and windswept steppe",
    (PLAINS, FOREST): "through open woodland, from glade to glade",
    (PLAINS, HILLS): "over rolling green downs",
    (PLAINS, WET): "along a slow and winding river",
    (PLAINS, WEIRD): "across a bare plain, where anything standing is seen for miles",
    (DRY, FOREST): "into a tangle of dry thorn trees",
    (DRY, HILLS): "into badlands, all gullies and bare rock",
    (DRY, WET): "into a swamp of crusted mud and black pools",
    (DRY, WEIRD): "across barrens where the very dust is {}",
    (FOREST, HILLS): "up into thickly wooded hills",
    (FOREST, WET): "into a forest that stands knee-deep in water",
    (FOREST, WEIRD): "into a forest where every shadow is {}",
    (HILLS, WET): "among steep fells and still lakes",
    (HILLS, WEIRD): "among hills where every stone is {}",
    (WET, WEIRD): "beside waters that are unmistakably {}",
    (WEIRD, WEIRD): "into a wonder of the world, a landscape like no other",
}
# Each zone, with the land that it is paired with.
_IN_ZONE = {
    (DRY, PLAINS): "across blinding white salt flats",
    (DRY, DRY): "into the desert, under a huge and empty sky",
    (DRY, FOREST): "through desert cactus as tall as trees",
    (DRY, HILLS): "over the high dunes of the desert",
    (DRY, WET): "to a desert oasis, its pool all but dry",
    (DRY, WEIRD): "into a desert where the sand itself is {}",
    (FOREST, PLAINS): "into a steaming clearing in the jungle",
    (FOREST, DRY): "through a rattling brake of jungle bamboo",
    (FOREST, FOREST): "into the green gloom of deep jungle",
    (FOREST, HILLS): "up into jungle that drips with cloud",
    (FOREST, WET): "along a brown river through the jungle",
    (FOREST, WEIRD): "into a jungle where every vine is {}",
    (HILLS, PLAINS): "up to a high meadow among the mountains",
    (HILLS, DRY): "up among bare mountain peaks",
    (HILLS, FOREST): "up through dark mountain pines",
    (HILLS, HILLS): "up into the heart of the mountains",
    (HILLS, WET): "out onto a creaking mountain glacier",
    (HILLS, WEIRD): "into mountains that a dragon has burnt black",
    (WET, PLAINS): "across salt meadows by the sea",
    (WET, DRY): "along a sandy shore",
    (WET, FOREST): "into the mangroves at the sea's edge",
    (WET, HILLS): "along the top of the sea cliffs",
    (WET, WET): "down to the coast and the sound of surf",
    (WET, WEIRD): "along a coast where the tide itself is {}",
}


def scenery(terrain: Terrain) -> str:
    first, second, zone, adjective = terrain
    phrase = _IN_ZONE[zone, second if first is zone else first] if zone else _PAIRS[first, second]
    return phrase.format(adjective.lower() or "weird")
