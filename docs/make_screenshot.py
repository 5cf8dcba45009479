"""Draw the README's picture of the demo: python docs/make_screenshot.py"""

import asyncio
import os
import re
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from assistant.clock import ManualClock
from assistant.settings.home import Home
from assistant.tui.app import DaycastApp
from assistant.tui.demo import fill_demo
from assistant.workspace import Workspace

MOMENT = datetime(2026, 3, 11, 14, 20)
SIZE = 160, 46


async def draw(workspace: Workspace) -> str:
    app = DaycastApp(workspace, demo=True)
    async with app.run_test(size=SIZE) as pilot:
        while not app.forecasts.latest or any(not worker.is_finished for worker in app.workers):
            await pilot.pause(0.2)
        await pilot.pause(0.2)
        return app.export_screenshot(title="daycast demo")


def self_contained(svg: str) -> str:
    """Rich links to a web font. Without it the viewer's own is used, and nothing is fetched."""
    svg = re.sub(r"@font-face \{.*?\}|<!--.*?-->", "", svg, flags=re.DOTALL)
    svg = svg.replace("Fira Code, monospace", '"Fira Code", Menlo, Consolas, "DejaVu Sans Mono", monospace')
    return svg.replace("<svg ", '<svg xml:space="preserve" ', 1)


if __name__ == "__main__":
    os.environ.pop("NO_COLOR", None)
    with TemporaryDirectory() as folder:
        workspace = Workspace(Home.at(Path(folder)), ManualClock(MOMENT, UTC))
        fill_demo(workspace)
        picture = self_contained(asyncio.run(draw(workspace)))
        workspace.journal.close()
    Path(__file__).with_name("screenshot.svg").write_text(picture, encoding="utf-8")
