"""Loading and checking a configuration, finding protocols, and reading imports."""
