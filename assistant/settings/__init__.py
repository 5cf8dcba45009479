"""Where Daycast keeps things, and what the user has chosen."""
