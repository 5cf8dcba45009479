"""The folders that hold a user's data, which only that user can read."""

import os
from pathlib import Path
from typing import NamedTuple, Self


class Home(NamedTuple):
    data: Path
    config: Path

    @classmethod
    def at(cls, folder: Path) -> Self:
        return cls(folder, folder)

    @classmethod
    def of_user(cls) -> Self:
        if folder := os.environ.get("DAYCAST_HOME"):
            return cls.at(Path(folder).expanduser().absolute())
        import platformdirs

        folders = platformdirs.PlatformDirs("daycast", appauthor=False)
        return cls(folders.user_data_path, folders.user_config_path)

    @property
    def database(self) -> Path:
        return self.data / "daycast.db"

    @property
    def models(self) -> Path:
        return self.data / "models"

    @property
    def settings(self) -> Path:
        return self.config / "settings.toml"


def private_folder(folder: Path) -> Path:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder
