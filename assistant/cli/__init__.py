"""The `daycast` command, one file per group of commands."""
