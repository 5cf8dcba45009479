import json
import shlex
import shutil
from types import SimpleNamespace

import pytest

from assistant.clock import MINUTE
from assistant.exchange.exporting import export_log
from assistant.exchange.importing import import_readings
from assistant.exchange.options import ReadOptions
from assistant.exchange.sources import read_file
from assistant.journal.merge import Prefer
from assistant.journal.outgoing import Selection
from assistant.journal.store import Journal


@pytest.fixture
def bring(daycast, tmp_path):
    """bring(content, "--flag") imports a file, and returns the JSON summary, or the error if it `fails`."""

    def run(content, flags="", *, name="history.csv", fails=False):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        output = daycast(f"import {shlex.quote(str(path))} --json {flags}", fails=fails)
        return output if fails else json.loads(output)

    return run


@pytest.fixture
def fates():
    """The lines of a summary's first file, by why they were skipped or else by what became of them."""
    return lambda summary: {
        group["reason"] if group["outcome"] == "skipped" else group["outcome"]: group["lines"]
        for group in summary["files"][0]["outcomes"]
    }


@pytest.fixture
def logged(journal):
    """The log as `2025-10-25 22:30 510 sleep`: each entry's start, real minutes and activity."""

    def lines():
        return [
            f"{entry.start:%F %R} {(entry.end - entry.start) // MINUTE if entry.end else '…'} "
            f"{entry.activity.name}"
            for entry in journal.entries()
        ]

    return lines


@pytest.fixture
def machines(tmp_path_factory, new_home, clock):
    """`new()` is an empty log elsewhere, and `send(one, other)` exports one into another."""
    journals = []

    def new():
        folder = shutil.copytree(new_home, tmp_path_factory.mktemp("machine") / "home")
        journals.append(Journal(folder / "daycast.db", clock))
        return journals[-1]

    def send(source, target, format="json", prefer=Prefer.LOG):
        path = target.path.with_name(f"sent.{format}")
        export_log(source, Selection(), format, path)
        return import_readings(target, read_file(path, clock, ReadOptions(), target), prefer)

    yield SimpleNamespace(new=new, send=send)
    for journal in journals:
        journal.close()
