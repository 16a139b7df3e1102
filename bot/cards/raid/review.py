"""The private answer to the Review button: a raid's telling moments, its luck, and one thing to try next time."""

from bot.cards.card import Card, Tone, embed
from bot.cards.raid import words
from bot.cards.raid.figures import HEAVY_LOSS, how_often, is_wiped_out, more_at_home
from bot.cards.raid.lessons import lesson_for, reason_for
from bot.cards.raid.stakes import stake_name
from bot.cards.raid.story import ballots, player_names
from bot.cards.text import count, listed, sentence, small
from bot.services.raid.reviews import FinishedRaid
from rules.raid.coach.counsel import FIGHTS
from rules.raid.coach.luck import Fortune, RaidLuck, Stroke
from rules.raid.coach.review import Moment, Review
from rules.raid.foes import DEMON_ROW, DRAGON_ROW
from rules.raid.names import encounter_name
from rules.raid.questions import Ask
from rules.raid.state import Fate

SMALL_HOARD = 150
_SUBJECTS: dict[str, str] = {
    Ask.BARBARIAN: "The barbarian prince",
    Ask.POOL: "The gem in the pool",
    Ask.REGALIA: "The heavy regalia",
    Ask.BLADDER: "The gall bladder",
    Ask.FORETOLD: "What the gall bladder foretold",
    Ask.HERD: "The hippogriffs",
    Ask.TAMED: "The hippogriffs",
}
_FORTUNES = {
    Fortune.KIND: "🍀 The dice were kind",
    Fortune.CRUEL: "🌧️ The dice were unkind",
    Fortune.MIXED: "🎲 The dice gave and took",
    Fortune.ORDINARY: "🎲 The dice were ordinary",
}


def review_card(raid: FinishedRaid, review: Review, reader: int) -> Card:
    """It speaks to a reader who played the raid, and of the players to one who did not."""
    players = player_names(raid.game.members)
    names = listed([players[seat] for seat in raid.seats], 4)
    is_theirs = any(member.user == reader and member.seat in raid.seats for member in raid.game.members)
    who = names if not is_theirs else "You" if len(raid.seats) == 1 else "Your group"
    lines = [_ending(who, review)]
    for moment in review.moments:
        lines += _moment(who if is_theirs or len(raid.seats) == 1 else "They", moment)
        if (chose := raid.choices[moment.answer]).voted:
            lines.append(small(ballots(chose, players)))
    if not review.moments:
        lines.append("No choice made a clear difference.")
    lines += _heaviest_loss(review)
    lines += [f"### {_fortune(review.luck)}", " ".join(_luck(review.luck))]
    lines += ["### 🎯 Try next time" if is_theirs else "### 🎯 For their next raid", lesson_for(raid, review).value]
    return Card([embed("🎓 The coach's review", lines, Tone.CHOICE)])


def _ending(who: str, review: Review) -> str:
    luck, secrets = review.luck, review.secrets_taken_home
    ended, survivors = luck.ended, len(luck.ended.survivors)
    if ended.fate is not Fate.HOME:
        return f"{who} lost the whole band at encounter {ended.encounters}, for a score of **0**."
    band = f"{survivors} of {survivors + luck.deaths.actual}" if luck.deaths.actual else f"all {survivors}"
    toll = f" Another {words.treasure(luck.paid)} went to the dragon." if luck.paid else ""
    unspent = f" {count(secrets, 'secret')} went unspent, and scored nothing." if secrets else ""
    return (
        f"{who} brought {band} raiders home with {words.treasure(sum(ended.takings.values()))},"
        f" for a score of **{ended.score}**.{toll}{unspent}"
    )


def _moment(who: str, moment: Moment) -> list[str]:
    raid = moment.counsel.raid
    chosen, rival = (words.choice_name(raid, option) for option in (moment.chosen, moment.rival))
    verdict = "That was the right call." if moment.was_good else f"**{rival}** was better."
    away = f" ({2 * len(raid.regalia)} more away)" if raid.regalia else ""
    more = f" (and {more_at_home(raid)})" if more_at_home(raid) else ""
    held = f"{count(len(raid.band), 'raider')}{away} and {words.treasure(raid.treasure)}{more}"
    when = "After" if moment.counsel.question.kind == Ask.ONWARD else "At"
    held += f", after {count(moment.fallen, 'death')} there" if moment.fallen else ""
    return [
        f"### {'👍' if moment.was_good else '💡'} {_subject(moment)}",
        small(f"{when} encounter {raid.encounters}, with {held}"),
        f"{who} chose **{chosen}**. {verdict} {reason_for(moment).sentence}",
    ]


def _subject(moment: Moment) -> str:
    raid, question = moment.counsel.raid, moment.counsel.question
    match question.kind:
        case Ask.ONWARD:
            return "Going home" if moment.chosen == "go_home" else "Pressing on"
        case Ask.ROLL | Ask.SECRETS:
            return f"Secrets on {stake_name(raid, question.about)}"
        case Ask.SILPHIUM:
            return f"Silphium for {question.about}"
        case Ask.PICK:
            return "Whom to send"
    return _SUBJECTS.get(question.kind) or f"The {encounter_name(raid.row).lower()}"


def _heaviest_loss(review: Review) -> list[str]:
    """Players remember their bloodiest encounter, so it gets a word even if none of the moments is from it."""
    loss = review.heaviest_loss
    told = {each.counsel.raid.encounters for each in review.moments if each.counsel.question.kind in FIGHTS}
    if loss is None or loss.dead < HEAVY_LOSS or loss.encounter in told:
        return []
    verdict = "A choice there could have been better." if loss.had_a_mistake else "No choice there was a clear mistake."
    forced = " That fight could not be passed." if loss.was_forced else ""
    return [
        f"### 💀 The {encounter_name(loss.row).lower()}",
        f"{count(loss.dead, 'raider')} died at encounter {loss.encounter}.{forced} {verdict}",
    ]


def _fortune(luck: RaidLuck) -> str:
    is_their_doing = luck.ended.fate is not Fate.HOME and luck.fortune is not Fortune.CRUEL
    return "🎲 The dice were not to blame" if is_their_doing else _FORTUNES[luck.fortune]


def _luck(luck: RaidLuck) -> list[str]:
    """What went one way, and then what went the other."""
    if luck.ended.fate is not Fate.HOME:
        return _how_they_fell(luck)
    strokes = _strokes(luck)
    good, bad = ([text for sign, text in strokes if sign == wanted] for wanted in (1, -1))
    first, second = (bad, good) if luck.fortune is Fortune.CRUEL else (good, bad)
    if second:
        second[0] = f"but {second[0]}"
    usual = "The treasure and the deaths were close to what the same choices usually bring."
    return [*map(sentence, first + second), *_toll(luck.deaths)] or [usual]


def _toll(deaths: Stroke) -> list[str]:
    if not deaths.luck:
        return []
    died = count(deaths.actual, "raider") if deaths.actual else "Nobody"
    effect = "a stronger band, but smaller shares" if deaths.luck > 0 else "a weaker band, but larger shares"
    return [f"{died} died, where the same fights usually kill {deaths.usual or 'nobody'}: {effect}."]


def _strokes(luck: RaidLuck) -> list[tuple[int, str]]:
    """Each thing that the dice decided, with 1 if it was lucky and -1 if it was unlucky."""
    treasure, demons = luck.treasure, luck.demons
    found = f"{'only ' if treasure.luck < 0 else ''}{words.treasure(treasure.actual)}" if treasure.actual else "nothing"
    if hoards := luck.hoards:
        small_one = "a small hoard" if hoards[0] < SMALL_HOARD else "a hoard"
        found += f", {words.treasure(sum(hoards))} of it in {small_one if len(hoards) == 1 else 'hoards'}"
    usually_found = words.treasure(treasure.usual) if treasure.usual else "nothing"
    met = count(demons.actual, "demon") if demons.actual else "no demon"
    met += f" in {count(luck.ended.encounters, 'encounter')}"
    return [
        (luck.beat_the_odds, f"a band that takes these risks {is_wiped_out(luck.peril)}, and this one got home"),
        (treasure.luck, f"the band found {found}, where the same choices usually find {usually_found}"),
        (demons.luck, f"the band met {met}, where usually 1 encounter in 20 brings one"),
    ]


def _how_they_fell(luck: RaidLuck) -> list[str]:
    if luck.fortune is not Fortune.CRUEL:
        return [f"A band that takes the same risks {is_wiped_out(luck.peril)}."]
    sentences = [f"Over a whole raid, a band that takes the same risks survives {how_often(1 - luck.peril)}."]
    if luck.last_foe in (DRAGON_ROW, DEMON_ROW):
        foe = encounter_name(luck.last_foe).lower()
        sentences.append(f"This one met a {foe}, which comes 1 encounter in 20, and the fight went badly.")
    return sentences
