"""Abstract tasks: actions are partitioned into groups, and similar groups are clustered."""
