"""Pure rules that decide what to say, the scheduler that runs them, and replays."""
