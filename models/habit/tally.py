"""Tables of fading counts, read either after the whole history or as they stood before each episode."""

from functools import cache
from typing import NamedTuple

import numpy as np

from models.episodes import Floats, Ints

KEYS = 65521
"""Keys are taken modulo this prime. Only runs of three from a large vocabulary ever reach it."""
Index = Ints | int


def bell(apart: Floats) -> Floats:
    """Like a Gaussian, with heavier tails: a count some way off is worth more than none at all."""
    return np.asarray((1 + apart**2 / 5) ** -3)


@cache
def blur(slots: int, width: float, *, circular: bool = False) -> Floats:
    """[slots, slots]: how much a count in one slot says about another, 1 for the same slot."""
    apart = np.abs(np.arange(slots)[:, None] - np.arange(slots))
    if circular:
        apart = np.minimum(apart, slots - apart)
    return bell(apart / width).astype(np.float32)


class Entries(NamedTuple):
    """Each adds its amount to a cell [key, slot, column]. Each array is [episodes, entries for each]."""

    key: Ints
    slot: Ints
    column: Ints
    amount: Floats


class Tally:
    """The sum of some entries, which `kernel` [slots written, slots read] spreads over like slots."""

    def __init__(self, entries: Entries, kernel: Floats, columns: int, summed: slice = slice(None)) -> None:
        keys = entries.key % KEYS
        used = np.flatnonzero(np.bincount(keys.ravel()))
        # Block 0 stays empty, for keys that were never written.
        self._blocks = np.zeros(keys.max(initial=0) + 2, dtype=np.int32)
        self._blocks[used] = np.arange(len(used)) + 1
        self._block, written = self._blocks.take(keys), len(kernel)
        cell = (self._block * written + entries.slot) * columns + entries.column
        size = (len(used) + 1) * written * columns
        counts = np.bincount(cell[summed].ravel(), entries.amount[summed].ravel(), size)
        self._counts = self._spread(np.asarray(counts, np.float64).reshape(-1, written, columns), kernel)
        _, self._slots, self._columns = self._counts.shape

    def rows(self, key: Index, slot: Ints) -> Floats:
        """[moments, columns]. `slot` is [moments, 1]."""
        return self._take(self._counts.reshape(-1, self._columns), self._row(key, slot)[:, 0])

    def cells(self, key: Index, slot: Index, column: Ints) -> Floats:
        """[moments, options], to which the arguments broadcast."""
        return self._take(self._counts.reshape(-1), self._row(key, slot) * self._columns + column)

    def _row(self, key: Index, slot: Index) -> Ints:
        row: Ints = self._blocks.take(key % KEYS, mode="clip") * self._slots + slot
        return row

    def _spread(self, counts: Floats, kernel: Floats) -> Floats:
        counts = counts.astype(np.float32)
        return kernel.T @ counts if len(kernel) > 1 else counts

    def _take(self, counts: Floats, where: Ints) -> Floats:
        return counts.take(where, axis=0)


class Replay(Tally):
    """A tally that is read for each of the last episodes in turn, and holds only those before it.

    `faded` is what each of those episodes counts for at the end, so dividing by it turns the clock back.
    """

    def __init__(self, entries: Entries, kernel: Floats, columns: int, faded: Floats) -> None:
        first = len(entries.amount) - len(faded)
        super().__init__(entries, kernel, columns, slice(first))
        parts = (self._block, entries.slot, entries.column, entries.amount)
        block, slot, column, amount = (part[first:] for part in np.broadcast_arrays(*parts))
        self._later = block.tolist(), column.tolist(), kernel[slot] * amount[..., None]
        self._faded = faded

    def _spread(self, counts: Floats, kernel: Floats) -> Floats:
        return kernel.T @ counts  # In double precision: old amounts are too faint for single.

    def _take(self, counts: Floats, where: Ints) -> Floats:
        table = self._counts.copy()
        growing, found = table.reshape(counts.shape), np.empty((*where.shape, *counts.shape[1:]))
        for moment, (blocks, columns, amounts) in enumerate(zip(*self._later, strict=True)):
            found[moment] = growing[where[moment]]
            for entry, block in enumerate(blocks):
                table[block, :, columns[entry]] += amounts[entry]
        return np.asarray(found / self._faded[:, None], dtype=np.float32)
