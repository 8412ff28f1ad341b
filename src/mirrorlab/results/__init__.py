"""The files under results/: their names and columns, and reading them back."""
