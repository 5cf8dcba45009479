"""What the models of Krishna et al. (2017) share: their view of a day, and the way into a forecast."""
