"""Reading a provider's reply. A stored one is read anew each time, so this imports no client."""
