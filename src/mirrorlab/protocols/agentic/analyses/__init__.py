"""Analyses over several agentic studies."""
