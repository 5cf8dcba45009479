"""The one family of errors that users see."""


class DaycastError(Exception):
    """Its message is one plain sentence that says what is wrong and what to do."""
