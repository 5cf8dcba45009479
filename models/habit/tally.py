"""Tables of fading counts, read either after the whole history or as they stood before each episode."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from models.episodes import Floats, Ints

TOTAL = -1
"""The column that holds the sum of the others."""


@cache
def blur(slots: int, width: float, *, circular: bool = False) -> Floats:
    """[slots, slots]: how much a count in one slot says about another, 1 for the same slot."""
    apart = np.abs(np.arange(slots)[:, None] - np.arange(slots))
    if circular:
        apart = np.minimum(apart, slots - apart)
    # Heavier tails than a Gaussian's: a near miss is worth more than no count at all.
    return ((1 + (apart / width) ** 2 / 5) ** -3).astype(np.float32)


@dataclass(frozen=True)
class Tally:
    """Entry i adds `amount[i]` to a cell [key, column, slot], and `kernel` spreads it over other slots.

    A key is any integer, and one that was never written reads as zero.
    """

    episode: Ints
    """The episode that each entry comes from, in order."""
    key: Ints
    column: Ints
    slot: Ints
    amount: Floats
    """[half-lives, entries], faded as at the end of the history."""
    columns: int
    kernel: Floats
    """[slots written, slots read]"""

    def read(self, key: Ints, column: Ints, slot: Ints) -> Floats:
        """[half-lives, ...]: the counts in these cells at the end of the history."""
        return self._counts.take(self._cell(key, column, slot), axis=1)

    def replay(self, key: Ints, column: Ints, slot: Ints, first: int) -> Floats:
        """Like `read`, but row i sees only the episodes before episode `first + i`."""
        cells, slots = self._cell(key, column, slot), self.kernel.shape[1]
        bounds = np.searchsorted(self.episode, first + np.arange(len(cells) + 1))
        later = slice(bounds[0], None)
        counts = np.ascontiguousarray(self._summed(slice(bounds[0]), np.float64).T)
        by_row = counts.reshape(-1, slots, len(self.amount))
        spread = self.kernel[self.slot[later], :, None] * self.amount.T[later, None, :]
        rows, totals = (self._row(self.key[later], c).tolist() for c in (self.column[later], np.array(TOTAL)))
        found, entries = np.empty((*cells.shape, len(self.amount))), (bounds - bounds[0]).tolist()
        for i, wanted in enumerate(cells):
            found[i] = counts.take(wanted, axis=0)
            for entry in range(entries[i], entries[i + 1]):
                by_row[rows[entry]] += spread[entry]
                by_row[totals[entry]] += spread[entry]
        return np.moveaxis(found, -1, 0)

    @cached_property
    def _keys(self) -> Ints:
        """The keys in use, then one that stands for all others."""
        keys = np.sort(np.append(self.key, np.iinfo(np.int64).max))
        return keys[np.append(keys[1:] != keys[:-1], True)]

    def _row(self, key: Ints, column: Ints) -> Ints:
        position = np.searchsorted(self._keys, key)
        position = np.where(self._keys[position] == key, position, len(self._keys) - 1)
        return position * (self.columns + 1) + column + 1

    def _cell(self, key: Ints, column: Ints, slot: Ints) -> Ints:
        cell: Ints = self._row(key, column) * self.kernel.shape[1] + slot
        return cell

    @cached_property
    def _counts(self) -> Floats:
        return self._summed(slice(None), np.float32)

    def _summed(self, entries: slice, precision: type[np.floating]) -> Floats:
        """[half-lives, cells]"""
        slots = len(self.kernel)
        row = np.searchsorted(self._keys, self.key[entries]) * (self.columns + 1)
        cell = np.concatenate([row + self.column[entries] + 1, row]) * slots + np.tile(self.slot[entries], 2)
        size = len(self._keys) * (self.columns + 1) * slots
        amounts = np.tile(self.amount[:, entries], 2)
        if precision is np.float32:
            amounts = np.where(np.abs(amounts) < 1e-9, 0, amounts)  # Subnormal numbers are very slow.
        counts = np.array([np.bincount(cell, amount, size) for amount in amounts], dtype=precision)
        if slots > 1:
            counts = counts.reshape(-1, slots) @ self.kernel
        return counts.reshape(len(amounts), -1)
