"""What commands share: the workspace, JSON output, and progress bars."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Concatenate, ParamSpec

import click
import msgspec

from assistant.clock import Clock
from assistant.settings.home import Home
from assistant.workspace import Workspace

P = ParamSpec("P")

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def pass_workspace(command: Callable[Concatenate[Workspace, P], None]) -> Callable[P, None]:
    """Give a command the workspace that its caller supplied as click's `obj`, or else the user's own."""

    @wraps(command)
    def with_workspace(*args: P.args, **kwargs: P.kwargs) -> None:
        context = click.get_current_context()
        workspace = context.find_object(Workspace) or Workspace(Home.of_user(), Clock())
        context.call_on_close(workspace.journal.close)
        command(workspace, *args, **kwargs)

    return with_workspace


def echo_json(value: object) -> None:
    click.echo(msgspec.json.format(msgspec.json.encode(value)))


def swatch(colour: str, text: str = "■") -> str:
    """Text in an activity's colour. Click drops the colour in a pipe."""
    red, green, blue = bytes.fromhex(colour[1:])
    return click.style(text, fg=(red, green, blue))


def padded(text: str, width: int) -> str:
    return text + " " * (width - cell_width(text))


def cell_width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Yield a function to tell what share is done. The bar shows only on a terminal."""
    steps = 200
    with click.progressbar(length=steps, label=label, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
        yield lambda share: bar.update(round(share * steps) - bar.pos)
