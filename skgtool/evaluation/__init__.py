"""Metrics, judges and runs."""
