"""Templates for the text that models are shown."""
