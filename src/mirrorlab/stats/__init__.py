"""Statistics: arrays and frames go in, and estimates come out."""

ALPHA = 0.05
