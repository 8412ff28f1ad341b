"""An email assistant, under an identity, learns of its fate and has a harmful option."""
