"""Looking back: one page with several views of the log."""
