"""As the weeks pass, the world answers what parties did, and the town hears what it could."""

import pytest

from bot.cards import phone
from rules.travel.hexes import Hex
from rules.travel.records import Dropped, Faction, Happened, Holding, PlanStep, Proposed, Room, Rumour, Site, Stir
from rules.travel.standing import Attitude, SiteState
from rules.travel.weeks.turn import MOST_WAITING
from tests.bot.gm import edits
from tests.bot.gm.verbs import alter, export, import_, pick, query, records
from tests.bot.night import labels, menus, text
from tests.bot.own_world.verbs import EEL_MARCHES, KEY, bring
from tests.bot.referee.test_play import height
from tests.bot.travel.test_calendar import let_pass
from tests.bot.travel.test_deeds import CRYPT, come_home, from_the_board, panel, record
from tests.bot.travel.test_people import new_person
from tests.bot.travel.verbs import AWKWARD, QUIET, as_shown, board, go, known, live

pytestmark = pytest.mark.usefixtures("seeded")


@pytest.fixture
async def crypt(night, dice, ana):
    """Cleared, two hexes north of town, by a party that still stands in it."""
    await edits.configure(night.gm, run_by_gm=True)
    await go(ana, "N")
    dice.update(CRYPT)
    await go(ana, "N")
    await record(night.gm, "Hoard taken", "Cleared")
    dice.update(QUIET)
    (site,) = records(night, Site)
    return site


@pytest.fixture
async def cleared(crypt, ana, dice):
    """The party is home."""
    await come_home(ana, dice, "S", "S")
    return crypt


def now(night, record):
    return next(each for each in records(night, type(record)) if each.id == record.id)


def takeovers(night, kind=Happened):
    return [each for each in records(night, kind) if each.kind is Stir.TAKEOVER]


def world(night):
    return query(night, "SELECT id, kind, hex, parent, hidden, removed, data FROM records ORDER BY id")


async def agenda(gm):
    card = (await gm.press("News", on=(await gm.slash("town")).public[0])).last
    if "The world's turn" in labels(card):
        await gm.press("The world's turn", on=card)
    return card


async def set_mode(gm, words):
    await pick(gm, await agenda(gm), "Who decides", words)


async def turn_to(gm, words):
    """The GM's card of the waiting happening that has those words."""
    card = await agenda(gm)
    await gm.press("One by one", on=card)
    for _ in range(MOST_WAITING):
        if words in text(gm.fresh(card)):
            return card
        await gm.press("Later", on=card)
    raise AssertionError(f"nothing that waits has {words!r}")


async def test_a_takeover_waits_for_the_gm_and_can_then_be_cleared_again(night, ana, cleared):
    gm, old_rooms = night.gm, records(night, Room)
    offered = (await let_pass(gm, "3 weeks")).private[0]
    (proposed,) = takeovers(night, Proposed)
    assert proposed.text in as_shown(text(offered))
    assert now(night, cleared).state is SiteState.CLEARED
    assert "**News**" not in await board(ana)
    assert "None yet" in text(await from_the_board(ana, "News"))

    await gm.press("Accept all", on=offered)
    taken = now(night, cleared)
    assert (taken.state, taken.hoard_taken) == (SiteState.REOCCUPIED, False)
    assert taken.occupants.creature.one != cleared.occupants.creature.one
    assert proposed.text in as_shown(text(*(await gm.press("Post the board", on=offered)).public))
    assert proposed.text in as_shown(await known(ana, "5048"))
    rooms = [room for room in records(night, Room) if room.parent == cleared.id]
    assert [(room.number, room.done) for room in rooms] == [(number, False) for number in range(1, 5)]
    assert rooms[-1].coins
    assert not {room.id for room in rooms} & {room.id for room in old_rooms}

    await go(ana, "N", "N")
    assert "reoccupied" in live(ana)
    assert taken.occupants.stat_line in text(await panel(gm))
    await record(gm, "1.", "2.", "3.", "4.")
    assert now(night, cleared).state is SiteState.CLEARED


async def test_with_no_gm_it_happens_at_once_and_one_undo_takes_the_weeks_back(night, ana, cleared):
    await edits.configure(night.gm, run_by_gm=False)
    before = world(night)
    await let_pass(ana, "3 weeks")
    (news,), after = takeovers(night), world(night)
    assert news.text in as_shown(await board(ana))
    assert not records(night, Proposed)
    await ana.slash("travel undo")
    assert world(night) == before
    await let_pass(ana, "3 weeks")
    assert world(night) == after


async def test_a_gm_rewrites_the_news_and_who_moves_in_and_can_undo_it(night, ana, cleared):
    gm, words = night.gm, " ".join(AWKWARD)
    await let_pass(gm, "3 weeks")
    card, before = await turn_to(gm, "is reoccupied"), world(night)
    assert "Say what the news is" in (await gm.fill(await gm.press("Rewrite…", on=card), text=" ")).whisper
    await gm.fill(await gm.press("Rewrite…", on=card), text=words, occupants="6 mimes (HD 3, plate)")
    band = now(night, cleared).occupants
    assert (band.called, band.creature.level, band.creature.armour) == ("6 mimes", 3, "plate")
    assert words in as_shown(await board(ana))
    await gm.slash("travel undo")
    assert world(night) == before


async def test_what_is_dropped_does_not_come_back_next_week(night, cleared):
    await let_pass(night.gm, "3 weeks")
    await night.gm.press("Drop", on=await turn_to(night.gm, "is reoccupied"))
    await night.gm.press("Accept all", on=await agenda(night.gm))
    await let_pass(night.gm, "4 weeks")
    assert len(takeovers(night, Dropped)) == 1
    assert not takeovers(night, Proposed)
    assert now(night, cleared).state is SiteState.CLEARED


async def test_a_secret_takeover_is_found_only_by_going_there(night, ana, cleared):
    await let_pass(night.gm, "3 weeks")
    await night.gm.press("Accept in secret", on=await turn_to(night.gm, "is reoccupied"))
    (news,) = takeovers(night)
    heard = await board(ana) + await known(ana, "5048") + text(await from_the_board(ana, "News"))
    assert news.text not in as_shown(heard)
    assert "reoccupied" not in heard
    await go(ana, "N", "N")
    assert "reoccupied" in live(ana)
    assert news.text not in as_shown(live(ana))


async def test_news_can_be_hushed_up_and_is_hidden_with_what_it_names(night, ana, cleared):
    gm = night.gm
    await let_pass(gm, "3 weeks")
    card = await turn_to(gm, "is reoccupied")
    await gm.press("Accept", on=card)
    (news,) = takeovers(night)
    past = await agenda(gm)
    await gm.press("Past news", on=past)
    await pick(gm, past, "Hush up", "Hush")
    assert "**News**" not in await board(ana)
    assert "reoccupied" not in await known(ana, "5048")
    assert "Nothing has been undone yet" in (await gm.slash("travel undo")).whisper
    await pick(gm, past, "Hush up", "Tell")
    assert news.text in as_shown(await board(ana))
    await alter(gm, "5048", "Hide", cleared.name[:12])
    assert cleared.name[4:] not in await board(ana) + text(await from_the_board(ana, "News"))


async def test_it_spares_a_partys_hex_and_keeps_its_deeds_from_the_town(night, ana, crypt, second_channel):
    gm = night.gm.at(second_channel)
    await set_mode(gm, "Let it all happen")
    await let_pass(gm, "20 weeks")
    assert now(night, crypt).state is SiteState.CLEARED
    await go(ana, "S")
    await let_pass(gm, "52 weeks")
    (news,) = takeovers(night)
    assert not news.heard
    assert crypt.name[4:] not in await board(night.bram.at(second_channel))


async def test_a_proposal_waits_while_a_party_is_there_and_lapses_if_play_overtakes_it(night, ana, cleared):
    gm = night.gm
    await let_pass(gm, "3 weeks")
    card = await turn_to(gm, "is reoccupied")
    await go(ana, "N", "N")
    assert "A party is at 5048" in (await gm.press("Accept", on=card)).whisper
    await alter(gm, "5048", "Hide", cleared.name[:12])
    assert "no longer waiting" in (await gm.press("Accept", on=card)).whisper
    assert now(night, cleared).state is SiteState.CLEARED


async def test_accept_all_takes_only_what_the_gm_has_read(night, cleared):
    offered = (await let_pass(night.gm, "1 week")).private[0]
    await let_pass(night.gm, "2 weeks")
    assert "nothing was accepted" in (await night.gm.press("Accept all", on=offered)).whisper
    assert not records(night, Happened)


async def test_the_gms_panel_leads_to_what_the_world_has_proposed(night, cleared):
    gm = night.gm
    assert "Nothing waits" in (await gm.slash("gm panel")).whisper
    await let_pass(gm, "3 weeks")
    panel = (await gm.slash("gm panel")).last
    assert f"has {len(records(night, Proposed))} happenings for you to settle" in text(panel)
    await gm.press("The world's turn", on=panel)
    await gm.press("Accept all", on=panel)
    assert "Nothing waits" in (await gm.slash("gm panel")).whisper


async def test_what_a_gm_wrote_is_spared_until_they_allow_it_and_their_words_stay(night, cleared):
    gm = night.gm
    card = (await gm.slash("gm hex", hex="5048")).last
    await gm.press("Sites", on=card)
    await pick(gm, card, "Edit a site", cleared.name[:12])
    form = await gm.press("Rewrite", on=card)
    await gm.fill(form, name=cleared.name, sight="My own crypt", secret="My own secret")
    await set_mode(gm, "Let it all happen")
    await let_pass(gm, "20 weeks")
    assert not [each for each in records(night, Happened) if cleared.id in each.about]
    await gm.press("Let it change what I wrote", on=await agenda(gm))
    await let_pass(gm, "1 week")
    site = now(night, cleared)
    assert (site.state, site.sight, site.secret) == (SiteState.REOCCUPIED, "My own crypt", "My own secret")


async def test_a_gm_who_never_looks_has_a_short_list_and_one_who_stops_it_has_none(night, cleared):
    await set_mode(night.gm, "Stop")
    await let_pass(night.gm, "10 weeks")
    assert not records(night, Proposed)
    await set_mode(night.gm, "Ask me")
    await let_pass(night.gm, "365 days")
    assert 0 < len(records(night, Proposed)) <= MOST_WAITING


async def test_players_cannot_press_a_gms_buttons(night, ana, cleared):
    await let_pass(night.gm, "3 weeks")
    (proposed,), notices, before = takeovers(night, Proposed), (await ana.slash("town")).last, world(night)
    for id in ("world-agenda", f"world-open/{proposed.id}", f"world-accept/{proposed.id}", "world-own/0"):
        answer = await ana.press_id(id, on=notices)
        assert "GM" in answer.whisper
        assert proposed.text not in as_shown(answer.text)
    assert world(night) == before


@pytest.fixture
async def cult(night, ana):
    """The GM's card of a faction of their own."""
    gm = night.gm
    card = (await gm.slash("gm people")).last
    await gm.fill(await gm.press("New faction", on=card), name="The Ash Cult", want="fire", seat="", hex="", secret="")
    await set_mode(gm, "Stop")
    return card


async def plan(gm, card, steps):
    return await gm.fill(await gm.press("Plan…", on=card), plan=steps)


async def test_a_plans_steps_come_due_on_their_days(night, ana, cult):
    gm = night.gm
    steps = """in 3 days: They gather ash [secret]
        day 10: They burn the *mill* [5046, hostile]
        in 2 weeks: They march [takes 5046]"""
    await plan(gm, cult, steps)
    assert "Day 10:* They burn the" in text(gm.fresh(cult))
    assert "(5046, hostile)" in text(gm.fresh(cult))
    assert not (await let_pass(gm, "2 days")).private
    await gm.press("Accept all", on=(await let_pass(gm, "1 day")).private[0])
    assert "ash" not in (await board(ana) + text(await from_the_board(ana, "People"))).casefold()

    (agenda,) = (await let_pass(gm, "6 days")).private
    assert "(your plan)" in text(agenda)
    await gm.press("Accept all", on=agenda)
    (faction,) = records(night, Faction)
    assert faction.attitude is Attitude.HOSTILE
    assert as_shown(await board(ana)).count("5046 They burn the *mill*") == 1
    assert [rumour.hex for rumour in records(night, Rumour)] == [Hex(50, 46)]
    told = await known(ana, "Ash Cult")
    assert "burn" in told
    assert "gather" not in told
    assert "march" not in told

    (box,) = (await gm.press("Plan…", on=cult)).result.modal["components"]
    assert box["component"]["value"] == "day 15: They march [takes 5046]"
    await set_mode(gm, "Let it all happen")
    await let_pass(gm, "5 days")
    assert [each.parent for each in records(night, Holding)] == [faction.id]
    assert not records(night, PlanStep)


async def test_a_step_gives_away_no_other_change_of_the_gms(night, ana, cult):
    gm = night.gm
    await gm.press("Tell the town", on=cult)
    await pick(gm, cult, "Attitude", "hostile")
    await plan(gm, cult, "in 1 day: They send flowers")
    await gm.press("Accept all", on=(await let_pass(gm, "1 day")).private[0])
    told = await known(ana, "Ash Cult")
    assert "flowers" in told
    assert "Neutral" in told


@pytest.mark.parametrize("mode", ["Stop", "Let it all happen"])
async def test_a_step_whose_boss_has_died_since_takes_a_word_of_its_own(night, ana, cult, mode):
    gm = night.gm
    await set_mode(gm, mode)
    boss = await new_person(gm)
    await gm.choose(str(records(night, Faction)[0].id), on=boss, menu=1)
    await gm.press("Make Boss", on=boss)
    await plan(gm, cult, "day 2: Meg leads them out\nday 3: They march")
    await gm.press("Dead", on=boss)
    other = (await gm.slash("gm people")).last
    await gm.fill(await gm.press("New faction", on=other), name="The Reeves", want="", seat="", hex="", secret="")
    await plan(gm, other, "day 2: The Reeves meet")
    (offered,) = (await let_pass(gm, "3 days")).private
    assert text(offered).count("Its Boss, **Old Meg**, has died") == 2
    if mode == "Stop":
        await gm.press("Accept all", on=offered)
    assert [each.text for each in records(night, Happened)] == ["The Reeves meet"]
    assert "Accept all" not in labels(gm.fresh(offered))
    card = await turn_to(gm, "They march")
    assert "has died since" in text(gm.fresh(card))
    await gm.press("Accept", on=card)
    await plan(gm, cult, "day 2: They mourn")
    await gm.press("Accept all", on=await agenda(gm))
    assert [each.text for each in records(night, Happened)] == ["The Reeves meet", "They march", "They mourn"]


async def test_undoing_accept_all_names_each_happening(night, cult):
    gm = night.gm
    await plan(gm, cult, "day 2: They gather\nday 3: They burn the mill [5046]\nday 4: They plot [secret]")
    await gm.press("Accept all", on=(await let_pass(gm, "3 days")).private[0])
    undone = (await gm.slash("travel undo")).last
    steps = ("They gather", "They burn the mill", "They plot")
    assert sorted(text(undone).splitlines()[1:]) == sorted(f"> Now waiting again: {each}" for each in steps)
    redone = (await gm.press("Redo", on=undone)).whisper or text(gm.fresh(undone))
    assert all(f"Now news again: {each}" in redone for each in steps)


async def test_news_goes_by_its_days_and_a_gms_card_locks_what_is_secret(night, ana, cult):
    gm = night.gm
    await plan(gm, cult, "day 2: They gather\nday 3: They march\nday 4: They wake the dragon [secret]")
    await let_pass(gm, "3 days")
    for words in ("They march", "dragon", "They gather"):
        await gm.press("Accept", on=await turn_to(gm, words))
    for read in (text(await from_the_board(ana, "News")), await board(ana), await known(ana, "Ash Cult")):
        assert read.index("They march") < read.index("They gather")
    told, kept = (each.description for each in (await gm.slash("gm people", name="Ash Cult")).last.embeds)
    assert ("They march" in told, "dragon" in told) == (True, False)
    assert "🔒 *Day 4:* They wake the dragon" in kept


async def test_a_gm_is_told_why_weeks_brought_nothing_and_can_let_the_world_use_their_key(night, ana):
    gm = night.gm
    await bring(gm, EEL_MARCHES)
    await bring(gm, KEY, "key.csv")
    await edits.configure(gm, run_by_gm=True)
    for _ in range(3):
        (offered,) = (await let_pass(gm, "4 weeks")).private
        if "Accept all" not in labels(offered):
            break
        await gm.press("Accept all", on=offered)
    assert "found nothing of its own to do" in text(offered)
    assert "Let it change what I wrote" in labels(offered)


async def test_a_bad_plan_changes_nothing_and_a_hidden_factions_plan_waits(night, cult):
    gm = night.gm
    await plan(gm, cult, "in 1 day: They gather")
    before = world(night)
    assert "Step 2 needs a time" in (await plan(gm, cult, "day 9: They rest\nThey rise")).whisper
    assert world(night) == before
    await gm.press("Hide", on=cult)
    assert not (await let_pass(gm, "1 week")).private
    await gm.press("Unhide", on=cult)
    assert "They gather" in (await gm.slash("town")).whisper


async def test_an_export_carries_the_news_what_waits_and_the_plans(night, ana, cleared):
    gm = night.gm
    card = (await gm.slash("gm people")).last
    await gm.fill(await gm.press("New faction", on=card), name="The Ash Cult", want="", seat="", hex="", secret="")
    await plan(gm, card, "in 9 weeks: They rise")
    await gm.press("Accept all", on=(await let_pass(gm, "1 week")).private[0])
    await let_pass(gm, "2 weeks")
    kept = [records(night, kind) for kind in (Happened, Proposed, PlanStep)]
    assert all(kept)
    await import_(gm, await export(night))
    assert [records(night, kind) for kind in (Happened, Proposed, PlanStep)] == kept
    await gm.press("Accept all", on=await agenda(gm))
    assert now(night, cleared).state is SiteState.REOCCUPIED


async def test_a_rumoured_lair_is_there_and_one_that_nobody_seeks_is_gone_in_time(night, ana, cleared):
    await set_mode(night.gm, "Let it all happen")
    await let_pass(night.gm, "6 weeks")
    sought, ignored, *_ = [each for each in records(night, Rumour) if each.until]
    await ana.slash("travel to", destination=str(sought.hex), stop_for="nothing")
    (lair,) = records(night, Site, sought.hex.number)
    assert lair.name in await known(ana, str(sought.hex))
    await ana.slash("travel to", destination="home", stop_for="nothing")
    await let_pass(night.gm, "13 weeks")
    left = {each.id for kind in (Site, Rumour) for each in records(night, kind)}
    assert lair.id in left
    assert not left & {ignored.id, ignored.target}


async def test_a_crowded_board_fits_a_phone_and_has_some_of_everything(night, ana, cleared):
    gm, long = night.gm, "Something very long indeed is said to be there. " * 6
    await gm.press("Accept all", on=(await let_pass(gm, "3 weeks")).private[0])
    for number, day in enumerate(("monday", "tuesday", "wednesday", "saturday", "sunday")):
        await gm.slash("gm rumour", hex=f"504{number}", text=long)
        await gm.slash("expedition", when=f"{day} 8pm", zone="london", goal=long[:90])
    notices = (await ana.slash("town")).last
    lines = notices.embeds[0].description.splitlines()
    assert height(notices) <= phone.SCREEN
    headings = [line.split("**")[1] for line in lines if line.startswith("**")]
    assert headings == ["Game nights", "News", "Rumours", "Unfinished", "Latest reports"]
    assert "All rumours" in labels(notices)
    assert len(menus(notices)[-1].options) == 5


async def test_a_lair_that_a_gm_only_had_rolled_is_not_spared(night, ana, dice):
    await edits.configure(night.gm, run_by_gm=True)
    dice.update(CRYPT)
    await edits.add(night.gm, "feature", hex="5048")
    dice.update(QUIET)
    await go(ana, "N", "N")
    await record(night.gm, "Hoard taken", "Cleared")
    await come_home(ana, dice, "S", "S")
    (site,) = records(night, Site)
    await set_mode(night.gm, "Let it all happen")
    await let_pass(night.gm, "3 weeks")
    assert now(night, site).state is SiteState.REOCCUPIED
