"""The style model: how strongly a text has a style, and which of its words weigh most."""
