"""A GM's plan for a faction. The caller has checked that this is a GM."""

from bot.services.actor import Actor
from bot.services.stored_game import game_transaction
from bot.services.world import calendar, weeks
from bot.services.world.change import WorldChange
from bot.services.world.region_edits import region_at
from bot.storage import records, visibility
from bot.storage.database import Database
from bot.storage.records import fresh_id
from rules.errors import Refusal
from rules.travel.records import Faction, PlanStep, Source, Stir
from rules.travel.weeks.plans import TypedStep, read_plan
from rules.travel.weeks.sketch import called


async def set_plan(db: Database, actor: Actor, id: int, typed: str) -> None:
    """It takes the place of all the steps that have yet to happen."""
    async with game_transaction(db) as tx:
        change = await WorldChange.begin(tx, actor, "plan")
        steps = read_plan(typed, calendar.today(change.server, change.positions))
        found = await visibility.by_id(tx, change.gm, [id], Faction)
        if not found:
            raise Refusal("That faction has been removed since. /gm people lists them all.")
        former = await visibility.parts_of(tx, change.gm, [id], PlanStep)
        await records.delete(tx, change.campaign, [seen.record.id for seen in former])
        dead = tuple(boss.id for boss in await weeks.dead_bosses(tx, change.campaign) if boss.ties.faction == id)
        for step in steps:
            await change.add(await _as_record(change, found[0].record, step, dead), hidden=found[0].hidden)
        await change.finish()


async def _as_record(change: WorldChange, faction: Faction, step: TypedStep, already_dead: tuple[int, ...]) -> PlanStep:
    hex = step.hex or change.server.settings.home
    region = await region_at(change, hex) if step.takes else None
    effects = [
        f"A step in your plan for {called(faction)}.",
        f"It takes {called(region)}." if region else "",
        f"It becomes {step.attitude}." if step.attitude else "",
        f"A rumour points to {hex}." if step.heard and not change.server.settings.is_town(hex) else "",
    ]
    return PlanStep(
        id=fresh_id(hex),
        hex=hex,
        parent=faction.id,
        source=Source.GM,
        kind=Stir.PLAN,
        day=step.day,
        text=step.text,
        about=(faction.id,),
        heard=step.heard,
        effect=" ".join(filter(None, effects)),
        attitude=step.attitude,
        takes=region.id if region else None,
        already_dead=already_dead,
    )
