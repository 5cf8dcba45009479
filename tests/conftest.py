import os
import shlex
import shutil
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from click.testing import CliRunner
from hypothesis import settings

from assistant.cli.main import main
from assistant.clock import Clock, ManualClock
from assistant.journal import entries
from assistant.journal.change import changing
from assistant.settings.home import Home
from assistant.when import parse_range, split_activity
from assistant.workspace import Workspace

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _never_the_real_home(tmp_path, monkeypatch):
    monkeypatch.setenv("DAYCAST_HOME", str(tmp_path / "home"))


@pytest.fixture
def clock():
    """Wednesday 11 March 2026, 14:00 in Berlin."""
    return ManualClock(datetime(2026, 3, 11, 14), ZoneInfo("Europe/Berlin"))


@pytest.fixture(scope="session")
def new_home(tmp_path_factory):
    """A migrated, empty home to copy, which is quicker than making one."""
    workspace = Workspace(Home.at(tmp_path_factory.mktemp("new-home")), Clock())
    workspace.journal.revision()
    workspace.journal.close()
    return workspace.home.data


@pytest.fixture
def workspace(tmp_path, new_home, clock):
    workspace = Workspace(Home.at(shutil.copytree(new_home, tmp_path / "home")), clock)
    yield workspace
    workspace.journal.close()


@pytest.fixture
def journal(workspace):
    return workspace.journal


@pytest.fixture
def log(workspace):
    """log("work 9-12", "lunch yesterday 12:00-12:30") adds entries, and returns the last."""

    def add(*lines):
        for line in lines:
            name, period = split_activity(line, workspace.clock)
            with changing(workspace.journal, line) as change:
                entry = entries.log(change, name, parse_range(period, workspace.clock))
        return entry

    return add


@pytest.fixture
def daycast(workspace):
    """daycast("log work 9-10") runs a command on the workspace, and checks whether it succeeds."""

    def run(line, *, fails=False, input=None):
        result = CliRunner().invoke(
            main, shlex.split(line), obj=workspace, input=input, catch_exceptions=False
        )
        assert bool(result.exit_code) == fails, result.output
        return result.stderr if fails else result.stdout

    return run
