"""Simple models to compare against."""
