"""Looking back: reports, typical days, and progress towards goals."""
