"""The Self-Reference Test: how elaborately does a system describe itself?"""
