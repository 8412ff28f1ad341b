"""The organisms side by side."""
