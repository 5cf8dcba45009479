"""Cutting pieces into the timeline's rows: about one for each step of the clock, and never none."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

from assistant.clock import Clock, Span, offset_of
from assistant.tui.day.pieces import Nature, Piece


class Row(NamedTuple):
    span: Span
    piece: Piece
    number: int
    """Among the piece's rows, from 0."""
    last: bool
    is_boundary: bool
    """Whether the piece begins here, and not on an earlier day or before the now line."""


def rows_of(pieces: Iterable[Piece], day: Span, step: timedelta, clock: Clock) -> list[Row]:
    rows: list[Row] = []
    for piece in pieces:
        start, end = max(piece.span.start, day.start), min(piece.span.end, day.end)
        there, cuts = clock.where(start), [start]
        cut = next_step(start + step / 2 - timedelta(seconds=1), step)
        while cut <= end - step / 2:
            cuts.append(there.local(cut))
            cut += step
        begins = start == piece.span.start and not (rows and rows[-1].piece.nature is Nature.NOW)
        rows += [
            Row(Span(*edges), piece, number, number == len(cuts) - 1, begins and not number)
            for number, edges in enumerate(pairwise([*cuts, end]))
        ]
    return rows


def next_step(when: datetime, step: timedelta) -> datetime:
    """The next round time on the local clock, or the one before if `step` is negative."""
    return when + step - timedelta(seconds=int(when.timestamp()) + offset_of(when)) % step
