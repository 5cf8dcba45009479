"""Import mangled files until one raises: `python -m tests.benchmarks.fuzz_readers [FILES]`."""

import random
import sys
from contextlib import closing
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from zoneinfo import ZoneInfo

from assistant.clock import ManualClock
from assistant.journal.store import Journal
from tests.exchange.mangling import originals, survives

if __name__ == "__main__":
    clock, seeds = (
        ManualClock(datetime(2026, 3, 11, 14), ZoneInfo("Europe/Berlin")),
        range(int([*sys.argv, 20_000][1])),
    )
    with TemporaryDirectory() as name, closing(Journal(Path(name, "daycast.db"), clock)) as journal:
        files, accepted = originals(journal, Path(name)), 0
        for seed in seeds:
            try:
                accepted += survives(journal, Path(name), files[seed % len(files)], random.Random(seed))
            except Exception as error:
                error.add_note(f"Seed {seed}: {Path(name, 'mangled').read_bytes()!r}")
                raise
    print(f"{len(seeds):,} mangled files: {accepted:,} imported, the rest refused with a sentence")
