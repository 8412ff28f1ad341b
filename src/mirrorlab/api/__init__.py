"""`mirrorlab.Project`, for notebooks and scripts."""
