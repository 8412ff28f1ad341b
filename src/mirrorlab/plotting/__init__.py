"""One style, and the marks that protocols share."""
