"""A game's live card: the story that is not yet behind it, and then its foot."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards import phone
from bot.cards.card import MESSAGE_EMBEDS, MESSAGE_LENGTH, Card, note
from bot.cards.kinds import CARDS
from bot.cards.pages import Page, paginate
from bot.services.stored_game import GameView


def live_pages(view: GameView, start: int) -> list[Page]:
    """The messages that tell the events from `start` on, and end in the game's buttons."""
    cards, told = CARDS[view.game.kind], [each for each in view.told if each.seq >= start]
    return paginate(cards.story(view, told), cards.foot(view, told), view.game.last_event + 1)


def story_pages(view: GameView, start: int, end: int) -> list[Page]:
    """The messages that tell the events from `start` up to `end`, with no buttons."""
    return paginate(CARDS[view.game.kind].story(view, [each for each in view.told if start <= each.seq < end]))


def updated_page(view: GameView) -> Page | None:
    """The live card with the news added to it; None if the news needs a new message."""
    cards, shown = CARDS[view.game.kind], view.game.shown
    passages = cards.story(view, view.told)
    if any(passage.opens_message and passage.seq > shown.event for passage in passages):
        return None
    foot = cards.foot(view, view.told)
    first, *more = paginate(passages, replace(foot, fits_a_phone=False), view.game.last_event + 1)
    must_fit = foot.fits_a_phone and view.game.last_event > shown.event
    is_too_tall = must_fit and phone.card_height(first.card) + foot.room_to_grow > phone.SCREEN
    return None if more or is_too_tall else first


def retired_card(view: GameView) -> Card:
    """What a live card becomes when another takes its place: its story, with no prompt and no buttons."""
    return _told_already(view) or note("Play has moved on to a newer card.")


def retired_with(view: GameView, news: Sequence[Page]) -> Card | None:
    """The retired card, with these pages added to its story. None if one message would not hold them."""
    cards = [_told_already(view), *(page.card for page in news)]
    embeds = [each for card in cards if card for each in card.embeds]
    return Card(embeds) if len(embeds) <= MESSAGE_EMBEDS and sum(map(len, embeds)) <= MESSAGE_LENGTH else None


def _told_already(view: GameView) -> Card | None:
    told = [each for each in view.told if each.seq <= view.game.shown.event]
    pages = paginate(CARDS[view.game.kind].story(view, told))
    return pages[0].card if pages else None
