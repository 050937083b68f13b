"""Each speed target, measured beside its baseline: python -m benchmarks.speed --help"""
