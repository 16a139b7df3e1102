"""Each result of travel as something that a GM can say aloud."""

from collections.abc import Sequence

from bot.cards.text import count, listed, plain, sentence, small
from bot.cards.travel import words
from bot.cards.travel.scenery import scenery
from bot.cards.travel.words import Names
from rules.tables.builtin import builtin_tables
from rules.tables.draw import MAX_RESULT_LENGTH
from rules.travel import events as ev
from rules.travel.hexes import TOWN, Direction
from rules.travel.state import BURDENS, MAX_TRAVELLERS, Trouble
from rules.travel.terrain import Terrain
from rules.travel.world import About, Fact

Personal = ev.Foraged | ev.Resisted | ev.Suffered | ev.SheetChanged
"""What happens to one traveller."""

_ROWS = {1: "a familiar face", 2: "locals", 3: "a real threat", 4: "outsiders", 5: "a loner", 6: "a terror"}
_SURPRISE = {"ours": "\n**You have the surprise.**", "theirs": "\n**You are taken by surprise!**", "": ""}
_VICTIMS = {
    "leader": "The Leader checks half Intelligence",
    "loser": "It falls on the party's Loser, who gets no save",
    "everyone": "Everyone checks Constitution",
}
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
_SKIES = {
    "sun": "The sun shines from a clear sky.",
    "rain": "Rain falls from a low grey sky.",
    "dust": "A dust-storm blots out the sun.",
}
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
    "move": "A move",
    "camp": "A camp",
    "pace": "A change of pace",
    "soldier_on": "Soldiering on",
    "rest": "A rest",
    "edit": "A change to a sheet",
    "give": "A gift of treasure",
    "override": "A ruling of the GM's",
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
            gates = f"the gates of {words.town_in_a_sentence(town)}"
            return f"A party gathers at {gates}. Beyond them, the map is yours to fill."
        case ev.Entered(swift=swift):
            return _arrival(result, town) + " The going is so good that nothing troubles you." * swift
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
                else "Odd marks on the ground: something is ahead."
            )
        case ev.TracesAvoided(night):
            return "You douse the fire and slip away." if night else "You swing wide, and never learn what it was."
        case ev.WeatherRolled(sky):
            return f"{words.SKIES[sky].split()[0]} **Weather.** {_SKIES[sky]}"
        case ev.Drained(victim, harm, _, soldiering):
            heading = "The price of soldiering on" if soldiering else "Resource drain"
            return f"🥾 **{heading}.** {_HARDSHIPS[harm]}. {_VICTIMS[victim]}."
        case ev.Resisted() | ev.Suffered() | ev.Foraged() | ev.SheetChanged():
            return say_of(result, [names[result.traveller]])
        case ev.BearingsFound():
            return "🧭 A place you can put on the map: **you have your bearings again.**"
        case ev.Camped():
            return "The party makes camp."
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
            effects = [words.PACE_EFFECTS[pace]] + [words.PACE_EFFECTS["hunt"]] * hunting
            return f"🧭 **{words.pace_name(pace, hunting)}** {when}.\n{small(' · '.join(effects))}"
        case ev.SoldieredOn():
            return "🥾 **The party soldiers on:** one more hex today, and a resource drain when it is walked."
        case ev.Rested():
            return "🛏️ Hot baths and real beds. **Every burden is cleared.**"
        case ev.Overruled(what, hex):
            return f"🎩 The GM {_OVERRIDES[what].format(hex)}."
        case ev.Undone(what):
            return f"↩️ **{_UNDONE.get(what, 'A turn')} is undone.**"
    return ""


def say_of(result: Personal, who: Sequence[str]) -> str:
    """One sentence for all the travellers to whom this same thing happened."""
    several = len(who) > 1
    names, s, each = listed(who, MAX_TRAVELLERS), "" if several else "s", " each" * several
    match result:
        case ev.Foraged(succeeded=False):
            return f"🍂 {names} find{s} nothing."
        case ev.Foraged(rations=0):
            return f"💧 {names} find{s} water, but no food this near town."
        case ev.Foraged(rations=rations):
            return f"🫐 {names} find{s} **{words.rations(rations)}**{each}."
        case ev.Resisted(saved=True):
            return f"{names} shrug{s} it off."
        case ev.Resisted(doomed=doomed):
            return f"{names} fail{s} the check{', as was fated' * doomed}."
        case ev.Suffered():
            return f"**{names}**{each} {_suffering(result, s)}."
        case ev.SheetChanged(_, change, item):
            return {
                "joined": f"👋 **{names}** join{s} the party.",
                "left": f"👋 **{names}** leave{s} the party.",
                "edited": f"📝 Sheet{'s' * several} changed: {names}.",
                "given": f"💰 **{names}**{each} take{s}: {sentence(plain(item))}",
            }[change]


def _arrival(entered: ev.Entered, town: str) -> str:
    way = entered.direction
    if entered.hex == TOWN:
        home = words.town_in_a_sentence(town)
        return f"The party heads {way.word}, home to {home}." if way else f"The party is whisked home to {home}."
    return f"The party {f'heads {way.word},' if way else 'is whisked away'} {scenery(entered.terrain)}."


def _suffering(suffered: ev.Suffered, s: str) -> str:
    """`s` ends the verb."""
    harm, amount = suffered.harm, suffered.amount
    if harm in BURDENS:
        return f"take{s} {amount} {harm.capitalize()}, which fills {count(amount, 'slot')}"
    return {
        "item": f"lose{s} an item: {plain(suffered.item)}"
        if suffered.item
        else f"carr{'ies' if s else 'y'} nothing to lose",
        "hp": f"lose{s} {amount} HP",
        "bearings": f"lose{s} the way: a hex less each day, until the party reaches a feature or the town",
        "rations": f"lose{s} {'their last ration' if amount == 1 else f'all {amount} rations'}",
        "weapons": f"lose{s} all weapons: strike them off",
        Trouble.MORALE: f"lose{s} 1 Morale",
        Trouble.TRAUMA: f"gain{s} 1 Trauma",
        Trouble.LEG_INJURY: f"take{s} a minor leg injury",
        Trouble.DEATH_DIE: f"gain{s} a Death Die",
        Trouble.DISEASE: "must save against a disease",
        Trouble.DOOMED: "will fail the next save",
        Trouble.OMEN: f"see{s} an ill omen",
        Trouble.CURSE: "must save against a minor curse",
    }[harm]


def _found(found: ev.Found) -> str:
    fact = found.fact
    heading = {
        About.ENCOUNTER: f"Encounter: {_ROWS.get(found.row, 'company')}",
        About.LANDMARK: f"In plain sight at {fact.hex}",
    }.get(fact.about, fact.about.capitalize())
    text = f"{words.MARKS[fact.about]} **{heading}.** {sentence(plain(fact.text, MAX_RESULT_LENGTH))}"
    if found.road:
        text += f" It runs {found.road.word} and {found.road.opposite.word}, and something waits at each end."
    if found.mark:
        text += f" It marks hex **{found.mark}**."
    return text + _SURPRISE[found.surprise]
