"""Behavioural experiments on language models, from YAML to paper."""
