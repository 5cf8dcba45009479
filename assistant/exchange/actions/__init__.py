"""Files of low-level actions: from a smart home, or from a tracker of foreground apps."""
