"""Each result of travel as something that a GM can say aloud."""

from bot.cards.text import count, listed, plain, sentence
from bot.cards.travel import words
from bot.cards.travel.words import Names
from rules.tables.builtin import builtin_tables
from rules.tables.draw import MAX_RESULT_LENGTH
from rules.travel import events as ev
from rules.travel.hexes import TOWN, Direction
from rules.travel.state import BURDENS, Trouble
from rules.travel.terrain import Terrain
from rules.travel.world import About, Fact

_ROWS = {1: "A familiar face", 2: "Locals", 3: "A real threat", 4: "Strangers here", 5: "A loner", 6: "A terror"}
_SURPRISE = {"ours": "\n**You see them first.**", "theirs": "\n**They take you by surprise!**", "": ""}
_VICTIMS = {"leader": "the Leader", "loser": "the Loser", "everyone": "everyone"}
_HARDSHIPS = {
    Trouble.FATIGUE: "The miles drag",
    Trouble.MUD: "The ground turns to clinging mud",
    "choice": "The way is foul, dry and long",
    Trouble.HUNGER: "Bellies start to growl",
    Trouble.THIRST: "Throats crack with thirst",
    Trouble.EXPOSURE: "The wind finds every seam",
    Trouble.HOMESICKNESS: "Home seems very far away",
    "item": "A strap gives way",
    "hp": "The footing is treacherous",
    Trouble.MORALE: "Tempers fray",
    "bearings": "Every hill starts to look alike",
    Trouble.TRAUMA: "Something here is better not seen",
    Trouble.LEG_INJURY: "Holes hide in the undergrowth",
    Trouble.DEATH_DIE: "A chill passes, as if from a grave",
    Trouble.DISEASE: "The air is thick and sickly",
    Trouble.DOOMED: "Luck runs thin",
    Trouble.OMEN: "The birds fly the wrong way",
    Trouble.CURSE: "An old stone is kicked over",
    "supplies": "A pack slides toward a drop",
}
_SKIES = {"sun": "The sky is clear.", "rain": "Rain sweeps over you.", "dust": "A dust-storm blots out the sun."}
_OVERRIDES = {
    "terrain": "changes the terrain of {}",
    "erased": "takes something off {}",
    "road": "lays a road from {}",
    "broken": "breaks a road at {}",
    "sun": "clears the sky",
    "rain": "brings the rain",
    "terrible": "declares terrible conditions: −1 hex a day",
    "eased": "lifts the terrible conditions",
}
_UNDONE = {
    "move": "the last move",
    "camp": "the last camp",
    "pace": "the change of pace",
    "soldier_on": "soldiering on",
    "rest": "the rest",
    "edit": "the last change to a sheet",
    "give": "the gift of treasure",
    "override": "the GM's last ruling",
}


def fact_text(fact: Fact) -> str:
    """Unescaped."""
    if fact.about is About.TERRAIN:
        return terrain_text(Terrain.decode(fact.text))
    if fact.about is About.ROAD:
        return f"A road leads {Direction(fact.text).word}"
    return "A treasure map points here" if fact.about is About.MARK else fact.text


def terrain_text(terrain: Terrain) -> str:
    halves = f"{terrain.first} + {terrain.second}" if terrain.first is not terrain.second else ""
    return f"{terrain.name} ({halves})" if halves else terrain.name


def say(result: ev.Result, names: Names, town: str) -> str:
    if result.wording:
        return plain(result.wording, MAX_RESULT_LENGTH)
    match result:
        case ev.Founded():
            return f"A party gathers at the gates of **{plain(town)}**. Beyond them, the map is yours to fill."
        case ev.Entered(hex, terrain, _, direction, swift):
            place = f"back to **{plain(town)}**" if hex == TOWN else f"into **{plain(terrain.name)}**"
            arrival = f"The party heads {direction.word}, {place}." if direction else f"The party is swept {place}."
            return arrival + " The going is so good that nothing troubles you." * swift
        case ev.Viewed(hex, terrain):
            return f"🗺️ {hex} comes into view: {plain(terrain_text(terrain))}."
        case ev.Explored():
            table = builtin_tables()[result.dice[0].label] if result.dice else None
            return f"🎲 {table.title}: {table.row(result.dice[0].face).text.lower()}." if table else ""
        case ev.Found():
            return _found(result)
        case ev.TracesSeen(night):
            return "🐾 **Traces.** " + (
                "Something is moving, just past the firelight."
                if night
                else "Bent grass, odd marks: something is ahead."
            )
        case ev.TracesAvoided(night):
            return "You douse the fire and slip away." if night else "You swing wide, and never learn what it was."
        case ev.WeatherRolled(sky):
            return f"{words.SKIES[sky].split()[0]} **Weather.** {_SKIES[sky]}"
        case ev.Drained(victim, harm, _, soldiering):
            cause = "The price of soldiering on." if soldiering else "Hard going."
            return f"🥾 **{cause}** {_HARDSHIPS[harm]}, and it falls on {_VICTIMS[victim]}."
        case ev.Resisted(traveller, _, saved, doomed):
            verdict = "shrugs it off" if saved else "was fated to fail" if doomed else "fails the check"
            return f"{names[traveller]} {verdict}."
        case ev.Suffered():
            return f"**{names[result.traveller]}** {suffering(result)}."
        case ev.BearingsFound():
            return "🧭 A place you can put on the map: **you have your bearings again.**"
        case ev.Camped():
            return "The party makes camp."
        case ev.Foraged(traveller, _, succeeded, rations):
            find = (
                words.rations(rations) if rations else "water, but no food this near town" if succeeded else "nothing"
            )
            return f"{'🫐' if succeeded else '🍂'} {names[traveller]} finds {find}."
        case ev.Windfall(traveller, herb):
            return f"🌿 What luck! {names[traveller]} takes **{'a Strange Herb' if herb else '4 more rations'}**."
        case ev.Ate(rations, hungry):
            eaten = f"🍲 The party eats {words.rations(rations)}." if rations else "🍲 There is nothing to eat."
            short = f" **{listed([names[seat] for seat in hungry], 6)} {'goes' if len(hungry) == 1 else 'go'} hungry.**"
            return eaten + short * bool(hungry)
        case ev.Dawned(day, waterless):
            return f"🌅 **Day {day} dawns.**" + " The waterskins are empty." * waterless
        case ev.Halted():
            return "Scouting while hunting leaves no time to travel, so the party stays put."
        case ev.Paced(pace, hunting, tomorrow):
            when = "from tomorrow, since today's march has begun" if tomorrow else "from now on"
            return f"🧭 **{words.pace_name(pace, hunting)}** {when}."
        case ev.SoldieredOn():
            return "🥾 **The party soldiers on:** one more hex today, and a resource drain when it is walked."
        case ev.Rested():
            return "🛏️ Hot baths and real beds. **Every burden is cleared.**"
        case ev.SheetChanged(traveller, change, item):
            return {
                "joined": f"➕ **{names[traveller]}** joins the party.",
                "left": f"**{names[traveller]}** leaves the party.",
                "edited": f"📝 {names[traveller]}'s sheet is changed.",
                "given": f"💰 **{names[traveller]}** takes: {sentence(plain(item))}",
            }[change]
        case ev.Overruled(what, hex):
            return f"🎩 The GM {_OVERRIDES[what].format(hex)}."
        case ev.Undone(what):
            return f"↩️ **Undone:** {_UNDONE.get(what, 'the last turn')}."
    return ""


def suffering(suffered: ev.Suffered) -> str:
    harm, amount = suffered.harm, suffered.amount
    if harm in BURDENS:
        return f"takes {amount} {harm.capitalize()} ({count(amount, 'slot')})"
    return {
        "item": f"loses an item: {plain(suffered.item)}" if suffered.item else "has no item to lose",
        "hp": f"loses {amount} HP",
        "bearings": "gets the party lost: −1 hex a day until you reach a feature or the town",
        "rations": f"loses {'the last ration' if amount == 1 else f'all {amount} rations'}",
        "weapons": "loses all weapons: strike them off",
        Trouble.MORALE: "loses 1 Morale",
        Trouble.TRAUMA: "gains 1 Trauma",
        Trouble.LEG_INJURY: "takes a minor leg injury",
        Trouble.DEATH_DIE: "gains a Death Die",
        Trouble.DISEASE: "is threatened by a disease: make a save",
        Trouble.DOOMED: "will fail the next save",
        Trouble.OMEN: "sees an ill omen",
        Trouble.CURSE: "is threatened by a minor curse: make a save",
    }[harm]


def _found(found: ev.Found) -> str:
    fact = found.fact
    heading = {
        About.ENCOUNTER: f"Encounter: {_ROWS.get(found.row, 'company').lower()}",
        About.LANDMARK: f"In plain sight at {fact.hex}",
    }.get(fact.about, fact.about.capitalize())
    text = f"{words.MARKS[fact.about]} **{heading}.** {sentence(plain(fact.text, MAX_RESULT_LENGTH))}"
    if found.road:
        text += f" It runs {found.road.word} and {found.road.opposite.word}, and something waits at each end."
    if found.mark:
        text += f" It marks hex **{found.mark}**."
    return text + _SURPRISE[found.surprise]
