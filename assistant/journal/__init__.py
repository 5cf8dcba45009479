"""The log: entries, activities, undo and backups. No other package knows SQL."""
