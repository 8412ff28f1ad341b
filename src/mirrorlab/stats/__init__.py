"""Arrays and frames in, estimates out. Knows nothing of models."""

ALPHA = 0.05
