"""Pictures as SVG. Their colours are classes of the pages' style sheet."""
