import re
from math import ceil
from types import SimpleNamespace

import pytest

from bot.cards.raid.reasons import Lesson
from bot.cards.raid.review import review_card
from bot.services.raid.reviews import FinishedRaid
from bot.storage.members import Member
from rules import RaidGame
from rules.play import Chose
from rules.raid.coach.review import Played, review
from tests.bot.night import labels
from tests.bot.raid.staging import call_off, stage


@pytest.mark.process
async def test_a_review_names_its_moments_says_why_and_is_worded_for_its_reader(night):
    await night.ana.slash("raid start", seed="s80")
    for friend in (night.bram, night.cleo):
        await friend.slash("raid join")
    for label in ("Fight", "Carry"):
        await night.ana.press(label)
        await night.bram.press(label)
    await night.cleo.press("Press on")
    await night.ana.press("Go home")
    await night.bram.press("Go home")
    answer = await night.gm.press("Review")
    assert not answer.public
    theirs, own = answer.whisper, (await night.ana.press("Review")).whisper
    found = re.search(
        r"Ana, Bram and Cleo brought (\d+) of 12 raiders home with (\d+).💰, for a score of \*\*6", theirs
    )
    assert ceil(int(found[2]) / int(found[1])) == 6
    assert re.search(
        r"💡 Going home\n.*\nThey chose \*\*Go home\*\*. \*\*Press on\*\* was better. A score of 6", theirs
    )
    assert "Go home: Ana and Bram · Press on: Cleo" in theirs
    assert "👍 The heavy regalia" in theirs
    assert "The dice were kind" in theirs
    assert not re.search(r"\byour?\b", theirs, re.IGNORECASE)
    assert "Your group chose **Go home**" in own
    assert "Try next time" in own


def reviews_of(seed, answers, raids=1):
    """The same raid's review under several raid numbers, which choose the lesson."""
    game, answers = RaidGame.start(seed), tuple(answers.split())
    for answer in answers:
        game.answer(answer)
    found, choices = review(Played(seed, answers, game.state.score)), tuple(map(Chose, answers))
    summaries = [SimpleNamespace(number=number, members=[Member(1, 7, "Ana", "Ana")]) for number in range(raids)]
    return [
        review_card(FinishedRaid(each, seed, choices, 0, (1,)), found, 7).embeds[0].description for each in summaries
    ]


@pytest.mark.soak
def test_reviews_of_like_raids_end_with_different_lessons():
    assert len({card.splitlines()[-1] for card in reviews_of("s2", "pass go_home", 4)}) == 4


@pytest.mark.soak
def test_a_review_blames_the_start_of_a_bad_fight_and_counts_those_who_fell_in_it():
    (card,) = reviews_of("39261d0f869265ce", "fight press_on fight fireball next next retreat go_home")
    assert re.search(r"encounter 2, with 12 raiders.*\nYou chose \*\*Fight\*\*. \*\*Pass\*\* was better", card)
    assert re.search(r"with 2 raiders and 0.💰, after 10 deaths there", card)
    assert "retreat" not in card.splitlines()[-1]


@pytest.mark.soak
def test_a_small_hoard_is_told_at_its_worth_and_a_good_raid_is_not_taught_what_it_did():
    answers = "fight next press_on fireball fight next press_on fight next next next carry go_home"
    cards = reviews_of("s9", answers, len(Lesson))
    assert re.search(r"found 103.💰, 70.💰 of it in a small hoard", cards[0])
    assert not any("fireball" in card.splitlines()[-1] for card in cards)


@pytest.mark.soak
def test_deaths_that_raised_the_score_are_not_called_unkind():
    answers = "fight next press_on press_on pass press_on pass press_on fight next next press_on fight press_on"
    (card,) = reviews_of("c8f2100f34f41bae", f"{answers} dive dive dive dive dive press_on fight retreat go_home")
    assert re.search(r"gave and took\n11 raiders died, .*: a weaker band, but larger shares", card)


@pytest.mark.process
async def test_a_raid_that_todays_rules_do_not_replay_says_so(night):
    await stage(night)
    await night.ana.press("Go home")
    assert "cannot be played again" in (await night.ana.press("Review")).whisper


async def test_an_abandoned_raid_has_no_review(night):
    await stage(night)
    await call_off(night.gm)
    assert "Review" not in labels(night.ana.card())


@pytest.mark.soak
def test_a_moment_gives_the_treasure_that_its_card_did_and_names_the_rest():
    (card,) = reviews_of("s19", "fight next next next next go_home")
    assert re.search(r"with 8 raiders and 0.💰 \(and 5.💰 more at home for silphium\)", card)


@pytest.mark.soak
def test_a_band_that_took_secrets_home_is_told_so_and_is_not_sent_to_find_the_myconids():
    for card in reviews_of("s3", "pass press_on pass press_on pass press_on go_home", 4):
        assert "3 secrets went unspent" in card
        assert card.endswith(Lesson.UNSPENT.value)


@pytest.mark.soak
def test_a_lesson_neither_supposes_riches_nor_gainsays_a_verdict():
    cards = reviews_of("s35", "fight next fireball fight_out go_home", len(Lesson))
    assert "**Go home**. That was the right call" in cards[0]
    unfit = {Lesson.SHARES, Lesson.STAY_OUT, Lesson.MYCONIDS, Lesson.HOARD_WORTH}
    assert not unfit & {Lesson(card.splitlines()[-1]) for card in cards}


@pytest.mark.soak
def test_the_bloodiest_fight_is_named_though_no_moment_is_from_it():
    answers = "fight next tame press_on fight next next press_on pass press_on fight next next tame ride go_home"
    (card,) = reviews_of("s7", answers)
    assert "💀 The drunken pirates\n3 raiders died at encounter 2. No choice there was a clear mistake." in card
