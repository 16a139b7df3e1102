"""What a party with no GM is offered between moves, and told of it."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.cards.card import Card, Control, Tone, button, embed
from bot.cards.text import fit, listed, plain, small
from bot.cards.travel.referee.prompt import health
from bot.cards.travel.referee.results import level_lines, who_referees_now
from bot.cards.travel.referee.words import ware_text
from bot.cards.world.words import MARKED_UP, Names
from bot.services.travel import proposals
from bot.services.travel.view import PartyView
from bot.storage.visibility import Told
from rules.travel.events import Camped, SheetChanged
from rules.travel.referee.events import HeardOf, LayDying, Welcomed
from rules.travel.referee.favours import buyer
from rules.travel.referee.growth import MAX_LEVEL, experience_for
from rules.travel.state import Pace, Traveller


def next_step(view: PartyView) -> str | None:
    """The option that a newcomer should press, if the party has one: go in, bring the haul home, or set out."""
    party = view.party
    if not view.settings.refereed or not party.travellers:
        return None
    if view.site_to_enter and view.site_to_enter not in party.been_in:
        return "go_in"
    if party.route or party.planned == (Pace.SCOUT, True):
        return None
    if view.settings.is_town(party.hex) or not (party.winnings or party.been_in):
        return proposals.quest_id(party)
    return proposals.home_id(view.settings)


def other_steps(view: PartyView) -> list[str]:
    party = view.party
    if not view.settings.refereed:
        return []
    quest = proposals.quest_id(party) if not party.route else None
    steps = ["go_in" if view.site_to_enter else None, "bargain" if buyer(party) else None, quest]
    return [step for step in steps if step and step != next_step(view)]


def town_buttons(view: PartyView, scene: Sequence[Told]) -> list[Control]:
    if not (view.settings.refereed and view.settings.is_town(view.party.hex)):
        return []
    has_a_newcomer = any(isinstance(event := each.event, SheetChanged) and event.change == "joined" for each in scene)
    shop = button("Shop", "party-shop", view.game.id, style=ButtonStyle.success)
    return [shop, *[button("Name", "party-name", view.game.id)] * has_a_newcomer]


def change_of_referee(view: PartyView) -> list[str]:
    """It heads the prompt until the party's next move, whose story tells it."""
    if view.party.refereed == view.settings.refereed:
        return []
    return [who_referees_now(MARKED_UP, by_the_bot=view.settings.refereed)]


def standing_lines(view: PartyView, scene: Sequence[Told]) -> list[str]:
    """How the party is, and what it has to gain."""
    party, lines = view.party, []
    if any(sheet.hp < sheet.max_hp for sheet in party.travellers):
        lines.append(health(view))
    if not view.settings.refereed or not party.travellers:
        return lines
    if view.site_to_enter and view.site_name and (sites := len(view.map.at(party.hex).features)) > 1:
        lines.append(small(f"🚪 Of {sites} sites here, you go into **{plain(view.site_name, 50)}** next."))
    if party.bargain and buyer(party):
        lines.append(small(f"{plain(party.bargain.name)}: {ware_text(party.bargain)}."))
    if party.winnings:
        lines.append(small(f"💰 Worth {party.winnings:,} experience at home."))
    # The report of a homecoming stands between its news and this card.
    if view.settings.is_town(party.hex) and not any(isinstance(each.event, HeardOf) for each in scene):
        names = Names(view.game.members)
        lines += _new_levels(view, names)
        lines.append(fit(_progress(party.travellers, names), 200))
        if party.quest:
            lines.append(f"❓ {plain(party.quest.text, 300)} It lies at {party.quest.hex}.")
    return lines


def _new_levels(view: PartyView, names: Names) -> list[str]:
    """Told again under the report, where the players are looking."""
    latest = [each.event for each in view.told if isinstance(each.event, Welcomed | Camped)][-1:]
    return [line for each in latest if isinstance(each, Welcomed) for line in level_lines(each, names, MARKED_UP)]


def _progress(sheets: list[Traveller], names: Names) -> list[str]:
    """Those who have always travelled together share a line."""
    alike: dict[tuple[int, int], list[Traveller]] = {}
    for sheet in sheets:
        alike.setdefault((sheet.level, sheet.experience), []).append(sheet)
    lines = []
    for (level, experience), group in alike.items():
        goal = f"/{experience_for(level + 1):,}" if level < MAX_LEVEL else ""
        who = "All" if len(group) == len(sheets) > 1 else listed([names[sheet.number] for sheet in group], 3)
        lines.append(f"⭐ {who}: level {level}, {experience:,}{goal} XP, {sum(sheet.coin for sheet in group):,} coin")
    return lines


def has_a_death(told: Sequence[Told]) -> bool:
    return any(isinstance(event := each.event, LayDying) and event.died and isinstance(event.who, int) for each in told)


def for_the_bereaved(view: PartyView, scene: Sequence[Told]) -> list[Control]:
    return [new_character()] if view.has_a_bereaved_player or has_a_death(scene) else []


def new_character() -> Control:
    return button("New character", "party-new", style=ButtonStyle.success)


def nobody_left_card() -> Card:
    words = "What the party found is lost with it, but the town has others who are ready to try."
    return Card([embed("Nobody is left", [words], Tone.QUIET)], [[new_character()]])
