from tests.exchange.samples import TRACKERS
from tests.tui.driving import settle, shown


async def fill(pilot, text, *keys):
    pilot.app.focused.value = text
    await settle(pilot)
    for key in keys:
        await settle(pilot, key)


async def test_an_import_is_previewed_adjusted_made_and_undone(run, app, journal, tmp_path):
    (tmp_path / "[b]toggl.csv").write_text(TRACKERS["Toggl"].replace("budget", "[/b]"), "utf-8")
    async with run("M") as pilot:
        await fill(pilot, f"{tmp_path}/[b]to", "end", "right", "enter")
        assert "[b]toggl.csv (Toggl): 4 rows" in shown(app)
        assert journal.count() == 0
        for key in ("down", "down", "right", "right"):
            await settle(pilot, key)
        assert "The activity comes from Description" in shown(app)
        await settle(pilot, "enter")
        assert journal.entries()[1].activity.name == "[/b]"
        await settle(pilot, "enter")
        await settle(pilot, "u")
        assert journal.count() == 0


async def test_what_a_file_leaves_open_is_asked(run, app, journal, tmp_path):
    (tmp_path / "log.csv").write_text("03/04 9:00,03/04 10:00,work\n")
    async with run("M") as pilot:
        await fill(pilot, f"{tmp_path}/nothing.csv", "enter")
        assert "No such file" in " ".join(shown(app).replace("│", "").split())
        await fill(pilot, f"{tmp_path}/log.csv", "enter")
        assert "could have the day or the month first" in shown(app)
        await settle(pilot, "right")
        assert "have no year" in shown(app)
        await fill(pilot, "2025", "enter", "enter")
    assert f"{journal.entries()[0].start:%F}" == "2025-04-03"


async def test_an_export_asks_before_it_replaces_a_file(run, app, log, tmp_path):
    log("work 9-10", "tv 10-11")
    (target := tmp_path / "log.ics").write_text("precious")
    async with run("E", "up", "up") as pilot:
        await fill(pilot, "tv", "down")
        await fill(pilot, str(target))
        await pilot.press("enter")
        await pilot.pause()
        assert (target.read_text(), "already exists" in shown(app)) == ("precious", True)
        await settle(pilot, "y")
        assert "Exported 1 entry" in shown(app)
    assert "SUMMARY:tv" in target.read_text()
