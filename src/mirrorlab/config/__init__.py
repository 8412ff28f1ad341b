"""Typed settings, loading, and readers for users' files."""
