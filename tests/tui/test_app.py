from tests.tui.driving import settle, shown


async def test_an_error_is_one_sentence_and_the_app_stays(run, app, fortnight):
    async with run() as pilot:
        await settle(pilot, "U")
        assert "There is nothing to redo." in shown(app)
        assert app.forecasts.latest.summary.blocks
