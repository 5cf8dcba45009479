"""Reading the settings file."""

from pathlib import Path

import msgspec

from assistant.errors import DaycastError
from assistant.settings.schema import Settings


def load_settings(path: Path) -> Settings:
    return parse_settings(path.read_bytes(), path) if path.exists() else Settings()


def parse_settings(content: bytes, path: Path) -> Settings:
    try:
        return msgspec.toml.decode(content.decode("utf-8-sig"), type=Settings, dec_hook=_read_written)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        problem = str(error).replace(" - at `$.", ", at `")
        raise DaycastError(f"The settings in {path} need correcting: {problem}.") from error


def _read_written(written: type, value: object) -> object:
    try:
        return written(str(value))
    except DaycastError as error:
        raise ValueError(str(error).rstrip(".")) from error  # msgspec then adds the setting's name.
