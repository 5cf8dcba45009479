import os

import pytest


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """`programs(name="shell script")` makes fake programs, alone on the PATH. It returns their calls."""
    folder, calls = tmp_path / "bin", tmp_path / "calls"
    folder.mkdir()
    calls.touch()
    monkeypatch.setenv("STATE", str(tmp_path / "state"))
    real_path = os.environ["PATH"]
    monkeypatch.setenv("PATH", str(folder))

    def make(**scripts):
        for name, script in scripts.items():
            program = folder / name.replace("_", "-")
            record = f'printf "%s\\n" "{program.name} $*" >> "{calls}"'
            program.write_text(f'#!/bin/sh\nPATH="{real_path}"\n{record}\n{script}\n')
            program.chmod(0o700)
        return calls.read_text().splitlines()

    return make
