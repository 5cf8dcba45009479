"""The two LSTMs of Krishna et al. (2017)."""
