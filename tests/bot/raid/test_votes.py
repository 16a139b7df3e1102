import pytest

from bot.services.votes import Vote, Voter
from rules.play import Question
from rules.raid.questions import options_of
from tests.bot.hosting.rigging import sql
from tests.bot.night import labels, text
from tests.bot.raid.staging import stage, stored


def card(night):
    return text(night.ana.card())


async def test_a_majority_closes_the_vote_at_once(night):
    await stage(night, night.bram, night.cleo)
    revision = (await stored(night)).buttons_version
    await night.ana.press("Go home")
    assert "**Go home:** Ana" in card(night)
    assert "Waiting for Bram and Cleo" in card(night)
    assert (await stored(night)).buttons_version == revision
    await night.cleo.press("Go home")
    assert "Raid over" in card(night)
    assert "Go home: Ana and Cleo" in text(*night.ana.sees)


async def test_when_all_have_voted_a_tie_goes_home_and_says_so(night):
    await stage(night, night.bram)
    await night.ana.press("Press on")
    await night.bram.press("Go home")
    assert "a tie, which goes to Go home" in text(*night.ana.sees)
    assert "Raid over" in card(night)


@pytest.mark.parametrize(
    ("kind", "options", "tied", "winner"),
    [
        ("fight", ("fight", "pass", "fireball"), ["fireball", "fight"], "fight"),
        ("fight", ("fight", "pass", "fireball"), ["fight", "pass"], "pass"),
        ("round", ("next", "fight_out", "retreat"), ["next", "retreat"], "retreat"),
        ("pool", ("dive", "leave"), ["dive", "leave"], "leave"),
        ("toll", ("pay", "refuse"), ["refuse", "pay"], "pay"),
        ("covey", ("trade", "duel", "pass"), ["duel", "pass"], "pass"),
        ("covey", ("trade", "duel", "pass"), ["duel", "trade"], "trade"),
        ("silphium", ("drink", "fall"), ["fall", "drink"], "drink"),
        ("tamed", ("ride", "sell"), ["sell", "ride"], "ride"),
    ],
)
def test_where_a_tie_goes(kind, options, tied, winner):
    assert Vote(options_of(Question(kind, options)), (), None).tie_break(tied) == winner


async def test_the_same_ballot_again_keeps_it_and_another_changes_it(night):
    await stage(night, night.bram, night.cleo)
    await night.ana.press("Go home")
    await night.ana.press("Go home")
    assert "**Go home:** Ana" in card(night)
    await night.ana.press("Press on")
    assert "**Press on:** Ana" in card(night)
    assert "**Go home:** Ana" not in card(night)


async def test_an_outsiders_press_is_no_ballot_but_offers_join(night):
    await stage(night, night.bram)
    before = await stored(night)
    answer = await night.cleo.press("Go home")
    assert labels(answer.private[0]) == ["Join"]
    assert await stored(night) == before


async def test_the_deadline_runs_from_the_first_ballot(night):
    await stage(night, night.bram, night.cleo, night.gm, vote_seconds=20)
    await night.wait(100)
    await night.ana.press("Go home")
    await night.wait(15)
    await night.bram.press("Go home")
    await night.wait(4)
    assert "Waiting for Cleo and Gwen" in card(night)
    await night.wait(2)
    assert "Raid over" in card(night)
    assert "time ran out" in text(*night.ana.sees)


async def test_ballots_and_the_deadline_outlive_a_restart(night):
    await stage(night, night.bram, night.cleo, vote_seconds=45)
    await night.ana.press("Go home")
    await night.restart()
    await night.wait(43)
    assert "**Go home:** Ana" in card(night)
    await night.wait(3)
    assert "Raid over" in card(night)


async def into_the_fight(night):
    await stage(night, night.bram, night.cleo)
    for label in ("Press on", "Fight"):
        await night.ana.press(label)
        await night.bram.press(label)
    assert "Round 1" in card(night)


async def test_any_member_plays_the_next_round_unasked(night):
    await into_the_fight(night)
    await night.cleo.press("Next round")
    assert "Round 2" in card(night)


async def test_but_not_while_a_vote_is_open(night):
    await into_the_fight(night)
    await night.ana.press("Retreat")
    await night.cleo.press("Next round")
    assert "Round 2" not in card(night)
    assert "**Next round:** Cleo" in card(night)


async def test_two_votes_sat_out_make_a_member_away_until_the_next_press(night):
    await stage(night, night.bram, vote_seconds=10)
    for label in ("Press on", "Fight"):
        assert "away" not in card(night)
        await night.ana.press(label)
        await night.wait(11)
    assert "Bram (away)" in card(night)
    await night.ana.press("Retreat")
    assert "Press on, or go home?" in card(night)
    await night.bram.press("Go home")
    assert "away" not in card(night)
    assert "Waiting for Ana" in card(night)


async def test_leaving_can_decide_a_vote(night):
    await stage(night, night.bram)
    await night.ana.press("Go home")
    await night.bram.slash("raid leave")
    assert "Raid over" in card(night)


async def test_a_vote_whose_only_voter_left_has_no_deadline(night):
    await stage(night, night.bram, night.cleo, vote_seconds=10)
    await night.ana.press("Go home")
    await night.ana.slash("raid leave")
    await night.wait(11)
    assert "Closes" not in card(night)
    assert (await stored(night)).status == "live"


async def test_asking_to_abandon_does_not_sweep_away_an_open_vote(night):
    await stage(night, night.bram, night.cleo)
    await night.ana.press("Go home")
    assert "Another vote is open" in (await night.cleo.slash("raid abandon")).whisper
    await night.bram.press("Go home")
    assert "Came home" in text(night.ana.card())


async def test_ballots_do_not_carry_over_to_a_question_that_a_corrected_rule_brings_back(night):
    await stage(night, night.bram)
    for label in ("Press on", "Fight"):
        await night.ana.press(label)
        await night.bram.press(label)
    await night.ana.press("Fireball")
    sql(night.settings.database, "UPDATE games SET save = json_set(save, '$.tape.digests[#-1]', 'other')")
    await night.bram.slash("raid leave")
    assert "A rule has been corrected" in text(*night.ana.sees)
    assert "Fireball" in labels(night.ana.card())


@pytest.mark.parametrize(
    ("ballots", "winner"),
    [
        ("retreat next fight_out", "next"),
        ("retreat retreat next fight_out fight_out", "next"),
        ("retreat retreat next fight_out", "retreat"),
        ("next fight_out fight_out", "fight_out"),
        ("retreat fight_out", "retreat"),
    ],
)
def test_two_ways_to_fight_on_do_not_split_a_vote(ballots, winner):
    voters = tuple(Voter(seat, seat, "", ballot, away=False) for seat, ballot in enumerate(ballots.split()))
    assert Vote(options_of(Question("round", ("next", "fight_out", "retreat"))), voters, 0).result().option == winner


async def at_the_swans(night, *friends):
    """Swans and zealots are unlike foes, and this band outnumbers them, so it may gang up."""
    await night.ana.slash("raid start", seed="s13")
    for friend in friends:
        await friend.slash("raid join")


async def test_gang_up_during_a_vote_is_no_ballot(night):
    await at_the_swans(night, night.bram)
    await night.ana.press("Fight")
    before = night.ana.card()
    await night.bram.press("Gang up")
    assert "Round 1" not in card(night)
    assert "**Fight:** Ana\n⏳ Waiting for Bram" in card(night)
    assert "Spread out" in labels(night.ana.card())
    await night.bram.press_old(before, "Fight")
    assert "Round 1" in card(night)
    assert '"focus"' in (await stored(night)).save


async def test_a_switch_keeps_the_ballot_of_its_presser_and_the_deadline(night):
    await stage(night, night.bram, secrets=3, quiet=True, vote_seconds=20)
    await night.ana.press("Go home")
    await night.wait(15)
    await night.ana.press("Ask before every roll")
    assert "**Go home:** Ana" in card(night)
    await night.wait(6)
    assert "Raid over" in card(night)


async def test_the_card_says_truly_where_a_tie_goes(night):
    await stage(night, night.bram, night.cleo, night.gm, night.player("Dov"), vote_seconds=10)
    assert "a tie goes to Go home" in card(night)
    await night.ana.press("Press on")
    await night.wait(11)
    assert "tie goes to Pass" not in card(night)
    assert "Pass wins a tie that it is in, or else the earlier button" in card(night)
    await night.ana.press("Fireball")
    await night.bram.press("Fight")
    assert "as it stands, the tie goes to Fight" in card(night)
    await night.cleo.press("Pass")
    assert "as it stands, the tie goes to Pass" in card(night)
    await night.gm.press("Fight")
    assert "tie goes to" not in card(night)


async def test_only_a_group_is_told_that_abandoning_takes_a_majority(night):
    await stage(night)
    assert "majority" not in (await night.ana.slash("raid abandon")).text
    await night.bram.slash("raid join")
    assert "Abandon takes a majority" in card(night)


async def test_one_member_may_ask_to_spend_secrets_but_it_takes_a_vote_to_spend_or_refuse(night):
    await stage(night, night.bram, night.cleo, secrets=3, foretold=0)
    assert "Anyone may press Spend secrets, which leaves this choice open" in card(night)
    await night.cleo.press("Spend secrets")
    assert "Cleo asked for this vote" in card(night)
    await night.ana.press("Spend none")
    assert "**Spend none:** Ana" in card(night)
    await night.bram.press("Spend none")
    assert "Press on, or go home?" in card(night)
