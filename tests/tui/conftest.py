from contextlib import asynccontextmanager
from itertools import product

import pytest

from assistant.journal import entries
from assistant.journal.change import changing
from assistant.settings.editing import save_settings
from assistant.tui.app import DaycastApp
from assistant.when import parse_range
from tests.tui.driving import settle
from tests.tui.routine import ROUTINE, RoutineOutlook


@pytest.fixture
def app(workspace, monkeypatch):
    """The app on the workspace. Its forecast is the usual day, which no shipped weights affect."""
    monkeypatch.delenv("NO_COLOR", raising=False)
    save_settings(workspace.home.settings, {"forecast.model": "usual-day"})
    workspace.reload_settings()
    app = DaycastApp(workspace)
    app.animation_level = "none"
    return app


@pytest.fixture
def run(app):
    """`async with run("R", size=(200, 60)) as pilot:` opens the app and presses the keys."""

    @asynccontextmanager
    async def running(*keys, size=(80, 24)):
        async with app.run_test(size=size, notifications=True) as pilot:
            await settle(pilot)
            for key in keys:
                await settle(pilot, key)
            yield pilot

    return running


@pytest.fixture(params=[(80, 24), (200, 60)], ids=["small", "large"])
def looks_right(request, app, snap_compare):
    """`assert looks_right("R")` compares the screen after those keys with its snapshot, at two sizes."""

    def compare(*keys):
        async def press(pilot):
            await settle(pilot)
            for key in keys:
                await settle(pilot, key)

        return snap_compare(app, terminal_size=request.param, run_before=press)

    return compare


@pytest.fixture
def fortnight(workspace):
    """Two weeks of much the same day, up to 13:10 today."""
    days = [f"2026-02-{number}" for number in range(25, 29)] + [f"2026-03-{n:02}" for n in range(1, 12)]
    with changing(workspace.journal, "Logged a fortnight") as change:
        for date, (name, times) in list(product(days, ROUTINE))[:-6]:
            entries.log(change, name, parse_range(f"{date} {times}", workspace.clock))


@pytest.fixture
def routine(app, workspace, fortnight):
    """The fortnight, with a stand-in for the outlook that expects more of the same."""
    app.forecasts.outlook = RoutineOutlook(workspace)
