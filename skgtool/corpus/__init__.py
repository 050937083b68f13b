"""Files to examples; starter styles; public corpora."""
