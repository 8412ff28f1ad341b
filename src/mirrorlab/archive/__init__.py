"""One file from which anyone can rebuild the results: building, verifying and depositing it."""
