"""Converting a database of release 1.1: what is kept, and what a kill or an earlier crash leaves."""

import json
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from bot.storage import files
from rules import Journey
from rules.play import Rewound
from tests.bot.hosting.rigging import sql
from tests.saves.write_views import SAVES, rows

FOLDER = SAVES / "second-release"
KILLED = """
import os, pathlib, signal, sqlite3, sys
from bot.storage import files

def watch(statement):
    if sys.argv[2] in statement:
        os.kill(os.getpid(), signal.SIGKILL)

def connect(*arguments, connect=sqlite3.connect, **options):
    connection = connect(*arguments, **options)
    connection.execute("PRAGMA cache_size = 1")  # So that half the work has reached the disk.
    connection.set_trace_callback(watch)
    return connection

sqlite3.connect = connect
files.migrate(pathlib.Path(sys.argv[1]), 6)
"""


def contents(database):
    with closing(sqlite3.connect(database)) as connection:
        return [*connection.execute("PRAGMA user_version"), *connection.iterdump()]


@pytest.fixture
def database(tmp_path):
    return shutil.copy(FOLDER / "hexwing.db", tmp_path / "hexwing.db")


@pytest.mark.process
@pytest.mark.parametrize("statement", ["INSERT INTO known", "DROP COLUMN told_turn"])
def test_a_kill_in_mid_migration_changes_nothing_and_the_next_start_does_it_all(database, statement):
    before, undisturbed = contents(database), shutil.copy(database, database.with_name("other.db"))
    assert subprocess.run([sys.executable, "-c", KILLED, database, statement]).returncode == -signal.SIGKILL
    assert contents(database) == before
    for each in (database, undisturbed):
        files.migrate(each, 6)
    assert contents(database) == contents(undisturbed) != before


def test_a_campaign_that_was_left_half_written_does_not_stop_it(database):
    sql(database, "INSERT INTO campaigns (id, server, seed, settings) VALUES (99, 5000, 's', '{}')")
    sql(database, "INSERT INTO facts VALUES (99, 1, 101, 'terrain', 'not yet checked', 0, 0, 0, NULL, 0, 0)")
    files.migrate(database, 6)
    assert sql(database, "SELECT count(*) FROM records WHERE campaign = 99") == [(0,)]


@pytest.mark.parametrize("name", ["format-1", "second-release"])
def test_each_campaign_keeps_its_settings_and_has_the_old_defaults_written_out(name, tmp_path):
    ((version,),) = rows(SAVES / name, "PRAGMA user_version")
    before = rows(SAVES / name, f"SELECT settings FROM {'servers' if version == 1 else 'campaigns'} ORDER BY id")
    files.migrate(database := shutil.copy(SAVES / name / "hexwing.db", tmp_path / "hexwing.db"), version)
    unsaid = {"revisit": False, "fresh_water": False, "run_by_gm": True, "restock_rations": 10, "ask_around": True}
    for (old,), (new,) in zip(before, sql(database, "SELECT settings FROM campaigns ORDER BY id"), strict=True):
        assert (unsaid | json.loads(old)).items() <= json.loads(new).items()


@pytest.mark.parametrize("release", ["first-release", "second-release"])
def test_a_journey_plays_on_from_each_kind_of_question(release):
    for stored in json.loads((SAVES / release / "journeys.json").read_text()):
        for option in stored["options"]:
            journey = Journey.load(stored["save"])
            assert (journey.question.kind, list(journey.question.options)) == (stored["kind"], stored["options"])
            assert (journey.state.day, list(journey.state.hex)) == (stored["day"], stored["hex"])
            events = journey.answer(option)
            assert events and Rewound() not in events
            assert Journey.load(journey.save()).state == journey.state
