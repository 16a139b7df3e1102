"""The foot of a live raid's card: where things stand, the choice, the vote and the buttons."""

from itertools import islice, takewhile
from math import ceil

from discord import ButtonStyle, SelectOption

from bot.cards import phone
from bot.cards.card import MENU_LENGTH, Card, Control, Tone, button, embed, menus, option, rows_of
from bot.cards.raid import words
from bot.cards.raid.blows import Blow
from bot.cards.raid.stakes import stake_name, stakes
from bot.cards.raid.story import player_names
from bot.cards.rounds import IN_PERIL
from bot.cards.text import capitalised, count, fit, line, listed, small
from bot.cards.votes import vote_lines
from bot.services.raid.stored import ABANDON
from bot.services.raid.view import RaidView
from rules.play import Chose, Question
from rules.raid.band import candidates, die_for
from rules.raid.events import Round, Rout
from rules.raid.foes import ARMY_ROW
from rules.raid.odds import has_odds
from rules.raid.plunder import share, takings
from rules.raid.questions import Ask, Check
from rules.raid.state import Raid

USUAL_ROOM, ROOM_FOR_A_ROUT_ROLL = 400, 36
OWN_RAIDERS_LENGTH = 100
BUTTON_ROWS, MOST_MENUS = 2, 3
MOST_COUNTS = 2 * MENU_LENGTH
"""How many counts of secrets are offered: the lowest, and then all that the band has."""
_NOBODY = "\nEveryone has left. The raid waits for someone to press **Join**."
_STYLES = {"go_home": ButtonStyle.success, "fireball": ButtonStyle.danger, "abandon": ButtonStyle.danger}


def prompt(view: RaidView) -> Card:
    assert view.question
    footer = "" if view.daily else _members(view)
    return Card([embed("", _lines(view, view.question), Tone.CHOICE, footer)], _controls(view, view.question))


def room_above(view: RaidView) -> int:
    """The height that is left for the latest round, if it is to share a phone's screen with the prompt."""
    question, raid = view.question, view.state
    if question is None or not raid.foes or not any(isinstance(told.event, Round) for told in view.told):
        return USUAL_ROOM
    listed_options = [choice for choice in question.options if choice.startswith(("secret:", "spend:"))]
    rows = BUTTON_ROWS + min(ceil(len(listed_options) / MENU_LENGTH), MOST_MENUS)
    below = phone.EMBED + phone.text_height(_lines(view, question)) + phone.FOOTER + rows * phone.CONTROL_ROW
    since_the_round = takewhile(lambda told: not isinstance(told.event, Round), reversed(view.told))
    rout_rolls = [told for told in since_the_round if isinstance(told.event, Rout)]
    return phone.SCREEN - below - len(rout_rolls) * ROOM_FOR_A_ROUT_ROLL


def _lines(view: RaidView, question: Question) -> list[str]:
    raid = view.state
    heading, meanings = stakes(raid, question)
    lines = [_about_to_die(view, question) if question.kind == Ask.SILPHIUM else _standing(raid)]
    if held := _assets(raid):
        lines.append(small(" · ".join(held)))
    if question.kind == Ask.ROUND:
        # The round needs the room, and it names the players' raiders itself.
        lines += [f"**{heading}**", *map(small, meanings)]
    else:
        lines += [*_own_raiders(view), f"### {heading}", *meanings]
    if declared := [f"+{secrets} on {stake_name(raid, stake)}" for stake, secrets in raid.declared.items() if secrets]:
        lines.append(f"🍄 Secrets declared: {fit(declared, 300, ', ')}.")
    lines += vote_lines(view.vote, words.option_name) if view.vote.voters else [_NOBODY]
    lines += _without_a_vote(view, question)
    if view.daily:
        day, lapses = words.day_name(view.daily.day), view.daily.closes_at
        lines.append(
            small(f"Your one try at the raid of {day}, on the same dice as everyone here. It lapses <t:{lapses}:R>.")
        )
    return lines


def _without_a_vote(view: RaidView, question: Question) -> list[str]:
    """What one member of a group may do alone at a card that calls for a vote, or has done to bring this one up."""
    vote = view.vote
    if len(vote.active) < 2 or vote.deadline is not None or vote.options[0].routine:
        return []
    if question.kind == Ask.SECRETS and view.told and isinstance(chose := view.told[-1].event, Chose):
        players = player_names(view.game.members)
        askers = [players[seat] for seat, ballot in chose.ballots.items() if ballot == chose.option]
        return [small(f"{listed(askers, 3)} asked for this vote. The choice before it is still open.")]
    free = list(dict.fromkeys(words.option_name(each.id) for each in vote.options if each.routine))
    return [small(f"Anyone may press {' or '.join(free)}, which leaves this choice open.")] if free else []


def _standing(raid: Raid) -> str:
    parts = [f"🦋 Band **{len(raid.band)}**"]
    if raid.foes:
        parts.append(f"Slain **{raid.kills}**" if raid.row == ARMY_ROW else f"Foes **{len(raid.foes)}**")
    return " · ".join([*parts, f"{words.TREASURE_SIGN} **{raid.treasure}**", f"Score **{share(raid)}**"])


def _about_to_die(view: RaidView, question: Question) -> str:
    """Silphium is offered before a round's dead have been counted, so this stands in place of the counts."""
    events, doomed = [told.event for told in view.told], []
    rounds = [index for index, event in enumerate(events) if isinstance(event, Round)]
    if rounds:
        doomed = Blow.at(events, rounds[-1], {}).about_to_die
    line = f"{IN_PERIL} **{capitalised(question.about)} is about to die.**"
    if others := [name for name in doomed if name != question.about]:
        return f"{line} So {'is' if len(others) == 1 else 'are'} {listed(others, 6)}. Each is asked about in turn."
    return line


def _assets(raid: Raid) -> list[str]:
    riders = sum(raider.rides for raider in raid.band)
    extras = sum(takings(raid).values()) - raid.treasure
    assets = [
        (raid.fireballs, count(raid.fireballs, "fireball")),
        (raid.secrets, count(raid.secrets, "secret")),
        (raid.silphium, f"{raid.silphium} silphium"),
        (raid.earwax, f"earwax +{raid.earwax}"),
        (riders, f"{riders} on hippogriffs"),
        (raid.regalia, f"{2 * len(raid.regalia)} away with regalia"),
        (raid.atlanteans, count(len(raid.atlanteans), "Atlantean prince")),
        (extras, f"{words.treasure(extras)} more at home"),
        (raid.visions, count(raid.visions, "extra treasure roll")),
    ]
    return [text for amount, text in assets if amount]


def _own_raiders(view: RaidView) -> list[str]:
    players = player_names(view.game.members)
    owned = [f"{players[seat]} flies as {name}" for seat, name in sorted(view.company.raiders.items())]
    return [small(fit(owned, OWN_RAIDERS_LENGTH, " · "))] if owned else []


def _members(view: RaidView) -> str:
    names = [line(voter.name, 32) + (" (away)" if voter.away else "") for voter in view.vote.voters]
    return f"Playing: {listed(names, 8)}" if names else ""


def _controls(view: RaidView, question: Question) -> list[list[Control]]:
    raid, game = view.state, view.game
    labels = {choice: words.option_name(choice) for choice in question.options}
    secrets = [choice for choice in question.options if choice.startswith("secret:")]
    listing, placeholder = list[SelectOption](), "Spend secrets on…"
    if question.kind == Ask.PICK:
        listing, placeholder = _candidates(raid, Check(question.about)), "Or send someone else…"
        labels = {listing[0].value: f"Send {listing[0].label}"} | {choice: labels[choice] for choice in secrets}
    elif question.kind == Ask.SECRETS:
        *fewer, most = [choice for choice in question.options if choice != "spend:0"]
        listing = [option(labels[choice], choice) for choice in (*islice(fewer, MOST_COUNTS - 1), most)]
        labels = {choice: labels[choice] for choice in (question.options[0], "spend:0")}
        placeholder = "Or spend more…"
    elif len(secrets) > 1:
        listing = [
            option(capitalised(stake_name(raid, choice.removeprefix("secret:"))), choice)
            for choice in _thinned(raid, secrets)
        ]
        labels = {choice: label for choice, label in labels.items() if choice not in secrets}
    id = ("daily" if view.daily else "raid", game.id, game.buttons_version)
    buttons = [button(label, *id, choice, style=_style(question, choice)) for choice, label in labels.items()]
    if view.daily:
        buttons.append(button("Log", "daily-log", game.id))
    else:
        if has_odds(question) and question != ABANDON:
            buttons.append(button("Odds", "odds", game.id, game.buttons_version))
        buttons.append(button("Join", "raid-join", game.id))
    rows = rows_of(buttons)
    if len(rows) > 1:
        # A phone would wrap a row of five, and leave the sixth button on a third line.
        rows = [buttons[: phone.BUTTONS_IN_A_ROW], *rows_of(buttons[phone.BUTTONS_IN_A_ROW :])]
    if len(listing) > 1:
        rows += menus(placeholder, listing, *id, most=MOST_MENUS)
    return rows


def _style(question: Question, choice: str) -> ButtonStyle:
    return ButtonStyle.primary if choice == question.options[0] else _STYLES.get(choice, ButtonStyle.secondary)


def _candidates(raid: Raid, check: Check) -> list[SelectOption]:
    return [
        option(
            f"{first.name}, d{die_for(first, check)}",
            f"raider:{first.number}",
            words.KINDS.get(first.kind, first.kind.value).capitalize()
            + (" on a hippogriff" if first.rides else "")
            + (f", one of {len(rest) + 1}" if rest else ""),
        )
        for first, *rest in candidates(raid, check)
    ]


def _thinned(raid: Raid, secrets: list[str]) -> list[str]:
    """Like foes are all one to a fireball, so offer those already chosen and one more of each kind, first."""
    fireballs, kinds = [], set()
    for choice in secrets:
        stake = choice.removeprefix("secret:")
        if stake.startswith("fireball:"):
            foe = raid.foes[int(stake.removeprefix("fireball:"))]
            if raid.declared[stake] or foe not in kinds:
                fireballs.append(choice)
            if not raid.declared[stake]:
                kinds.add(foe)
    return fireballs + [choice for choice in secrets if not choice.startswith("secret:fireball:")]
