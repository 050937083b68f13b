"""The Write view: the source, the result, and why."""
