"""Kinds of analysis over several studies of this protocol."""
