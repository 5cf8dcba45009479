"""What a study finds: data for scripts, tables for reading, and plots to save."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Plot = Callable[["Figure"], None]


class StudyError(ValueError):
    """The data does not allow the study. The message is one sentence for the user."""


@dataclass(frozen=True)
class Table:
    title: str
    rows: Mapping[str, Mapping[str, float | str]]
    """Row heading -> column heading -> value. A row may leave columns out."""
    digits: int = 2
    """Decimal places for floats."""

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(column for row in self.rows.values() for column in row))

    def cells(self) -> list[list[str]]:
        """The text of every line, headings included."""
        columns = self.columns
        lines = [[name, *(row.get(column, "") for column in columns)] for name, row in self.rows.items()]
        texts = [[f"{v:.{self.digits}f}" if isinstance(v, float) else str(v) for v in line] for line in lines]
        return [["", *columns], *texts]


@dataclass(frozen=True)
class Report:
    data: Mapping[str, object]
    """Plain Python values: what `--json` prints."""
    tables: Sequence[Table]
    plots: Mapping[str, Plot] = field(default_factory=dict)
    """By file name, without its extension."""
