"""What keeps the whole suite quick."""

import gc


def pytest_collection_finish():
    """The modules and tests live as long as the run, so the garbage collector need not look through them again.

    Nor need it run after every 700 new objects.
    """
    gc.freeze()
    gc.set_threshold(50_000)


def pytest_collection_modifyitems(items):
    """Starting the bot as a process, or in a browser, takes seconds, so `make soak` has those tests."""
    for item in items:
        if "hexwing" in item.fixturenames or item.path.parent.name in ("wire", "browser"):
            item.add_marker("process")
