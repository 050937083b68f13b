"""What runs a strategy, or the scorer, over documents and tables."""
