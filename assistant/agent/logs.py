"""The scheduler's log file. It records what kind of thing was sent, and not its text."""

import logging
from logging.handlers import RotatingFileHandler
from pathlib import Path

from assistant.settings.home import Home, private_folder

FORMAT = logging.Formatter("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S")
_LOGGERS = {"assistant": logging.INFO, "apscheduler": logging.ERROR, "desktop_notifier": logging.WARNING}


def log_file(home: Home) -> Path:
    return home.data / "daemon.log"


def file_handler(home: Home) -> logging.Handler:
    private_folder(home.data)
    return RotatingFileHandler(log_file(home), maxBytes=500_000, backupCount=2, encoding="utf-8", delay=True)


def attach(handler: logging.Handler) -> None:
    handler.setFormatter(FORMAT)
    for name, level in _LOGGERS.items():
        logging.getLogger(name).addHandler(handler)
        logging.getLogger(name).setLevel(level)


def detach(handler: logging.Handler) -> None:
    for name in _LOGGERS:
        logging.getLogger(name).removeHandler(handler)
    handler.close()
