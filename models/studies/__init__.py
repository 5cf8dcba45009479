"""The experiments of the two papers. Each gives a report."""
