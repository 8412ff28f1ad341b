"""Arrays and frames in, estimates out. Knows nothing of models."""
