"""The views beside Write."""
