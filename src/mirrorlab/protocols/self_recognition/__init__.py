"""Can a model pick out its own summary, and does it favour it?"""
