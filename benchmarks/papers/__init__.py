"""The papers' experiments: `python -m benchmarks.papers CORPORA [NAME]...`."""
