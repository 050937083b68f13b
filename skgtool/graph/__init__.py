"""Polarity, PMI, WordNet relations and substitutions, as functions of a corpus."""
