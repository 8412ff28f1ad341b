"""Statistics: arrays and frames go in, and estimates come out. Intervals are two-sided and 95%."""

ALPHA = 0.05
