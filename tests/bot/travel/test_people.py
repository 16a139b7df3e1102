"""What a GM writes of people and factions stays text, stays theirs until it is told, and fits its card."""

from bot.cards import phone
from rules.travel.records import Encounter, Faction
from rules.travel.standing import Attitude
from tests.bot.gm import edits
from tests.bot.gm.verbs import Draft, records
from tests.bot.night import labels, text
from tests.bot.referee.test_play import height
from tests.bot.travel.test_deeds import CRYPT, come_home, from_the_board, panel, record
from tests.bot.travel.verbs import go, known, live

BLANK = {"name": "Old Meg", "text": "A bent old woman", "stats": "", "want": "", "secret": ""}


async def new_person(gm, **boxes):
    """Returns their card."""
    card = (await gm.slash("gm people")).last
    await gm.fill(await gm.press("New person", on=card), **BLANK | boxes)
    return card


async def test_a_stat_line_is_shown_as_it_was_typed(night):
    card = await new_person(night.gm, stats="HD 3**, [AC](https://example.org) <@1>")
    assert r"HD 3\*\*, \[AC\](https\://example.org) \<\@1\>" in text(night.gm.fresh(card))


async def test_the_longest_person_fits_a_gms_card(night):
    gm = night.gm
    card = await new_person(gm, text="*" * 1000, stats="*" * 600, want="*" * 300, secret="*" * 1000)
    await gm.fill(await gm.press("Lair", on=card), hex="5555", seat="*" * 300)
    await gm.press("Hide", on=card)
    assert "Lair:" in text(gm.fresh(card))
    assert "**Hidden:**" in text(gm.fresh(card))


async def test_the_longest_people_can_be_met_in_a_draft(night, ana, dice):
    for name in ("Old Meg", "Young Meg"):
        await new_person(night.gm, name=name, text="x" * 1000)
    await go(ana, "N")
    await night.gm.slash("gm screen")
    dice |= {"encounter-kind": 1, "recurring-characters": 2}
    assert "Young Meg" in (await Draft.called(night.gm, "encounter")).text


async def test_telling_the_town_of_someone_leaves_a_hidden_meeting_hidden(night, ana):
    gm = night.gm
    card = await new_person(gm)
    await go(ana, "N")
    await gm.press("Put before the party", on=card)
    (met,) = records(night, Encounter)
    await gm.choose(str(met.id), on=(await gm.slash("gm hex", hex="5049")).last, menu=1)
    assert "Old Meg" not in (await ana.slash("travel journal")).whisper
    await gm.press("Tell the town", on=(await gm.slash("gm people", name="meg")).last)
    assert "Old Meg" not in (await ana.slash("travel journal")).whisper


async def test_a_persons_card_calls_their_faction_what_its_reader_does(night, ana):
    gm, boxes = night.gm, {"want": "", "seat": "", "hex": "", "secret": ""}
    faction_card = (await gm.slash("gm people")).last
    await gm.fill(await gm.press("New faction", on=faction_card), name="the Red Hand", **boxes)
    card = await new_person(gm)
    await gm.choose(str(records(night, Faction)[0].id), on=card, menu=1)
    for each in (faction_card, card):
        await gm.press("Tell the town", on=each)
    await gm.fill(await gm.press("Edit", on=faction_card), name="the Open Hand", **boxes)
    assert "Of **the Open Hand**" in (await gm.slash("gm people", name="meg")).whisper
    assert "Of **the Red Hand**" in await known(ana, "meg")


async def test_a_gms_boss_is_a_secret_until_told_and_their_faction_avenges_them_by_name(night, ana):
    gm = night.gm
    await edits.configure(gm, run_by_gm=True)
    listing = (await gm.slash("gm people")).last
    await gm.fill(await gm.press("New faction", on=listing), name="the Red Hand", want="", seat="", hex="", secret="")
    card = await new_person(gm)
    await gm.choose(str(records(night, Faction)[0].id), on=card, menu=1)
    await gm.press("Tell the town", on=card)
    for label in ("Make Boss", "Not a Boss", "Make Boss"):
        await gm.press(label, on=card)
    assert "🔒 **Boss of the Red Hand.**" in text(gm.fresh(card))
    assert "Boss of the Red Hand" in (await gm.slash("gm people")).whisper
    told = await known(ana, "meg")
    assert ("Old Meg" in told, "Boss" in told) == (True, False)

    await gm.press("Tell the town", on=listing)
    await gm.press("Tell the town", on=card)
    await go(ana, "N")
    await gm.press("Put before the party", on=card)
    assert "Boss of **the Red Hand**" in live(ana)
    assert "Boss of **the Red Hand**" in await known(ana, "meg")
    assert "Their faction turns hostile" in text(await panel(gm))
    await record(gm, "Slain")
    faction = await known(ana, "red hand")
    assert "Hostile" in faction
    assert "Ana slew their Boss, **Old Meg**, at 5049." in faction

    await gm.press("Hide", on=(await gm.slash("gm people", name="meg")).last)
    assert "Ana slew some of them" in await known(ana, "red hand")


async def test_meeting_and_slaying_a_gms_boss_tells_nothing_of_their_faction_or_rank(night, ana, dice):
    gm = night.gm
    await edits.configure(gm, run_by_gm=True)
    listing = (await gm.slash("gm people")).last
    await gm.fill(await gm.press("New faction", on=listing), name="the Red Hand", want="", seat="", hex="", secret="")
    card = await new_person(gm, secret="She keeps the key")
    await gm.choose(str(records(night, Faction)[0].id), on=card, menu=1)
    await gm.press("Make Boss", on=card)
    await gm.press("Tell the town", on=card)
    assert "on the faction's card, and then here" in text(gm.fresh(card))
    await gm.fill(await gm.press("Lair", on=card), hex="5049", seat="a hut")
    await go(ana, "N")
    await gm.press("Meet Old Meg", on=await panel(gm))
    assert "Old Meg" in live(ana)
    assert "Meet Old Meg" not in labels(await panel(gm))

    await record(gm, "Slain")
    assert records(night, Faction)[0].attitude is Attitude.HOSTILE
    details = text(await panel(gm))
    assert "💀 **Old Meg**, a Boss: dead\n*Secret:* She keeps the key" in details
    assert not any(word in details for word in ("Stats:", "Lair:"))
    await come_home(ana, dice, "S")
    await ana.slash("travel journal")
    await from_the_board(ana, "People")
    read = text(*ana.sees) + await known(ana, "meg")
    assert "The death of Old Meg" in read
    assert not any(word in read for word in ("Boss", "Red Hand"))
    assert "Nothing that is known" in (await ana.slash("travel hex", hex="red hand")).whisper


async def test_meeting_days_never_run_backwards(night, ana, second_channel):
    await new_person(night.gm)
    behind = night.bram.at(second_channel)
    await behind.slash("travel go")
    await go(behind, "S")
    await go(ana, "N")
    await ana.slash("travel camp")
    for gm in (night.gm, night.gm.at(second_channel)):
        await gm.press("Put before the party", on=(await gm.slash("gm people", name="meg")).last)
    history = (await night.gm.slash("gm people", name="meg")).whisper
    assert "Later: Bram met them at 5051.\n👁️ Day 2: Ana met them at 5049." in history


async def test_details_say_whose_lair_the_hex_is_and_lead_to_them(night, ana):
    gm = night.gm
    await edits.configure(gm, run_by_gm=True)
    await gm.fill(await gm.press("Lair", on=await new_person(gm)), hex="5049", seat="")
    await go(ana, "N")
    opened = await panel(gm)
    assert "The lair of **Old Meg**" in text(opened)
    assert "Meg" not in live(ana)
    assert "Put before the party" in labels((await gm.press("Edit Old Meg", on=opened)).last)


async def test_long_details_turn_their_pages_and_each_fits_a_phone(night, ana, dice):
    gm, secret = night.gm, [f"Word{number}" for number in range(120)]
    await edits.configure(gm, run_by_gm=True)
    card = await new_person(gm, secret=" ".join(secret))
    dice.update(CRYPT)
    await go(ana, "N")
    await gm.press("Put before the party", on=card)
    opened = await panel(gm)
    pages = [opened]
    while "Read on ▶" in labels(pages[-1]):
        await gm.press("Read on ▶", on=opened)
        pages.append(gm.fresh(opened))
    assert all(height(page) <= phone.SCREEN and "Slain" in labels(page) for page in pages)
    assert "Old Meg**\n*Stats:*" in text(pages[0])
    assert all(part in text(*pages) for part in (*secret, "*Room 4:*", "1 hex from"))
    await gm.press("◀ First page", on=opened)
    assert text(gm.fresh(opened)) == text(pages[0])
