-- Neovim 0.11 or later. Save this as ~/.config/nvim/plugin/skgtool.lua.
vim.lsp.config("skgtool", {
  cmd = { "skgtool", "lsp" },
  filetypes = { "markdown", "text", "mail", "gitcommit", "rst", "tex", "html" },
  root_markers = { "skgtool.toml", ".git" },
})
vim.lsp.enable("skgtool")
