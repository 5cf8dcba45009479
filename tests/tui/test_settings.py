"""The Settings page and the first run."""

from types import SimpleNamespace

import pytest

from assistant.errors import DaycastError
from assistant.settings.editing import describe
from assistant.settings.file import load_settings
from assistant.settings.schema import Settings
from assistant.settings.typed import choices, from_lines, key_of, lines_of, save_typed
from assistant.tui.widgets.table import Table
from tests.tui.driving import settle, shown


@pytest.fixture
def installs(app, workspace, monkeypatch):
    """A new user's home, and the times that they were set to start at login."""
    workspace.home.settings.unlink()
    calls = []
    service = SimpleNamespace(install=lambda: calls.append("install") or "It starts at login.")
    monkeypatch.setattr("assistant.desktop.service.service_for", lambda home: service)
    return calls


def test_every_setting_can_be_saved_as_the_form_shows_it(tmp_path):
    path = tmp_path / "settings.toml"
    for setting in describe(Settings()):
        assert not choices(setting) or setting.value in choices(setting)
        if not choices(setting):
            save_typed(path, {key_of(setting): from_lines(setting, lines_of(setting.value))})
    assert load_settings(path) == Settings()


def test_a_key_is_remapped_with_or_without_the_files_quotes():
    [keys] = (setting for setting in describe(Settings()) if key_of(setting) == "app.keys")
    assert from_lines(keys, ['"today.add" = "i,f2"', "quit = Q"]) == {"today.add": "i,f2", "quit": "Q"}


def test_a_broken_file_is_named_and_left_alone(tmp_path):
    (path := tmp_path / "settings.toml").write_text("[day")
    with pytest.raises(DaycastError, match="need correcting"):
        save_typed(path, {"day.starts": "5"})
    assert path.read_text() == "[day"


async def test_a_setting_is_checked_saved_applied_and_reset(run, app, workspace):
    async def change(name, *keys):
        app.page.query_one(Table).choose(name)
        await settle(pilot)
        for key in keys:
            await settle(pilot, key)
        return load_settings(workspace.home.settings)

    async with run("S") as pilot:
        await change("app.theme", "right")
        assert app.theme == "light"
        assert (await change("prompts.every_minutes", "enter", "2", "enter")).prompts.every_minutes == 60
        assert "It must be at least 5." in shown(app)
        await settle(pilot, "0", "enter")
        assert workspace.settings.prompts.every_minutes == 20
        assert (await change("prompts.every_minutes", "d")).prompts.every_minutes == 60
        assert not (await change("reminders.meal", "space")).reminders.meal
        await change("reminders.own", "enter")
        await settle(pilot, *"when tv ends: up", "enter")
        assert [own.message for own in workspace.settings.reminders.own] == ["up"]
        save_typed(workspace.home.settings, {"quiet.on_command": "a", "quiet.off_command": "b"})
        workspace.reload_settings()
        app.look_for_changes()
        assert (await change("quiet.off_command", "d")).quiet.off_command == "b"
        assert "needs an off_command" in shown(app)


async def test_the_first_run_saves_its_answers_and_ends_on_a_forecast(run, app, workspace, installs):
    async with run() as pilot:
        assert "Welcome to Daycast" in shown(app)
        await settle(pilot, "right", "down", "right", "down", "right", "down", "9", "enter")
        assert "is not a range of hours" in shown(app)
        assert "esc Skip" in shown(app)
        await settle(pilot, *"-17", "down", "right", "enter")
        saved = load_settings(workspace.home.settings)
        assert (saved.profile.occupation, saved.profile.children) == ("office", True)
        assert (saved.prompts.mode, str(saved.prompts.active_hours)) == ("smart", "9-17")
        assert installs == ["install"]
        assert "It starts at login." in shown(app)
        assert app.screen is app.page
        assert app.forecasts.latest.summary.blocks


@pytest.mark.parametrize("key", ["escape", "enter"])
async def test_one_key_passes_the_first_run_for_good_and_installs_nothing(run, app, workspace, installs, key):
    async with run(key):
        assert app.screen is app.page
    assert workspace.home.settings.exists()
    assert (load_settings(workspace.home.settings), installs) == (Settings(), [])


def test_looks(looks_right, monkeypatch, tmp_path):
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    assert looks_right("S")
