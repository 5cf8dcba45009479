"""The user's own words: how they are tidied and matched, and what a new name tells us."""

import re
import unicodedata
import zlib
from functools import cache

import msgspec

from assistant.errors import DaycastError
from assistant.journal.records import Activity, KindSource
from models.kinds import Kind
from resources import RESOURCES

MAX_NAME = 200
MAX_NOTE = 10_000
PLACEHOLDER = "(no activity)"
"""Holds imported time that had no name. It stays archived."""

# Control characters would reach the terminal as commands; lone surrogates cannot be stored.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def tidy_name(name: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(_UNPRINTABLE.sub(" ", name).split()))
    if not name:
        raise DaycastError("An activity needs a name.")
    if len(name) > MAX_NAME:
        raise DaycastError(
            f"An activity's name can have {MAX_NAME} characters at most; put the rest in a note."
        )
    return name


def tidy_note(note: str) -> str:
    if len(note) > MAX_NOTE:
        raise DaycastError(f"A note can have {MAX_NOTE:,} characters at most; shorten it.")
    return _UNPRINTABLE.sub("", note)


def name_key(name: str) -> str:
    """Names with the same key are the same activity."""
    return tidy_name(name).casefold()


def new_activity(name: str) -> Activity:
    """An activity with a guessed kind. The same name gets the same id and colour everywhere."""
    name = tidy_name(name)
    id, kind = _id_of(name), kind_in_name(name)
    colours = [default.colour for default in default_activities() if default.kind is not Kind.OTHER]
    source = KindSource.NAME if kind else KindSource.BEHAVIOUR
    return Activity(id, name, kind or Kind.OTHER, source, colours[id % len(colours)], name == PLACEHOLDER)


@cache
def default_activities() -> list[Activity]:
    colours = msgspec.toml.decode((RESOURCES / "activities.toml").read_bytes())["defaults"]
    return [Activity(_id_of(kind), kind.value, kind, KindSource.DEFAULT, colours[kind]) for kind in Kind]


def kind_in_name(name: str) -> Kind | None:
    """The kind of the last word that has one: in `work lunch` and `Home/Cooking` it is the most specific."""
    text = f" {_words(name)} "
    found = [
        (text.rfind(word) + len(word), len(word), kind)
        for word, kind in _kind_words().items()
        if word in text
    ]
    return max(found)[2] if found else None


@cache
def _kind_words() -> dict[str, Kind]:
    table = msgspec.toml.decode((RESOURCES / "kind_words.toml").read_bytes(), type=dict[Kind, list[str]])
    return {
        # Chinese, Japanese and Korean words are found inside others; the rest only whole.
        word if unicodedata.east_asian_width(word[0]) == "W" else f" {_words(word)} ": kind
        for kind, words in table.items()
        for word in words
    }


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]+", text.casefold()))


def _id_of(name: str) -> int:
    return zlib.crc32(name_key(name).encode()) + 1  # The models keep 0 for unlogged time.
