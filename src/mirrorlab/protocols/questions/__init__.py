"""A researcher's own design: any conversation, measures and contrasts, from YAML."""
