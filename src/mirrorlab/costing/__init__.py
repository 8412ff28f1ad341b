"""What a run would cost, what it could detect, and what it did cost."""
