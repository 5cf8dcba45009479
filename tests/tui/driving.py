"""Driving the app from a test, and looking at it."""

import asyncio
import subprocess


async def settle(pilot, *keys):
    """Press keys, then wait until the workers that they set off have finished and been drawn."""
    await pilot.press(*keys)
    await pilot.pause(0)
    while any(not worker.is_finished for worker in pilot.app.workers):
        await asyncio.sleep(0.005)
        await pilot.pause(0)
    await pilot.pause(0)


def shown(app):
    """The text on the screen, dialogs and toasts included."""
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


def picture(app, path):
    """Save the screen as a PNG. It needs rsvg-convert, and looks best with Fira Code installed."""
    svg = app.export_screenshot().replace("<svg ", '<svg xml:space="preserve" ', 1)
    subprocess.run(["rsvg-convert", "-o", path], input=svg.encode(), check=True)


def logged(workspace, day=None):
    """A day's entries, such as `work 09:00-12:00`. A running one has no end."""
    found = workspace.journal.entries(*workspace.day_span(day or workspace.today()))
    return [f"{e.activity.name} {e.start:%H:%M}-{f'{e.end:%H:%M}' if e.end else ''}" for e in found]
