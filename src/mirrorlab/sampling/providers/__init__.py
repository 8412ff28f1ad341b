"""Sending a request to a provider, and reading its reply or its error."""
