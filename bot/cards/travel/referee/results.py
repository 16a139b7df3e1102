"""What the referee has settled, in words, each with its dice."""

from bot.cards.text import capitalised, count, in_a_sentence, listed, sentence
from bot.cards.travel.referee.words import goods, how_it_is_used, percent, power_text
from bot.cards.world.words import Names, Style
from rules.tables.traits import Benefit, Offer, Trick
from rules.travel.referee import events as ev
from rules.travel.referee.death import death_chance
from rules.travel.referee.growth import HP_A_LEVEL, fighting_die
from rules.travel.referee.town import ALMS
from rules.travel.referee.want import NIGHTS_OF_GRACE

MAX_QUOTED = 600
_ATTEMPTS = {
    "sneak": ("🤫 {} leads you past without a sound.", "👀 A stone turns under {}'s foot. You are seen!"),
    "flee": ("🏃 You run, and even {} keeps ahead.", "🏃 You run, but {} stumbles."),
    "peril": ("✅ {} goes first, and comes to no harm.", "❗ {} goes first, and it goes wrong."),
    "venom": ("🐍 {} sweats the venom out.", "🐍 The venom takes hold of {}."),
}
_ANSWERS = {
    "attack": "💬 The talk goes badly, and comes to blows!",
    "gift": "💬 The talk goes badly, but a gift might mend it.",
    "toll": "💬 You may pass, at a price.",
    "pass": "💬 After a long look, you are let by.",
    "friend": "💬 The talk goes well, and ends in laughter.",
}
_AIDS = {
    Benefit.HEAL: "{who} regains {amount} HP",
    Benefit.CURE: "{who} is rid of a trouble",
    Benefit.EDGE: "{who} fights with a larger die",
    Benefit.SNEAK: "a help in sneaking",
    Benefit.TALK: "a help in talking",
    Benefit.FLEE: "you get clean away",
    Benefit.WARD: "all is well after all",
    Benefit.WATCH: "you are warned in time",
    Benefit.WATER: "there is water for everyone",
    Benefit.RATIONS: "there is a meal for everyone",
}
_POCKETED = {
    "purse": "💰 You pick up {}.",
    "lifted": "💰 On the way, you lift a purse of {}.",
    "beast": "💰 The kill is worth {}.",
    "hoard": "💰 The hoard is yours: {}.",
    "pilfered": "💰 Its keepers are still about, so you snatch half of it: {}.",
    "gift": "🎁 You come away with {}.",
}
_GIVEN_UP = {
    "toll": "🪙 You hand over {}.",
    "fed": "🍖 You throw down {}, and are forgotten.",
    "dropped": "🎒 You drop {} behind you, and the chase ends there.",
    "robbed": "🎒 You are left for dead, and the packs are rifled of {}.",
}
_FAVOURS = {
    None: "There is nothing here that you need just now.",
    Offer.HEAL: "❤️ Every wound is healed.",
    Offer.CURE: "✨ Each of you is rid of their worst trouble.",
    Offer.WATER: "💧 The waterskins are full again.",
    Offer.BLESSING: "✨ You are blessed: your next failed sneak, escape or hazard check will pass.",
    Offer.GUIDE: "🧭 You are shown the quiet ways: your next two tries at sneaking are easier.",
}
_DETOURS = {
    "hex": "↪️ You go round, which takes a hex of the day.",
    "fatigue": "↪️ {} finds a safe way, at the cost of 1 Fatigue.",
    "noise": "↪️ You get by safely, but it takes so long that anyone inside has heard.",
}
_LAST_WORDS = (
    "The others raise a cairn, and nobody speaks until it is done.",
    "There is time to dig a grave, and to cut a name on a stake.",
    "It will be told in town, and told better each year.",
)


def say_ruled(result: ev.Ruled, names: Names, style: Style) -> str:
    def quote(text: str) -> str:
        return style.quote(text, MAX_QUOTED)

    bold = style.bold
    match result:
        case ev.Attempted() | ev.Parleyed() | ev.NerveTried() | ev.Dug() | ev.LayDying():
            said, dice = _with_dice(result, names, style)
            return f"{said}\n{style.small(f'🎲 {dice}')}" if dice else said
        case ev.TrickPlayed(_, trick, victims, damage):
            who = listed([name_of(each, names, style) for each in victims], 6)
            if trick is Trick.BLAST:
                return f"💥 A blast! {bold(f'{damage} damage')} to {who}." if who else "💥 A blast, and everyone ducks."
            return f"😱 Dread takes hold of {who}." if who else "😱 It is dreadful, but nobody flinches."
        case ev.Aided(source, benefit, traveller, amount, spent):
            effect = _AIDS[benefit].format(who=names[traveller], amount=amount)
            return f"✨ {quote(source)}: {effect}.{' That was the last of it.' * spent}"
        case ev.Blasted(source, foe, damage, felled):
            end = ", and that is the end of it" * felled
            return f"🔥 {quote(source)}: {bold(f'{damage} damage')} to one {quote(foe)}{end}."
        case ev.Pocketed(source, coin, rations):
            return _POCKETED[source].format(bold(listed(goods(coin, rations))))
        case ev.GaveUp(why, coin, rations, items):
            things = [*goods(coin, rations), *(f"“{style.quote(item, 40)}”" for item in items)]
            return _GIVEN_UP[why].format(bold(listed(things, 4)))
        case ev.Stowed(traveller, power):
            use = f" {sentence(power_text(power))} {how_it_is_used(power)}" if power else ""
            return f"🎒 {names[traveller]} carries it.{use}"
        case ev.Favoured(offer, ware, price) if ware:
            terms = "For hire" if offer is Offer.HIRELING else "For sale at half price"
            return f"🤝 {terms}: {bold(quote(ware))}, {price} coin."
        case ev.Favoured(offer):
            return _FAVOURS[offer]
        case ev.Noticed(text):
            return sentence(quote(text))
        case ev.HeardOf(hex, text, distance):
            return f"❓ {bold('A rumour.')} {quote(text)} It lies at {hex}, {count(distance, 'hex')} away."
        case ev.Skirted(cost, _, traveller):
            return _DETOURS[cost].format(names[traveller])
        case ev.MetInPeace(_, talks, called):
            met = style.quote(in_a_sentence(called), 60) or "them"
            return f"🕊️ You meet {met} in peace, and {'stop for a word' if talks else 'walk on by'}."
        case ev.HandedOver():
            return f"🎩 {bold('The GM has the bot referee this one.')}"
        case ev.Harmed(traveller, failure):
            return f"🩸 {bold(names[traveller])}, you {quote(failure)}."
        case ev.FellBack(hex):
            return f"↩️ The party falls back to {bold(str(hex))}."
        case ev.SteppedIn(sight=sight):
            return sentence(quote(sight)) if sight else ""
        case ev.CameOut(door="", still_held=True):
            return "🚪 You have seen every room, but those whom you passed still hold theirs."
        case ev.CameOut(_, door, secret):
            sealed = f"🔒 {sentence(quote(door))} {bold('Only a GM can open it.')}" if door else ""
            learnt = f"🗝️ {sentence(quote(secret))}" if secret else ""
            return "\n".join(filter(None, [sealed, learnt])) or "🚪 You come away."
        case ev.Slept():
            return night_lines(result, names, style)
        case ev.Welcomed():
            return _welcome(result, names, style)
        case ev.Departing(gone, why):
            who = listed([quote(name) for name in gone], 6)
            return f"👋 {who} has had enough, and makes for home." if why == "shaken" else f"👋 Paid off: {who}."
        case ev.Shopped(traveller, ware, price):
            verb = "sells" if price < 0 else "pays for"
            return f"🪙 {names[traveller]} {verb} {bold(quote(ware))}: {abs(price):,} coin."
        case ev.RefereeChanged(to_the_bot):
            return who_referees_now(style, by_the_bot=to_the_bot)
    return ""


def who_referees(style: Style, *, by_the_bot: bool) -> str:
    return (
        f"🎲 {style.bold('No GM: the bot referees.')}" if by_the_bot else f"🎩 {style.bold('A GM runs this campaign.')}"
    )


def who_referees_now(style: Style, *, by_the_bot: bool) -> str:
    if by_the_bot:
        return "### 🎲 No GM: the bot referees from now on"
    return f"### 🎩 A GM runs this campaign from now on\n{style.small('Fights, hazards and sites are theirs to run.')}"


def name_of(who: ev.Who, names: Names, style: Style) -> str:
    return names[who] if isinstance(who, int) else style.quote(who, 32)


def night_lines(slept: ev.Slept, names: Names, style: Style) -> str:
    def who(seats: list[int]) -> str:
        return listed([names[seat] for seat in seats], 4)

    wasted = listed([f"{names[seat]} loses {loss} HP" for seat, loss in slept.wasted.items()], 4)
    warning = f"{count(NIGHTS_OF_GRACE, 'night')} in want. A third will cost HP: hunt, find water, or head home."
    lines = [
        (slept.healed, f"❤️ Sleep heals 1 HP: {who(slept.healed)}."),
        (slept.hungry, f"🍂 1 Hunger, and no healing: {who(slept.hungry)}."),
        (slept.thirsty, f"🏜️ 1 Thirst, and no healing: {who(slept.thirsty)}."),
        (slept.warned, f"⚠️ {style.bold(warning)}"),
        (slept.wasted, f"🩸 {style.bold(f'{wasted}.')} Each such night is worse than the last."),
    ]
    return "\n".join(text for holds, text in lines if holds)


def _with_dice(
    result: ev.Attempted | ev.Parleyed | ev.NerveTried | ev.Dug | ev.LayDying, names: Names, style: Style
) -> tuple[str, str]:
    match result:
        case ev.Attempted(traveller, aim, ability, target, roll, passed):
            dice = f"{ability.capitalize()}, d20 under {target}: {roll}" if roll else "fated to fail"
            return _ATTEMPTS[aim][not passed].format(names[traveller]), dice
        case ev.Parleyed(_, faces, shift, answer):
            terms = " + ".join(map(str, faces)) + (f" {'+' if shift > 0 else '−'} {abs(shift)}" if shift else "")
            return _ANSWERS[answer], f"2d6: {terms} = {sum(faces) + shift}".replace("= -", "= −")
        case ev.NerveTried(foes, roll, morale, broke):
            foes = style.quote(foes, 60)
            said = f"🏳️ {style.bold(f'It is too much for {foes}!')}" if broke else f"😤 No flinching from {foes}."
            return said, f"morale, 2d6 over {morale} to break: {roll}" if roll else "the leader has fallen"
        case ev.Dug(traveller, face, needed, coin, damage):
            won = style.bold(f"{coin:,} more coin")
            lost = style.bold(f"The hoard's {coin:,} coin is buried for good,")
            cave_in = f"🪨 It caves in! {lost} and {names[traveller]} takes {damage} damage."
            return cave_in if damage else f"⛏️ {names[traveller]} digs out {won}.", f"d6, {needed} or more: {face}"
    name, dice = name_of(result.who, names, style), f"at 0 HP, any 1 is death: {', '.join(map(str, result.faces))}"
    if isinstance(result.who, str):
        return f"🪦 {name}, your hireling, is dead." if result.died else f"😮‍💨 {name} comes round.", dice
    if not result.died:
        risk = f"at 0 HP again, death is {percent(death_chance(len(result.faces)))}"
        return f"😮‍💨 {style.bold(f'{name} comes round,')} with 1 HP and one more Death Die: {risk}.", dice
    fate = f"{name} does not get up. Level {result.level}, and lost to {style.quote(result.cause, 60)}."
    return f"{fate} {_LAST_WORDS[sum(result.faces, result.who) % len(_LAST_WORDS)] * result.mourned}".strip(), dice


def _welcome(welcomed: ev.Welcomed, names: Names, style: Style) -> str:
    lines = ["🛏️ Hot food and real beds: everyone is healed and rested."]
    if welcomed.rations:
        lines.append(f"🧺 The town gives you {count(welcomed.rations, 'ration')}, so each has at least {ALMS}.")
    if welcomed.experience:
        next_level = f" {welcomed.to_go:,} more to the next level." if welcomed.to_go else ""
        lines.append(f"⭐ {style.bold(f'{welcomed.experience:,} experience each')} for the haul.{next_level}")
    return "\n".join([*lines, *level_lines(welcomed, names, style)])


def level_lines(welcomed: ev.Welcomed, names: Names, style: Style) -> list[str]:
    risen: dict[tuple[int, int], list[str]] = {}
    for seat, level in welcomed.levels.items():
        risen.setdefault((level, welcomed.gained.get(seat, 1)), []).append(names[seat])
    lines = []
    for (level, gained), who in sorted(risen.items()):
        die = fighting_die(level)
        better = f", and a d{die} to fight with" if die > fighting_die(level - gained) else ""
        cheer = style.bold(f"Level {level}: {capitalised(listed(who, 6))}!")
        lines.append(f"🎉 {cheer} {HP_A_LEVEL * gained} more HP{' each' * (len(who) > 1)}{better}.")
    return lines
