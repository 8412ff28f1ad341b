"""Requests, the store, and buying what the store lacks."""
