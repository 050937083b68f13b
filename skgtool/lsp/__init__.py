"""The language server behind `skgtool lsp`."""
