"""What lies behind a find, as a GM reads it."""

from collections.abc import Collection, Sequence

from discord import ButtonStyle

from bot.cards.card import Card, Control, Tone, Upload, button, embed
from bot.cards.text import fit, paragraphs, plain, small
from bot.cards.world import words
from bot.services.travel.details import DetailedFind
from bot.services.world.viewpoint import name_of
from rules.travel.facts import FOR_THE_GM, MAX_DETAIL_LENGTH, Aspect, Detail
from rules.travel.records import Site

_ROOM = 3800
_MESSAGE_ROOM = 5500
"""Discord allows a message's embeds 6,000 characters in all, and a footer may yet be added."""


def telling_buttons(finds: Sequence[DetailedFind]) -> list[Control]:
    """One for each site that the party knows of and that has a description to tell from."""
    sites = [find.seen.record for find in finds if find.seen.known and not find.seen.hidden]
    described = [site for site in sites if isinstance(site, Site) and site.description]
    return [
        button(
            f"Tell of {name_of(site)}…" if len(described) > 1 else "Tell the party…",
            "site-telling",
            site.id,
            style=ButtonStyle.primary,
        )
        for site in described
    ]


def with_details(card: Card, finds: Sequence[DetailedFind]) -> Card:
    """A GM's private card, with the finds' details added at its foot."""
    if not finds:
        return card
    lines = [line for find in finds for line in find_lines(find)]
    room = min(_ROOM, _MESSAGE_ROOM - sum(map(len, card.embeds)))
    card.embeds.append(embed("🎩 For the GM", [fit(lines, room)], Tone.SECRET))
    return _with_the_rest(card, lines, room)


def detail_lines(details: Sequence[Detail], done: Collection[str] = ()) -> list[str]:
    """Rooms whose text is in `done` are left out, and then the others lead."""
    kept = [detail for detail in details if detail.aspect in FOR_THE_GM]
    labelled = zip(kept, words.aspect_labels([detail.aspect for detail in kept]), strict=True)
    left = [(detail, label) for detail, label in labelled if detail.text not in done]
    if done:
        left.sort(key=lambda each: each[0].aspect is not Aspect.ROOM)
    lines = []
    for detail, label in left:
        # A key's secret can run to pages, of which a card shows as many paragraphs as fit.
        for paragraph in paragraphs(detail.text, MAX_DETAIL_LENGTH):
            lines.append(f"*{label}:* {plain(paragraph, MAX_DETAIL_LENGTH + 1)}")
    return lines


def find_lines(find: DetailedFind, done: Collection[str] = ()) -> list[str]:
    return [f"{words.MARKS[find.seen.record.fact.about]} **{plain(find.name, 70)}**", *detail_lines(find.details, done)]


def _with_the_rest(card: Card, lines: Sequence[str], room: int) -> Card:
    """If the lines did not all fit, put them in the card's file, after anything that it already has."""
    whole, earlier = "\n\n".join(lines), card.upload
    if len("\n".join(lines)) > room:
        card.embeds[-1].description = f"{card.embeds[-1].description}\n{small('The file has it all.')}"
        if earlier:
            card.upload = Upload(earlier.name, lambda: earlier.make() + f"\n\n{whole}".encode())
        else:
            card.upload = Upload("details.md", whole.encode)
    return card
