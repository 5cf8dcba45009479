import re
from datetime import time

import pytest

from assistant.errors import DaycastError
from assistant.settings.editing import commented_defaults, save_settings
from assistant.settings.file import load_settings
from assistant.settings.schema import Settings


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


def test_no_file_is_needed(path):
    assert load_settings(path).day.starts.time == time(4)


def test_every_example_in_the_commented_file_is_valid(path):
    path.write_text(commented_defaults(), "utf-8")
    assert load_settings(path) == Settings()
    path.write_text(re.sub(r"(?m)^# (\w+ = )", r"\1", commented_defaults()), "utf-8")
    assert load_settings(path).day == Settings().day


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ("[day\n", "line 1"),
        ("[day]\nstart = '5'", "start"),
        ("[day]\nstarts = 'dawn'", "day.starts"),
        ("[forecast]\nmodel = 'oracle'", "habit, usual-day"),
        ("[profile]\nchildren = 'two'", "profile.children"),
    ],
)
def test_a_bad_file_gets_one_sentence_that_names_the_fault(path, content, named):
    path.write_text(content)
    with pytest.raises(DaycastError, match=named) as error:
        load_settings(path)
    assert str(path) in str(error.value)
    assert "\n" not in str(error.value)


def test_saving_keeps_comments_and_refuses_bad_values(path):
    path.write_text("\ufeff# mine\n[day]\nstarts = '5am'\n", "utf-8")
    save_settings(path, {"profile.occupation": "student"})
    with pytest.raises(DaycastError):
        save_settings(path, {"day.starts": "dawn"})
    assert "# mine" in path.read_text("utf-8")
    assert (load_settings(path).day.starts.time, load_settings(path).profile.occupation) == (
        time(5),
        "student",
    )
