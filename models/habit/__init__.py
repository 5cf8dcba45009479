"""The default model: counts of one person's habits, weighed by two small networks."""
