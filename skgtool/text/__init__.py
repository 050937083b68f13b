"""Tokens, tags, sentences, protected spans and documents."""
