from tests.settings_page import PAGE, page


def test_the_settings_page_is_up_to_date():
    assert PAGE.read_text("utf-8") == page(), "Run `python -m tests.settings_page`."
