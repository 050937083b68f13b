"""What a style is beyond its graph: its record, glossary, spelling and corrections."""
