"""Prediction only: no database, clock, settings or screen."""
