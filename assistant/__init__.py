"""The Daycast application."""
