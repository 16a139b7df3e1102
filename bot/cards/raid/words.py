"""What the raid's cards say about each encounter, treasure and captive."""

from rules.raid.state import Kind

OPENING = (
    "Twelve butterflymen rise from the meadow, each with a d8 of Prowess, and one fireball between them. "
    "After each encounter you choose: press on, or take the loot home.\n"
    "**The score is each survivor's share of the treasure (❂).** Deaths raise it, but if all die it is 0."
)

# By row: the scene, and what winning the fight brings.
ENCOUNTERS = {
    1: ("Aphidwomen lounge along a rose stem, bored and rich in nectar. They would like to be impressed.", ""),
    2: ("Under a canopy of gills, the mushroom folk whisper. Their only coin is gossip from the road.", ""),
    3: (
        "Three faces turn to you and speak at once: riches ahead, and worse things too.\n"
        "**The next treasure is rolled twice, but the next encounter roll gets +d4.**",
        "",
    ),
    4: ("Down on the beach, pirates are digging a hole, singing badly and falling into it.", "a treasure roll"),
    5: ("Barnaclemen doze on the warm rocks, their shells ajar. Something gleams between them.", "a treasure roll"),
    6: ("Pincers twitch above the long grass. Those earwigmen are standing over something.", "a treasure roll"),
    7: ("Partridgemen burst whirring from the stubble, led by a cock with a great deal to prove.", "d4❂"),
    8: ("Smoke pours from a termite mound, and earwigmen stagger out with their arms full.", "a treasure roll"),
    9: ("The floor of this pit is moving. Beneath a thousand venomous centipedes, something shines.", ""),
    10: ("A warband winds along the valley, its carts creaking under the loot.", "a treasure roll at +d4"),
    11: ("Eyeless grimlocks heap their spoils outside a cave. They can hear wingbeats.", "a treasure roll at +d4"),
    12: ("Wasps as big as carts dive on a line of refugees. Help would not go unthanked.", "a treasure roll at +4"),
    13: ("Lances glint: earwigman knights come rippling over the hill on their centipedes.", "two treasure rolls"),
    14: (
        "The plain is black with earwigmen. Hold a line, one against one, and they may yet break.",
        "four treasure rolls at +d4",
    ),
    15: ("A huge spider dances on the spot, and will not step off whatever is under it.", "a treasure roll"),
    16: (
        "Zealots kneel by a still lake while their giant swans glide past a glittering cave.",
        "a treasure roll at +1",
    ),
    17: ("A cyclops strolls along, whistling, with a heavy bundle tied to his club.", "a treasure roll at +2"),
    18: ("The sun goes out. It is a roc, and it clinks as it flies.", "a treasure roll at +4"),
    19: ("What you took for a ridge opens one golden eye.", "a treasure roll at +d8"),
    20: ("The air curdles and your wings go slack. A demon has dragged you out of the sky.", ""),
}

TREASURE = {
    1: "You turn over every stone, and find the undersides of stones.",
    2: "The noise has drawn company. **Another encounter follows at once.**",
    3: "Somebody's pantry: beetle hams and pickled antennae.",
    4: "A ball of earwax as tall as a raider. The band falls on it with cries of joy.",
    5: "Sheep! They do not care to be flown, but they will fetch a price.",
    6: "A cage, and someone calling from inside it.",
    7: "A cloak of falcon feathers that stirs when there is no wind.",
    8: "Rows of sealed pots, sloshing with something waxy.",
    9: "A heap of pearls. One of them is warm. Best to sell them soon.",
    10: "The choicest cut of a giant moth, still dusted with silver.",
    11: "Clay tablets, crowded with writing. Scholars will pay to disagree about them.",
    12: "A tomb robber's nest egg: gilded jackals and little jars from the Nile.",
    13: "One perfect gem lies at the bottom of a pool. So do a good many bones.",
    14: "An enchanted blade. It cuts no better than a plain one, but how it gleams!",
    15: "A flask of silphium, the herb that argues with death.",
    16: "Plump grubs in monogrammed blankets. Their family will pay.",
    17: "A crown like a cartwheel, and a sceptre to match. It would take two to lift.",
    18: "An island colony of women invites one well-made guest to dinner, and tips by the impression he leaves.",
    19: "A gall bladder whose veins make a map of the country ahead.",
    20: "Hippogriffs graze on the ridge. The lead mare looks you up and down.",
    21: "Gold to the horizon. You have found the Dorado of Wales!",
}

CAPTIVES = {
    1: "Woodpeckermen, who had very nearly drilled their way out.",
    2: "This prisoner has a cushion. Royalty!",
    3: "A wizard, entirely unruffled. He is no fighter, but he charms with a d12.",
    4: "A brooding seer, touched by a goddess. He pines for his wife, and a cultist follows after each encounter.",
    5: "A thief who speaks only in tongues. He can try to steal a prize with no fight.",
    6: "Bugbears, bored and spoiling for exercise.",
    7: "A shaggy wild man of the woods. He will learn your ways, a die size each encounter, up to d12.",
    8: "The boss of a gang of orphans. It grows each encounter, up to d10, and takes the blows meant for him.",
}

ROYALS = {
    1: "A princess of the swan people. You fly her home, and they open their treasury.",
    2: "A pale prince of Atlantis, with a dreadful cough. **He is worth 10❂ if he lives to get home.**",
    3: "A barbarian prince in black armour, whose two-headed hippogriff snaps at both ends of its chain.",
    4: "A prince of your own meadows! **He is worth 5❂ if he gets home.**",
}

FINDS = {"treasure": TREASURE, "captives": CAPTIVES, "royal": ROYALS}

KINDS = {Kind.BARBARIAN: "barbarian prince", Kind.PRINCE: "butterflyman prince"}

CAUSES = {
    "breath": "dragon fire",
    "duel": "the partridge leader",
    "pit": "the centipedes",
    "pool": "the deadly pool",
    "herd": "the hippogriffs",
    "spider": "the spider",
    "cyclops": "the cyclops",
    "roc": "the roc",
    "dragon": "the dragon",
    "demon": "a demon",
    "partridge leader": "the partridge leader",
}

OPTIONS = {
    "thief": "Send the thief",
    "next": "Next round",
    "fight_out": "Fight it out",
    "focus": "Gang up on the strongest",
    "spread": "Spread out",
    "fall": "Let him fall",
    "ask_for_treasure": "Ask only for treasure",
    "ask_always": "Ask before every roll",
    "spend:0": "Spend none",
}


def option_name(option: str) -> str:
    kind, _, rest = option.partition(":")
    general = {"spend": f"Spend {rest}", "secret": "Spend secrets", "raider": "Send a raider"}
    return OPTIONS.get(option) or general.get(kind) or option.replace("_", " ").capitalize()
