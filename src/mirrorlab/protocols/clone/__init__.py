"""Can a persona tell its own answers from those of another model?"""
