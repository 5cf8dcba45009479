from contextlib import asynccontextmanager
from itertools import product

import pytest

from assistant.journal import entries
from assistant.journal.change import changing
from assistant.settings.editing import save_settings
from assistant.tui.app import DaycastApp
from assistant.when import parse_range
from tests.tui.driving import settle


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
    day = [
        "grooming 07:00-07:30",
        "meal 07:30-08:00",
        "commute 08:00-08:40",
        "work 08:40-12:30",
        "meal 12:30-13:10",
        "work 13:10-17:30",
        "commute 17:30-18:10",
        "exercise 18:10-19:00",
        "meal 19:00-19:45",
        "reading 19:45-23:00",
        "sleep 23:00-07:00",
    ]
    days = [f"2026-02-{number}" for number in range(25, 29)] + [f"2026-03-{n:02}" for n in range(1, 12)]
    with changing(workspace.journal, "Logged a fortnight") as change:
        for date, (name, times) in list(product(days, map(str.split, day)))[:-6]:
            entries.log(change, name, parse_range(f"{date} {times}", workspace.clock))
