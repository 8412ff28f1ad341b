"""Rubrics and verdicts."""
