"""Responses and pending batches on disk."""
