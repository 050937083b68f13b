"""The background process that keeps the models loaded, and its client."""
