"""An expedition told as news: a headline, and a sentence for each kind of thing that the town would ask about.

A table's or a GM's text may be any English at all, so it is quoted, and never worked into a sentence.
"""

from collections import Counter
from collections.abc import Iterable

from bot.cards.text import count, in_a_sentence, line, listed, plain, prose, sentence
from bot.cards.town import company, deeds
from bot.cards.world import words
from bot.services.travel.reports import ExpeditionReport
from rules.travel import events as ev
from rules.travel.encounters import FOE_ROWS
from rules.travel.facts import FEATURES, About
from rules.travel.hexes import Hex
from rules.travel.referee.events import GaveUp, LayDying, Welcomed
from rules.travel.sites import SiteKind

MOST_OF_A_KIND = 3
"""More would not fit a phone's screen, and the journal has them all."""
ENCOUNTER_LENGTH = 200


def headline(report: ExpeditionReport) -> str:
    """Unescaped."""
    if not report.expedition.returned:
        return "Lost in the wilds"
    if dead := company.the_dead(report):
        names, cause = listed([line(member.name, 32) for member in dead], 2), deeds.cause_of_death(report, dead[0].seat)
        return f"Farewell to {names}, lost to {line(cause, 50)}" if cause else f"Farewell to {names}"
    if done := deeds.headline(report):
        return done
    # Only those that the summary has room to name.
    news = [found.site.name for found in _new_sites(report)[: MOST_OF_A_KIND - 1] if found.site and found.site.name]
    if news := news or list(_names_given(report).values()):
        return f"Word of {line(in_a_sentence(news[0]), 50)}"
    if visits := list(_visits(report).values()):
        return f"A visit to {line(in_a_sentence(visits[0]), 50)}"
    if town := _other_town(report):
        return f"The way to {line(in_a_sentence(town), 50)}"
    if named := [each.name for each in _finds(report, About.ENCOUNTER) if each.name]:
        return f"A meeting with {line(named[0], 50)}"
    return "Home with treasure" if _treasures(report) else "Home from the wilds"


def summary(report: ExpeditionReport) -> list[str]:
    if not report.expedition.returned:
        return [f"{in_brief(report, 8)} Nobody knows what it saw."]
    parts = (_opening, deeds.told, _discoveries, _rumours, _meetings, _gains, _losses, company.comings_and_goings)
    return list(filter(None, (tell(report) for tell in parts)))


def in_brief(report: ExpeditionReport, most_names: int) -> str:
    if not report.expedition.returned:
        party = f"The party of {company.who(report, most_names)}" if report.travellers else company.who(report)
        return f"{party} set out on day {report.expedition.first_day}, and did not return."
    return f"{company.names(company.at_the_end(report), most_names) or 'The party'} {_ending(report)}."


def _other_town(report: ExpeditionReport) -> str:
    """The name or the label of the town where it ended, unless that is home. Unescaped."""
    if not report.moves:
        return ""
    last = report.moves[-1]
    if last.place == "home" if isinstance(last, ev.Entered) else last.hex == report.settings.home:
        return ""
    names = (each.name for each in report.events(ev.Reached) if each.fact.hex == last.hex)
    return next(names, f"the town at {last.hex}")


def _ending(report: ExpeditionReport) -> str:
    town = _other_town(report)
    return f"reached {_name(town)}" if town else "came home"


def _opening(report: ExpeditionReport) -> str:
    expedition, arrivals = report.expedition, report.events(ev.Entered)
    days = count(expedition.last_day - expedition.first_day + 1, "day")
    hexes = count(sum(arrival.direction is not None for arrival in arrivals), "hex")
    who = company.names(company.all_the_way(report)) or "The party"
    text = f"{who} spent {days} in the wilds, and walked {hexes}."
    if not arrivals:
        return text
    end = report.moves[-1].hex
    start = end if expedition.start is None else Hex.numbered(expedition.start)
    if start != end:
        is_home = start == report.settings.home
        town = words.town_in_a_sentence(report.settings.town_name) if is_home else f"the town at {start}"
        return f"{text} They set out from {town}, and {_ending(report)}."
    if len(arrivals) > 2:
        furthest = max((arrival.hex for arrival in arrivals), key=lambda hex: report.settings.grid.distance(hex, end))
        text += f" They got as far as {furthest}."
    return f"{text} They are back in {_name(town)}." if (town := _other_town(report)) else text


def _new_sites(report: ExpeditionReport) -> list[ev.Found]:
    """Those that no earlier report has had. What a rumour led to is first, and what was only seen from afar last."""
    meant = {each.fact.id for each in report.events(ev.RumourTraced)}
    rumoured = {each.fact.hex for each in report.events(ev.RumourSettled)}
    walked = {each.hex for each in report.events(ev.Entered)}
    sites: dict[object, ev.Found] = {}
    for each in (each for each in report.told if each.seq not in report.retold):
        event = each.event
        found = ev.Found(event.fact, site=event.site) if isinstance(event, ev.Revealed) else event
        if isinstance(found, ev.Found) and found.fact.about in FEATURES and not found.again:
            sites[found.fact.id or found.fact] = found
    wild = (found for found in sites.values() if not report.settings.is_town(found.fact.hex))
    return sorted(
        wild, key=lambda each: (each.fact.id not in meant, each.fact.hex not in rumoured, each.fact.hex not in walked)
    )


def _visits(report: ExpeditionReport) -> dict[Hex, str]:
    """The named places where the party found nothing new, with any that a rumour led to first."""
    rumoured = {each.fact.hex for each in report.events(ev.RumourSettled)}
    left_out = {found.fact.hex for found in _new_sites(report)} | set(report.settings.towns)
    reached = sorted(report.events(ev.Reached), key=lambda each: each.fact.hex not in rumoured)
    return {each.fact.hex: each.name for each in reached if each.fact.hex not in left_out}


def _names_given(report: ExpeditionReport) -> dict[Hex, str]:
    return {each.fact.hex: each.fact.text for each in report.events(ev.Noted) if each.fact.about is About.NAME}


def _discoveries(report: ExpeditionReport) -> str:
    told = deeds.places_told_of(report)
    new = (each for each in _new_sites(report) if not (each.site and (each.fact.hex, each.site.name) in told))
    found = [f"{_site(each)} at {each.fact.hex}" for each in new]
    visited = [f"{_name(name)} at {hex}" for hex, name in _visits(report).items() if (hex, name) not in told]
    named = [f"{hex} **{plain(name, 40)}**" for hex, name in _names_given(report).items()]
    parts = [
        f"⭐ They found {_some(found)}." if found else f"⭐ They visited {_some(visited)}." if visited else "",
        f"🏷️ They named {_some(named)}." if named else "",
    ]
    return "\n".join(filter(None, parts))


def _meetings(report: ExpeditionReport) -> str:
    lines = []
    done = {each.fact.id for each in report.events(ev.Deed)}
    if met := [each for each in _finds(report, About.ENCOUNTER) if each.fact.id not in done]:
        # There is room to tell one in full, and a foe is the bigger news.
        told = max(met, key=lambda each: each.row if each.row in FOE_ROWS else 0).fact
        which = "an encounter at" if len(met) == 1 else f"{len(met)} encounters. One was at"
        # Beside what the party did, it is small news.
        tale = "." if done else f": “{sentence(plain(prose(told.text), ENCOUNTER_LENGTH))}”"
        lines.append(f"⚔️ They tell of {which} {told.hex}{tale}")
    if hazards := sorted({each.fact.hex for each in _finds(report, About.HAZARD) if each.fact.id not in done}):
        lines.append(f"⚠️ They warn of danger at {_some(map(str, hazards))}.")
    return "\n".join(lines)


def _treasures(report: ExpeditionReport) -> list[str]:
    """What came back on the sheets, and what came back unshared and has not been hidden since."""
    found = {each.fact.id for each in _finds(report, About.TREASURE)}
    return [*report.haul.gained, *(name for id, name in report.haul.unshared if id in found)]


def _gains(report: ExpeditionReport) -> str:
    treasures = _treasures(report)
    coin = report.haul.coin
    gains = [f"{coin:,} coin"] if coin > 0 else []
    if treasures:
        how_many = "a treasure" if len(treasures) == 1 else count(len(treasures), "treasure")
        quoted = [_quoted(text) + (f" ×{times}" if times > 1 else "") for text, times in Counter(treasures).items()]
        gains.append(f"{how_many}: {_some(quoted)}")
    return f"💰 They brought back {listed(gains)}." if gains else ""


def _losses(report: ExpeditionReport) -> str:
    suffered = report.events(ev.Suffered)
    amounts: Counter[str] = Counter()
    for each in suffered:
        amounts[each.harm] += each.amount

    rations = sum(ate.rations for ate in report.events(ev.Ate)) + amounts["rations"]
    rations += sum(each.rations for each in report.events(GaveUp))
    # A refereed town has healed the living by now, so the sheets no longer show what was suffered.
    wounds = 0 if report.events(Welcomed) else -report.haul.hp
    coin, items = -report.haul.coin, len(report.haul.lost)
    losses = [
        count(items, "item") if items else "",
        "weapons" if amounts["weapons"] else "",
        f"{wounds:,} HP" if wounds > 0 else "",
        f"{coin:,} coin" if coin > 0 else "",
        words.rations(rations) if rations else "",
    ]
    cost = f"🥾 It cost them {listed(list(filter(None, losses)))}." if any(losses) else ""
    return " ".join(filter(None, [cost, _close_calls(report)]))


def _close_calls(report: ExpeditionReport) -> str:
    """The dead have a line of their own."""
    died = {each.who: each.died for each in report.events(LayDying)}
    lived = [member for member in report.travellers if died.get(member.seat) is False]
    return f"{company.names(lived)} nearly died." if lived else ""


def _rumours(report: ExpeditionReport) -> str:
    uncovered = {found.fact.hex for found in _finds(report, About.CONCEALED)}
    proved, false, unproved = list[str](), list[str](), list[str]()
    for each in report.events(ev.RumourSettled):
        if not each.true:
            false.append(str(each.fact.hex))
        elif each.proved or each.fact.hex in uncovered:
            proved.append(str(each.fact.hex))
        else:
            unproved.append(str(each.fact.hex))
    parts = [
        f"What was said of {_some(proved)} is true." if proved else "",
        f"What was said of {_some(false)} is false." if false else "",
        f"They found no proof of the tale of {_some(unproved)}." if unproved else "",
    ]
    return f"{words.MARKS[About.RUMOUR]} {' '.join(filter(None, parts))}" if any(parts) else ""


def _finds(report: ExpeditionReport, *kinds: About) -> list[ev.Found]:
    return [found for found in report.events(ev.Found) if found.fact.about in kinds]


def _site(found: ev.Found) -> str:
    if found.site and found.site.name:
        return _name(found.site.name)
    return f"a {found.site.kind}" if found.site and found.site.kind is not SiteKind.OTHER else _quoted(found.fact.text)


def _name(name: str) -> str:
    return f"**{plain(in_a_sentence(name), 50)}**"


def _quoted(text: str) -> str:
    return f"“{plain(prose(text).removesuffix('.'), 90)}”"


def _some(things: Iterable[str]) -> str:
    return listed(list(dict.fromkeys(things)), MOST_OF_A_KIND)
