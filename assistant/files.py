"""Writing a file so that it is either whole or untouched."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def is_stream(path: Path) -> bool:
    """A pipe or a device, such as /dev/stdout, which can be written to but not replaced."""
    return path.exists() and not (path.is_file() or path.is_dir())


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield an empty private file that takes the place of `target` if the block succeeds."""
    target = target.resolve()
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.tmp")
    draft.touch(mode=0o600, exist_ok=False)
    try:
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
