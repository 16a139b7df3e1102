"""Each result of travel as something that a GM can say aloud."""

from collections.abc import Sequence

from bot.cards.text import count, fit, listed, prose, sentence
from bot.cards.travel.decisions import label
from bot.cards.travel.deeds import say_deed, who_they_are
from bot.cards.travel.referee.results import say_ruled
from bot.cards.travel.referee.words import AFFLICTIONS_TOLD
from bot.cards.world import words
from bot.cards.world.words import MARKED_UP, Names, Style, terrain_text
from bot.services.durations import in_words
from rules.replay import Die
from rules.travel import events as ev
from rules.travel.facts import About, Aspect
from rules.travel.hexes import Hex
from rules.travel.referee.events import Ruled
from rules.travel.sites import Sighting, SiteKind
from rules.travel.state import BURDENS, MAX_ITEM_LENGTH, MAX_TRAVELLERS, Trouble

Personal = ev.Foraged | ev.Resisted | ev.Suffered | ev.SheetChanged
"""What happens to one traveller."""

MAX_TOLD = 1500
"""The most characters of one result that are shown. It has room for a table's longest result and what fills it in."""

_ENCOUNTER_KINDS = {1: "a familiar face", 2: "locals", 3: "a real threat", 4: "outsiders", 5: "a loner", 6: "a terror"}
_SURPRISE = {
    "ours": "You have the surprise, if it comes to blows.",
    "theirs": "You are taken by surprise! If it comes to blows, you act last.",
}
# A stored result holds only the die, so its faces are named here, where no change to a table can reach them.
_OUTCOMES = {
    "exploration": ("encounter", "traces", "weather", "resource drain", "hazard", "feature"),
    "traces": (
        "encounter, with the party surprised",
        "encounter, caught unawares by the party",
        "hazard",
        "hazard and feature",
        "encounter and treasure",
        "treasure",
    ),
}
_VICTIMS = {
    "leader": "The Leader, out in front, checks half Intelligence",
    "loser": "It falls on one unlucky traveller, who gets no save",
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
    "boat": "gives the party a boat: it can cross open water",
    "no_boat": "takes the party's boat away",
}


def say(result: ev.Result, names: Names, town: str, style: Style = MARKED_UP) -> str:
    bold = style.bold
    if result.wording:
        return style.quote(result.wording, MAX_TOLD)
    match result:
        case Ruled():
            return say_ruled(result, names, style)
        case ev.Founded():
            gates = f"the gates of {words.town_in_a_sentence(town, style)}"
            return f"A party gathers at {gates}. Beyond them, the map is yours to fill."
        case ev.Entered():
            return _arrival(result, town, style)
        case ev.Viewed(hex, terrain):
            return f"🗺️ {hex} comes into view: {style.quote(terrain_text(terrain), MAX_TOLD)}."
        case ev.Crossed(_, name, danger):
            known = f": {words.danger_text(danger)}" if danger else ""
            return f"🚩 You cross into {words.region_in_a_sentence(name, style)}{known}."
        case ev.DangerLearnt(_, name, danger):
            return f"☠️ You now know {words.region_in_a_sentence(name, style)} for {words.danger_text(danger)}."
        case ev.Warned(direction, sign):
            heading = f"Far worse country lies to the {direction.word}." if direction else "This is no place to linger."
            return f"☠️ {bold(heading)} {_told(sign, style)}"
        case ev.Explored(dice=[die]):
            return f"🎲 {die.label.capitalize()}: {_outcome(die)}."
        case ev.Found():
            return _found(result, style)
        case ev.Deed() | ev.Remarked() | ev.Regarded():
            return say_deed(result, style)
        case ev.Detailed(aspect=Aspect.AHEAD, dice=[die]):
            return sentence(_outcome(die))
        case ev.Detailed(text=text):
            return style.quote(text, MAX_TOLD)
        case ev.TracesSeen():
            return _traces(result, style)
        case ev.TracesAvoided(night):
            return "You douse the fire and slip away." if night else "You swing wide, and never learn what it was."
        case ev.Searched():
            return "The party spreads out and searches, for as long as it takes to cross a hex."
        case ev.SearchFailed():
            return bold("The search turns up nothing.")
        case ev.Resettled(home):
            return f"The GM has unrolled a new map. The party is in {words.town_in_a_sentence(town, style)}, at {home}."
        case ev.NothingNew():
            return "This trodden ground holds nothing new."
        case ev.WeatherRolled(sky):
            return f"{words.SKY_MARKS[sky]} {bold('Weather.')} {_SKIES[sky]}"
        case ev.Drained(victim, harm, _, soldiering):
            heading = "The price of soldiering on." if soldiering else "Resource drain."
            return f"🥾 {bold(heading)} {_HARDSHIPS[harm]}. {_VICTIMS[victim]}."
        case ev.Resisted() | ev.Suffered() | ev.Foraged() | ev.SheetChanged():
            return say_of(result, [names[result.traveller]], style)
        case ev.BearingsFound():
            return f"🧭 A place you can put on the map: {bold('you have your bearings again.')}"
        case ev.Camped():
            return "The party makes camp."
        case ev.Windfall(traveller, herb=True, note=note) if note:
            return sentence(f"🌿 {bold('Strange Herb.')} {names[traveller]} finds {style.quote(note, MAX_TOLD)}")
        case ev.Windfall(traveller, herb):
            return f"🌿 What luck! {names[traveller]} takes {bold('a Strange Herb' if herb else '4 more rations')}."
        case ev.Ate():
            return _meal(result, names, style)
        case ev.Dawned(day, waterless):
            dawn = f"🌅 {bold(f'Day {day} dawns.')}"
            return f"{dawn} The waterskins are empty." if waterless else dawn
        case ev.RouteStopped():
            return _stop(result, style)
        case ev.VotingSet(0):
            return f"🗳️ {bold('The party no longer votes.')} Anyone in it can move it."
        case ev.VotingSet(seconds):
            closing = f"A majority decides at once; otherwise a vote closes {in_words(seconds)} after its first ballot."
            return f"🗳️ {bold('The party now decides by vote.')} {closing}"
        case ev.Lapsed(option):
            return f"🗳️ The vote went to {bold(label(option))}, which can no longer be done. Vote again."
        case ev.Halted():
            return "Scouting while hunting leaves no time to travel, so the party stays put."
        case ev.Paced():
            return _pace(result, style)
        case ev.SoldieredOn():
            return f"🥾 {bold('The party soldiers on:')} one more hex today, and a resource drain when it is walked."
        case ev.Waited(days, day):
            passing = "A day passes" if days == 1 else f"{days} days pass"
            return f"⏳ {bold(f'{passing} in town.')} It is day {day:,}."
        case ev.Rested():
            return _rest(result, names, style)
        case ev.Restocked(rations):
            return f"🧺 {bold('The party restocks:')} everyone has at least {words.rations(rations)}."
        case ev.Adjusted(traveller, changes):
            numbers = ", ".join(_adjustment(what, *change) for what, change in changes.items())
            return f"📝 {bold(names[traveller])}: {numbers}."
        case ev.Edited(traveller):
            return f"📝 {bold(names[traveller])}: {_edits(result, style)}."
        case ev.Passed(giver, taker, item):
            return f"🤝 {bold(names[giver])} gives {bold(names[taker])}: {_told(item, style)}"
        case ev.Bequeathed():
            return _bequest(result, names, style)
        case ev.RumourSettled(fact):
            verdict = bold("The rumour is true." if result.proved else "The rumour leads here, but you see no proof.")
            return f"{words.MARKS[About.VERDICT]} {verdict} “{style.quote(fact.text, MAX_TOLD)}”"
        case ev.RumourTraced(fact, name):
            return f"What it tells of: {sentence(style.quote(name or prose(fact.text), 100))}"
        case ev.Overruled(what, hex):
            return f"🎩 The GM {_OVERRIDES[what].format(hex)}."
    return ""


def say_of(result: Personal, who: Sequence[str], style: Style = MARKED_UP) -> str:
    """One sentence for all the travellers to whom this same thing happened."""
    several = len(who) > 1
    names, bold = listed(who, MAX_TRAVELLERS), style.bold
    s, each = ("", " each") if several else ("s", "")
    match result:
        case ev.Foraged(succeeded=False):
            return f"🍂 {names} find{s} nothing."
        case ev.Foraged(rations=0):
            return f"💧 {names} find{s} water, but no food this near town."
        case ev.Foraged(rations=rations):
            return f"🫐 {names} find{s} {bold(words.rations(rations))}{each}."
        case ev.Resisted(saved=True):
            return f"{names} shrug{s} it off."
        case ev.Resisted(doomed=True):
            return f"{names} fail{s} the check, as was fated."
        case ev.Resisted():
            return f"{names} fail{s} the check."
        case ev.Suffered():
            return f"{bold(names)}{each} {_suffering(result, style, several=several)}."
        case ev.SheetChanged(_, change, item):
            return {
                "joined": f"👋 {bold(names)} join{s} the party.",
                "left": f"👋 {bold(names)} leave{s} the party.",
                "retired": f"🏡 {bold(names)} retire{s}.",
                "died": f"🪦 {bold(names)} die{s}.",
                "edited": f"📝 {'Sheets' if several else 'Sheet'} changed: {names}.",
                "given": f"💰 {bold(names)}{each} take{s}: {_told(item, style)}",
            }[change]


def _told(text: str, style: Style) -> str:
    """A table's or a GM's text as a sentence."""
    return sentence(style.quote(prose(text), MAX_TOLD))


def _adjustment(what: str, before: int, after: int) -> str:
    if what == "max_hp":
        return f"maximum HP {after:,}"
    return f"{'HP' if what == 'hp' else what} {before:,} → {after:,}"


def _edits(edited: ev.Edited, style: Style) -> str:
    parts = [
        *(_adjustment(what, *change) for what, change in edited.numbers.items()),
        *(f"{'now' if on else 'no longer'} {trait.capitalize()}" for trait, on in edited.traits.items()),
        *(f"gains “{style.quote(item, MAX_ITEM_LENGTH)}”" for item in edited.took),
        *(f"drops “{style.quote(item, MAX_ITEM_LENGTH)}”" for item in edited.dropped),
        *(f"suffers {words.TROUBLES[trouble]}" for trouble in edited.suffered),
        *(f"is rid of {words.TROUBLES[trouble]}" for trouble in edited.cleared),
    ]
    return fit(parts, 600, ", ") or "items put in order"


def _bequest(bequest: ev.Bequeathed, names: Names, style: Style) -> str:
    heir, giver = style.bold(names[bequest.heir]), names[bequest.traveller]
    taken, left = words.belongings(bequest.items, bequest.rations, bequest.coin), words.belongings(*bequest.left_over)
    if not left:
        return f"🤝 {heir} takes what {giver} carried: {taken}."
    return f"🤝 {heir} takes {taken or 'nothing'}, and has {style.bold('no room')} for {left}, left on {giver}'s sheet."


def _rest(rested: ev.Rested, names: Names, style: Style) -> str:
    healed = listed([names[seat] for seat in rested.healed], 6)
    parts = [
        "🛏️ Hot baths and real beds.",
        style.bold("Every burden is cleared.") if rested.cleared else "",
        style.bold(f"{healed} {'is' if len(rested.healed) == 1 else 'are'} back at full HP.") if healed else "",
    ]
    return " ".join(filter(None, parts))


def _outcome(die: Die) -> str:
    return _OUTCOMES[die.label][die.face - 1]


def _arrival(entered: ev.Entered, town: str, style: Style) -> str:
    way = entered.direction
    if entered.place == "home":
        home = words.town_in_a_sentence(town, style)
        return f"The party heads {way.word}, home to {home}." if way else f"The party is whisked home to {home}."
    going = f"heads {way.word}," if way else "is whisked away"
    scenery = entered.scenery or f"into the {entered.terrain.name}"
    sentences = [_told(f"The party {going} {scenery}", style)]
    if entered.rivers:
        sentences.append(f"A river runs {listed([each.word for each in entered.rivers], 6)}.")
    if entered.weather:
        sentences.append(_told(entered.weather, style))
    if entered.place == "town":
        sentences.append(f"🏘️ {style.bold('A town:')} water, rest and supplies, and news from home.")
    if entered.swift:
        sentences.append("The going is so good that nothing troubles you.")
    return " ".join(sentences)


def _traces(seen: ev.TracesSeen, style: Style) -> str:
    if seen.alive is None:
        heading = "Traces."
        clue = "Something is just past the firelight" if seen.night else "Odd marks on the ground: something is ahead"
    else:
        heading, clue = "Traces of something alive." if seen.alive else "Traces of something still.", seen.clue
    return f"🐾 {style.bold(heading)} {_told(clue, style)}"


def _stop(stop: ev.RouteStopped, style: Style) -> str:
    """It does not say whether a find stopped the party, since a GM may yet hide that."""
    if stop.reason == "arrived":
        return f"🏁 {style.bold('The party has arrived.')}"
    if stop.reason == "water":
        return f"🌊 {style.bold(f'Open water bars the way to {stop.destination}.')} The party has no boat."
    if stop.reason == "shore":
        given_up = style.bold(f"The shore leads no nearer to {stop.destination}.")
        return f"🌊 {given_up} The party gives up its route: it needs a boat, or a long way round."
    if stop.reason == "stuck":
        return f"🛑 {style.bold(f'The party can find no way on to {stop.destination}.')}"
    return f"⏸️ After {count(stop.hexes, 'hex')}, the party pauses on its way to {stop.destination}."


def _meal(ate: ev.Ate, names: Names, style: Style) -> str:
    eaten = f"🍲 The party eats {words.rations(ate.rations)}." if ate.rations else "🍲 There is nothing to eat."
    if not ate.hungry:
        return eaten
    return f"{eaten} {style.bold(f'{words.going_hungry(ate.hungry, names)}.')}"


def _pace(paced: ev.Paced, style: Style) -> str:
    when = "from tomorrow, since today's march has begun" if paced.tomorrow else "from now on"
    effects = words.PACE_EFFECTS[paced.pace]
    if paced.hunting:
        effects += f" · {words.PACE_EFFECTS['hunt']}"
    return f"🧭 {style.bold(words.pace_name(paced.pace, paced.hunting))} {when}.\n{style.small(effects)}"


def _suffering(suffered: ev.Suffered, style: Style, *, several: bool) -> str:
    s = "" if several else "s"
    harm, amount = suffered.harm, suffered.amount
    if suffered.refereed and harm in BURDENS:
        return f"take{s} {amount} {harm.capitalize()}, which fills {count(amount, 'pack slot')} until town"
    if suffered.refereed and harm == Trouble.DEATH_DIE:
        return f"gain{s} a Death Die: one more chance of dying at 0 HP"
    if harm in BURDENS:
        return f"take{s} {amount} {harm.capitalize()}, which fills {count(amount, 'slot')}"
    if suffered.refereed and harm in AFFLICTIONS_TOLD:
        return f"{AFFLICTIONS_TOLD[harm].format(s=s)}: checks are 1 harder until the next town"
    if suffered.refereed and harm == "weapons":
        return f"lose{s} any weapon that gave an edge"
    if harm == "item" and not suffered.item:
        return f"would lose an item, but {'have' if several else 'has'} none"
    return {
        "item": f"lose{s} an item: {style.quote(suffered.item, MAX_TOLD)}",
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


def _found(found: ev.Found, style: Style) -> str:
    fact = found.fact
    body = found.site.sight if found.site else fact.text
    text = f"{words.MARKS[fact.about]} {style.bold(sentence(_heading(found, style)))}"
    if found.site and found.site.name and not body and found.site.kind is not SiteKind.OTHER:
        body = f"A {found.site.kind}"
    # What a named landmark is like up close is told on arrival.
    if body and not (found.afar and found.site and found.site.name):
        text += f" {_told(body, style)}"
    if found.road:
        text += f" It runs {found.road.word} and {found.road.opposite.word}, out of sight both ways."
    if found.mark:
        text += f" It marks hex {style.bold(str(found.mark))}."
    if found.name or found.faction or found.attitude:
        text += f"\n{who_they_are(found, style)}"
    if found.surprise:
        text += f"\n{style.bold(_SURPRISE[found.surprise])}"
    if found.distance:
        meeting = f"First seen at {found.distance} · Reaction: {found.reaction}"
        text += f"\n{style.small(style.quote(meeting, MAX_TOLD))}"
    return text


def _heading(found: ev.Found, style: Style) -> str:
    fact = found.fact
    if found.site and (found.lying or found.again or fact.about is About.CONCEALED):
        return _site_heading(found, found.site, style)
    if found.afar:
        return _in_sight(fact.hex)
    if found.lying:
        return "Here"
    if found.again:
        return "Here again"
    if fact.about is About.ENCOUNTER:
        # The die's row says nothing true of a GM's own words, unless they are a recurring character's.
        by_the_gm = found.rewritten or found.first_meeting or (found.own and found.row != 1)
        return (
            "Encounter"
            if by_the_gm or found.row not in _ENCOUNTER_KINDS
            else f"Encounter: {_ENCOUNTER_KINDS[found.row]}"
        )
    name = style.quote(found.site.name, MAX_TOLD) if found.site else ""
    if fact.about is About.LANDMARK:
        return _in_sight(fact.hex, name)
    return f"Feature: {name}" if name else fact.about.capitalize()


def _site_heading(found: ev.Found, site: Sighting, style: Style) -> str:
    """For a site that was on the map before the party came."""
    name = style.quote(site.name or (found.fact.text if not site.sight else ""), MAX_TOLD)
    if found.afar:
        return _in_sight(found.fact.hex, name)
    if found.again:
        return f"Here again: {name}" if name else "Here again"
    if found.lying:
        return name or "Here"
    return f"Discovered: {name}" if name else "A discovery"


def _in_sight(hex: Hex, name: str = "") -> str:
    return f"{name}, in plain sight at {hex}" if name else f"In plain sight at {hex}"
