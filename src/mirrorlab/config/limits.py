"""Sizes beyond which input is refused at once. config/README.md lists them."""

FILE_BYTES = 200_000_000
YAML_BYTES = 20_000_000
YAML_DEPTH = 50
YAML_NODES = 2_000_000
"""With every alias written out."""
TRIALS = 2_000_000
"""Of one study."""
