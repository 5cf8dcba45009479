"""Replaying a log through the code that serves users, and scoring what it predicted."""
