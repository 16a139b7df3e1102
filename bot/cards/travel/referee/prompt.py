"""The referee's questions, each with the stakes and the chance of every option."""

from itertools import accumulate, pairwise

from bot.cards.text import count, fit, listed, plain, small
from bot.cards.travel.referee import words
from bot.cards.travel.referee.words import percent, price_text
from bot.cards.world.words import Names
from bot.services.travel.view import PartyView
from rules.play import Question
from rules.tables.traits import Benefit
from rules.travel.predicaments import Delving, Dig, Obstacle, Standoff
from rules.travel.referee import terms
from rules.travel.referee.aids import aid_of, held
from rules.travel.referee.chances import chances
from rules.travel.referee.death import death_chance
from rules.travel.referee.dig import digger
from rules.travel.referee.fight import has_a_purse, spoils_per_pip
from rules.travel.referee.melee import FightOdds, foes_die
from rules.travel.referee.perils import detour_is_tiring, pathfinder
from rules.travel.state import Party, Trouble

_TITLES = {
    "encounter": "What do you do?",
    "toll": "Pay, or not?",
    "round": "Fight on?",
    "hazard": "Through, or round?",
    "trap": "Quickly, or carefully?",
    "offer": "Will you risk it?",
    "delve": "Press on, or leave?",
    "dig": "Dig deeper, or leave?",
}
_AHEAD = {
    "peril": "The way ahead looks treacherous.",
    "guards": "**Something is moving up ahead.**",
    "occupants": "**Those who live here are just ahead.**",
    "hoard": "Something glints ahead.",
    "treasure": "Something glints ahead.",
}


def question_lines(view: PartyView, question: Question) -> tuple[str, list[str]]:
    """Its title, and the lines under that."""
    party, odds = view.party, chances(view.party, view.settings, question, view.fight)
    if party.standoff and view.fight:
        lines = _standoff(view, party.standoff, view.fight, question, odds)
    elif party.delving and party.delving.dig:
        lines = _dig(view, party.delving.dig)
    elif party.obstacle:
        lines = _obstacle(view, party.obstacle, question, odds)
    else:
        assert party.delving
        lines = _way_on(party, party.delving)
    return _TITLES[question.kind], [*lines, health(view)]


def health(view: PartyView) -> str:
    names, sheets = Names(view.game.members), view.party.travellers
    each = [f"{names[sheet.number]} {sheet.hp}/{sheet.max_hp or sheet.hp}" for sheet in sheets]
    each += [f"{plain(hired.name)} {hired.hp}/{hired.max_hp}" for sheet in sheets for hired in sheet.hirelings]
    return f"❤️ {fit(each, 200, ' · ')}"


def option_label(party: Party, id: str) -> str | None:
    """Where the situation gives an option a better name than its own."""
    foes = party.standoff
    if id == "talk" and foes and not foes.creature.talks and (price := terms.bait(party, foes)):
        return "Feed" if price.what == "rations" else "Bribe"
    if id == "bargain" and party.bargain:
        return f"{'Hire' if party.bargain.hireling else 'Buy it'} for {party.bargain.price} coin"
    return _IN_A_ROOM.get(id) if party.delving else None


_IN_A_ROOM = {"go_through": "Quickly", "go_round": "Carefully", "turn_back": "Leave"}


def _standoff(
    view: PartyView, foes: Standoff, fight: FightOdds, question: Question, odds: dict[str, float]
) -> list[str]:
    party, names = view.party, Names(view.game.members)
    # A sampled fight is never certain.
    won = percent(min(max(fight.won, 0.01), 0.99))
    wounds = f", and lose about {round(fight.hp_lost)} HP" if round(fight.hp_lost) else ""
    blast = aid_of(party.travellers, Benefit.BLAST)
    spoils = round(3.5 * spoils_per_pip(foes))
    lifting = f"** to lift about {spoils // 2} coin." if has_a_purse(foes) and not party.delving else ".**"
    ward = aid_of(party.travellers, Benefit.WARD)
    if_seen = f"A slip uses “{plain(ward.name, 24)}”." if ward else "If seen, they strike first."
    meanings = {
        "talk": _talk(party, foes, odds.get("talk", 0)),
        "sneak": f"🤫 **Sneak, {percent(odds.get('sneak', 0))}{lifting} {if_seen}",
        "pay": f"🪙 **Pay** {price_text(foes.demand)}, and pass." if foes.demand else "",
        "fight": f"⚔️ **Fight, {won}** to win about {spoils} coin{wounds}.",
        "fight_out": f"⚔️ **Fight it out, {won}** to win.",
        "blast": f"🔥 **Blast,** {names[blast.owner.number]}'s: {words.power_text(blast.power)}." if blast else "",
        "flee": _flee(party, foes, odds["flee"]),
    }
    lines = [*_stat_lines(foes), *(meanings[option] for option in question.options if option in meanings)]
    if party.delving and party.delving.hoard and not (foes.rounds or party.delving.guarded):
        lines.append(f"💰 **A hoard of about {party.delving.hoard:,}** is beyond. Unless you beat them, you get half.")
    if foes.faction and not foes.rounds:
        lines.append(small(f"Beat them, and {plain(foes.faction, 60)} will like the town less."))
    return [*lines, *map(small, _dangers(party, fight))]


def _dangers(party: Party, fight: FightOdds) -> list[str]:
    """What a fight can cost besides HP."""
    sheets, lines = party.travellers, []
    risks = [death_chance(sheet.troubles.get(Trouble.DEATH_DIE, 0)) for sheet in sheets]
    death = f"{'up to ' * (min(risks) < max(risks))}{percent(max(risks))}"
    if not all(sheet.hp for sheet in sheets):
        lines.append(f"Whoever is down dies {death} of the time.")
    elif fight.someone_down:
        lines.append(f"{percent(min(fight.someone_down, 0.99))} someone goes down; {death} of those die.")
    has_gear = any(item.worth for sheet in sheets for item in sheet.items)
    stakes = ["all coin"] * bool(held(party, "coin")) + ["your best gear"] * has_gear
    if fight.won < 1 and stakes:
        lines.append(f"Losing costs {listed(stakes)}.")
    return lines


def _stat_lines(foes: Standoff) -> list[str]:
    creature, standing = foes.creature, [hp for hp in foes.hp if hp]
    who = foes.name if foes.name and len(foes.hp) == 1 else count(len(standing), creature.one, creature.many)
    hp = f"{standing[0]} HP{' each' * (len(standing) > 1)}" if len(set(standing)) == 1 else f"{sum(standing)} HP in all"
    stats = f"{words.NATURES[creature.nature]} **{plain(who, 60)}** · d{foes_die(creature.level)} · {hp}"
    surprise = {"ours": " You have the surprise.", "theirs": " You are taken by surprise!"}.get(foes.surprise, "")
    return [stats] if foes.rounds else [stats, small(f"{words.TRICKS[creature.trick]}.{surprise}")]


def _talk(party: Party, foes: Standoff, chance: float) -> str:
    bait, answers = terms.bait(party, foes), terms.talk_chances(party, foes)
    if not foes.creature.talks:
        return f"🍖 **{option_label(party, 'talk')}, 100%,** for {price_text(bait)}." if bait else ""
    prices = [terms.toll(party, foes) if "toll" in answers else None]
    prices.append((bait or terms.gift(foes)) if "gift" in answers else None)
    costs = " or ".join(map(price_text, {price.what: price for price in prices if price}.values()))
    ways = {
        "free": answers.get("pass", 0),
        "with a favour": answers.get("friend", 0),
        f"if you pay up to {costs}": answers.get("toll", 0) + answers.get("gift", 0),
    }
    ways = {way: share for way, share in ways.items() if share}
    # Running totals are rounded, so that the parts add up to the whole.
    totals = pairwise(round(100 * total) for total in accumulate(ways.values(), initial=0))
    parts = [f"{after - before}% {way}" for way, (before, after) in zip(ways, totals, strict=True)]
    how = f": {', '.join(parts)}" if len(ways) > 1 else "".join(f" {way}" for way in ways)
    return f"💬 **Talk, {percent(chance)}** to pass{how}.{' Else a fight.' * ('attack' in answers)}"


def _flee(party: Party, foes: Standoff, chance: float) -> str:
    price = terms.bait(party, foes)
    cost = f"you drop {price_text(price)}" if price else "a round of blows"
    where = "Out of here" if party.delving else "Back the way you came"
    return f"🏃 **Flee, {percent(chance)}.** {where}{f'; if caught, {cost}' if chance < 1 else ''}."


def _obstacle(view: PartyView, obstacle: Obstacle, question: Question, odds: dict[str, float]) -> list[str]:
    party, peril, names = view.party, obstacle.peril, Names(view.game.members)
    name = names[terms.crossing(party, view.settings, obstacle).traveller.number]
    chance, harm = percent(max(odds.values())), peril.cost(obstacle.danger)
    stakes = f"{chance}.** {name} checks {peril.ability.title()}, or takes {harm}."
    is_tiring = detour_is_tiring(party, view.settings) and question.kind != "offer"
    tiring = f"1 Fatigue for {names[pathfinder(party).number]}"
    if question.kind == "offer":
        lines = [f"🎲 **Try it, {stakes}"]
    elif question.kind == "trap":
        way = f" {plain(peril.way_round, 200)}." if peril.way_round else ""
        cost, quiet = (f"costs {tiring}", "") if is_tiring else ("loses it", " You keep the surprise either way.")
        lines = [f"🥾 **Quickly, {stakes}{quiet}", f"↪️ **Carefully** is safe, but {cost}.{way}"]
    else:
        cost = f"this late, {tiring}" if is_tiring else "a hex of the day"
        lines = [f"🥾 **Go through, {stakes}", f"↪️ **Go round** safely: {cost}."]
    at_stake = Trouble(peril.trouble) if peril.trouble else Trouble.FATIGUE if is_tiring else None
    return [*lines, small(words.trouble_meaning(at_stake))] if at_stake else lines


def _dig(view: PartyView, dig: Dig) -> list[str]:
    sheet = digger(view.party)
    name = Names(view.game.members)[sheet.number]
    cave_in = f"a cave-in buries only this hoard's {dig.at_stake:,}, and {name} takes {dig.damage_dice}d6 damage"
    lines = [
        "More glints under loose stones.",
        f"⛏️ **Dig, {percent(dig.chance)}** for {dig.prize:,} more coin. Or else {cave_in}.",
        "🚪 **Leave** with all your coin, and give up the rest for good.",
    ]
    if sheet.hp <= 6 * dig.damage_dice:
        death = death_chance(sheet.troubles.get(Trouble.DEATH_DIE, 0))
        lines.append(small(f"At 0 HP, {name} dies {percent(death)} of the time."))
    return lines


def _way_on(party: Party, delving: Delving) -> list[str]:
    haul = f"with your {party.winnings:,} coin's worth" if party.winnings else "empty-handed"
    return [
        f"{_AHEAD.get(delving.ahead, 'All is quiet ahead.')} {count(delving.rooms_left, 'room')} to go.",
        small(f"Or leave {haul}. The rooms that are done stay done."),
    ]
