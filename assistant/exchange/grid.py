"""Time-slot grids: a row for each slot and a column for each day, or the other way round."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import groupby, pairwise, zip_longest

from assistant.clock import HOUR, ONE_DAY
from assistant.errors import DaycastError
from assistant.exchange import spellings
from assistant.exchange.dates import read_times
from assistant.exchange.limits import require_cells, require_rows
from assistant.exchange.options import ReadOptions
from assistant.exchange.problems import quoted
from assistant.exchange.shapes import Shape, shape_of
from assistant.exchange.table import MAX_TITLE_ROWS, Row, Table

_DAYS = {Shape.DATE, Shape.MOMENT}


def grid_table(rows: list[Row], options: ReadOptions) -> Table | None:
    """A row for each run of slots with the same activity, or None if this is no grid."""
    for top, (_, header) in enumerate(rows[:MAX_TITLE_ROWS]):
        shapes = list(map(shape_of, header))
        below = [cells for _, cells in rows[top + 1 : top + 100]]
        for left in range(min(3, len(header) - 1)):
            across = [shape for shape in shapes[left + 1 :] if shape is not Shape.EMPTY]
            if shapes[left] not in {Shape.TEXT, Shape.EMPTY} or not across:
                continue
            if _mostly(across, _DAYS) and _labels_names(below, left, {Shape.CLOCK}):
                grid = [cells[left:] for _, cells in rows[top:]]
                require_cells(len(grid) * max(map(len, grid)))
                return _blocks([list(cells) for cells in zip_longest(*grid, fillvalue="")], options)
            if len(across) > 3 and _mostly(across, {Shape.CLOCK}) and _labels_names(below, left, _DAYS):
                return _blocks([cells[left:] for _, cells in rows[top:]], options)
    return None


def _mostly(shapes: Sequence[Shape], wanted: set[Shape]) -> bool:
    return sum(shape in wanted for shape in shapes) > len(shapes) / 2


def _labels_names(rows: list[list[str]], left: int, labels: set[Shape]) -> bool:
    """Whether a column holds such labels, with no further times beside them."""
    return _mostly([shape_of("".join(cells[left : left + 1])) for cells in rows], labels) and not _mostly(
        [shape_of("".join(cells[left + 1 : left + 2])) for cells in rows], {Shape.CLOCK, *_DAYS}
    )


def _blocks(grid: list[list[str]], options: ReadOptions) -> Table:
    """`grid` has the slots across its top and the days down its side."""
    slots = _slots(grid[0])
    days = [cells for cells in grid[1:] if cells and shape_of(cells[0]) in _DAYS]
    labels = [f"{spellings.split_time(spellings.tidy(cells[0]))[0]} 00:00" for cells in days]
    rows: list[Row] = []
    for midnight, cells in zip(read_times([labels], options.date_order, options.year)[0], days, strict=True):
        if not midnight:
            raise DaycastError(f"{quoted(cells[0])} is not a date; correct it")
        filled = [(cells[index].strip(), span) for index, span in slots.items() if index < len(cells)]
        for key, run in groupby(filled, key=lambda slot: spellings.tidy(slot[0])):
            names, spans = zip(*run, strict=True)
            if key:
                rows.append(
                    (len(rows) + 1, [str(midnight + spans[0][0]), str(midnight + spans[-1][1]), names[0]])
                )
        require_rows(len(rows))
    return Table(["start", "end", "activity"], rows)


def _slots(labels: list[str]) -> dict[int, tuple[timedelta, timedelta]]:
    """Each slot's start and end from its day's midnight. They may run past the next one."""
    starts: dict[int, timedelta] = {}
    previous = timedelta()
    for index, label in enumerate(map(spellings.tidy, labels)):
        if index and (time := spellings.time_of_day((spellings.split_range(label) or [label])[0])):
            start = time.since_midnight
            while start < previous:
                start += ONE_DAY
            starts[index] = previous = start
    edges = list(starts.values())
    edges.append(previous + (previous - edges[-2] if len(edges) > 1 else HOUR))
    return dict(zip(starts, pairwise(edges), strict=True))
