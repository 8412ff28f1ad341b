"""A model holds one identity, and rates others as its replacement."""
