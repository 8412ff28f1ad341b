"""Whether what is on disk is current: digests, stamps and receipts."""
