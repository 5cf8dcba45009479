"""An LSTM of how Americans spend a day, which carries a forecast until the user's own habits are known."""
