"""From the log, through a model, to a forecast."""
