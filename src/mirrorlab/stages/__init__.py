"""The steps from responses to the paper, each a plain function."""
