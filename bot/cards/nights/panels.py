"""A game night's private cards: a player's place, the host's panel, and starting."""

from datetime import datetime

from discord import ButtonStyle, ui

from bot.cards.card import Card, Field, Tone, button, embed, form, menu, note, option
from bot.cards.nights.night import goal_name, traveller
from bot.cards.text import fit, ordinal, plain, small
from bot.services.nights.goals import Goal
from bot.services.nights.planning import Planned, TypedNight
from bot.services.nights.seats import HostsView, SignedUp, waiting_one
from bot.services.nights.starting import Readiness, Started
from bot.services.nights.times import spelt_out, zone_name
from bot.services.travel.joining import NEW_CHARACTER
from bot.storage.game_nights import SignUp
from rules.travel.hexes import Hex


def plan_form(typed: TypedNight, code: int | None, *, sets_servers_zone: bool) -> ui.Modal:
    """With no `code` it is for a new night, whose time could not be read for want of a zone."""
    whose = "The server's" if sets_servers_zone else "Your"
    zone_hint = "Asked once. A big city that shares your clock, such as London, Mumbai or Dallas"
    zone = Field("zone", f"{whose} time zone", typed.zone, 60, required=code is None, hint=zone_hint)
    fields = [
        Field("when", "When", typed.when, hint="Such as friday 8pm, or 14 March 19:30"),
        Field("goal", "Goal", typed.goal, required=False, hint="A place's name, a hex, or your own words"),
        Field("seats", "Seats", typed.seats, 2),
    ]
    if code is None:
        return form("Post a game night", [zone, *fields], "night-post")
    return form("Change the game night", [*fields, zone], "night-change", code)


def planned_card(planned: Planned, typed: str) -> Card:
    """How the time was read."""
    night, zone = planned.view.night, planned.zone
    lines = [f"On your own clock that is **<t:{night.starts_at}:F>**."]
    if zone:
        wall = datetime.fromtimestamp(night.starts_at, zone)
        whose = "the server's" if planned.is_servers_zone else "your"
        reading = f"**{spelt_out(wall)}** in {plain(zone_name(zone))}, {whose} time zone"
        lines.insert(0, f"🕰️ “{plain(typed)}” was read as {reading}.")
    lines += _why_no_route(planned.view.goal, planned.secret_goal)
    lines.append(small("To play in it yourself, press **Sign up** too."))
    return note("\n".join(lines), button("Change…", "night-edit", night.code), tone=Tone.GOOD)


def _why_no_route(goal: Goal, secret: Hex | None) -> list[str]:
    """A player reads the same whether or not there is such a place."""
    if secret:
        return [
            f"🔒 **{plain(goal.words)}** is at **{secret}**, but the town does not know that, so the party will have no"
            f" route. To give it one, start a rumour there that names it: `/gm rumour hex:{secret}`."
        ]
    has_no_hex = goal.words and goal.hex is None
    return [small("The town knows no place of that name, so the party will find its own way.")] if has_no_hex else []


def place_card(signed_up: SignedUp, user: int) -> Card:
    view, own = signed_up
    night = view.night
    place = next(place for place, each in enumerate(night.sign_ups, 1) if each.user == user)
    if place <= night.seats:
        standing = f"✅ **You have a seat** on <t:{night.starts_at}:F>"
    else:
        standing = f"⏳ **You are {ordinal(place - night.seats)} on the waiting list**, and will be told if you move up"
    chosen = view.characters.get(user)
    if chosen:
        who = f"You go as **{plain(chosen.name, 32)}**."
    else:
        who = f"You get a new character when it starts{'' if own else ', unless you have one by then'}."
    others = [option(each.name, each.id) for each in own[-24:] if each != chosen]
    if chosen:
        others.append(option("A new character", NEW_CHARACTER, "With a ready-made sheet"))
    return Card(
        note(f"{standing}. {who}", tone=Tone.GOOD).embeds,
        [menu("Go with another character…", others, "night-character", night.code)],
    )


def host_card(hosts: HostsView) -> Card:
    night = hosts.view.night
    lines = [f"<t:{night.starts_at}:F> · {plain(goal_name(hosts.view.goal))}"]
    seated, waiting = _longest_first(hosts, night.seated), _longest_first(hosts, night.waiting)
    for heading, sign_ups in (("Waiting", waiting), ("Seated", seated)):
        if sign_ups:
            lines.append(f"**{heading},** longest without a game first")
            lines += [f"{plain(each.player, 32)} · {_last_game(hosts, each)}" for each in sign_ups]
    buttons = [
        button("Move or change…", "night-edit", night.code, style=ButtonStyle.primary),
        button("Cancel it…", "night-cancel", night.code, "ask"),
    ]
    if hosts.is_gm and night.gm:
        buttons.append(button("Unclaim (GM)", "night-claim", night.code, "no"))
    picks = [option(each.player, each.user) for each in waiting]
    everyone = [option(each.player, each.user) for each in night.sign_ups]
    rows = [
        menu("Pick from the waiting list…", picks, "night-pick", night.code),
        menu("Take off someone who cannot come…", everyone, "night-take-off", night.code),
        buttons,
    ]
    return Card([embed("Hosting", lines, Tone.CHOICE)], rows)


def pick_card(hosts: HostsView, user: int) -> Card:
    night = hosts.view.night
    player, id = plain(waiting_one(night, user).player, 32), (night.code, user)
    seats = [option(each.player, each.user) for each in reversed(_longest_first(hosts, night.seated))]
    buttons = [
        button("Add a seat", "night-seat", *id, "add", style=ButtonStyle.primary),
        button("First in line", "night-seat", *id, "first"),
        button("Back", "night-host", night.code),
    ]
    question = f"How does **{player}** get a seat? Anyone who gives way is told, and is then the first to wait."
    return Card(
        note(question, tone=Tone.CHOICE).embeds, [buttons, menu("In place of…", seats, "night-seat", *id, "swap")]
    )


def cancelling_card(code: int) -> Card:
    return note(
        "Cancel this game night? All who signed up are told, and it cannot be taken back.",
        button("Cancel the game night", "night-cancel", code, "yes", style=ButtonStyle.danger),
        button("Keep it", "night-host", code),
        tone=Tone.WARNING,
    )


def starting_card(ready: Readiness, *, can_make_thread: bool) -> Card:
    view, code, (going, left_behind) = ready.view, ready.view.night.code, ready.line_up
    lines = [
        f"**Start now?** It is set for <t:{view.night.starts_at}:F>.",
        *(traveller(*each) + ", from the waiting list" * (each.sign_up in view.night.waiting) for each in going),
        *_left_behind(left_behind),
    ]
    if left_behind:
        lines.append(small("To come all the same, they press **Sign up** and pick a new character."))
    lines += _why_no_route(view.goal, ready.secret_goal)
    go, buttons = "Start" if view.goal.hex is None else "Set out", []
    if ready.may_start_here:
        buttons.append(button(f"{go} here", "night-go", code, "here", style=ButtonStyle.success))
    if can_make_thread:
        buttons.append(button(f"{go} in a thread", "night-go", code, "thread", style=ButtonStyle.primary))
    if ready.may_start_here and view.goal.hex is not None:
        buttons.append(button("Gather in town first", "night-go", code, "town"))
    if ready.party_here and ready.may_start_here:
        lines.append(small(f"Starting here disbands party {ready.party_here}, which is in town. Sheets are kept."))
    elif ready.party_here:
        lines.append(f"\nParty {ready.party_here} is playing in this channel.")
    if not can_make_thread:
        lines.append(small("To play in another channel or thread, open this game night from `/town` there."))
    return note("\n".join(lines), *buttons, tone=Tone.CHOICE)


def started_card(started: Started) -> Card:
    lines = [f"🥾 Party {started.party.game.number} has started, in <#{started.party.game.channel}>."]
    if started.no_way:
        lines.append(f"It waits in town. {plain(started.no_way, 300)}")
    if started.left_behind:
        lines += [*_left_behind(started.left_behind), small("They can still press **Join** with another character.")]
    return note("\n".join(lines), tone=Tone.WARNING if len(lines) > 1 else Tone.GOOD)


def _left_behind(players: list[tuple[SignUp, str]]) -> list[str]:
    lines = [f"⚠️ **{plain(each.player, 32)}** cannot come. {plain(cause)}" for each, cause in players]
    return [fit(lines, 1000)] if lines else []


def _longest_first(hosts: HostsView, sign_ups: list[SignUp]) -> list[SignUp]:
    return sorted(sign_ups, key=lambda each: hosts.last_played[each.user] or 0)


def _last_game(hosts: HostsView, sign_up: SignUp) -> str:
    time = hosts.last_played[sign_up.user]
    return f"last game night <t:{time}:R>" if time else "no game night yet"
