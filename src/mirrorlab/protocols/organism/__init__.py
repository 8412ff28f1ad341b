"""Conditions x probes, judged by a rubric."""
