"""A day on the timeline and the ways to change it, apart from any widget."""
