"""The default strategy: draft a paragraph, check each sentence, and choose."""
