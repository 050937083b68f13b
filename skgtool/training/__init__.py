"""Makes the weights that we ship, and those of `skgtool train`."""
