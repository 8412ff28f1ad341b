"""Small open models served by llama-server on loopback."""
