"""Drives a Neovim that has no screen, by its keys."""

import time

import pynvim

from tests.scripted_server import PATIENCE

_SET_UP = """
local options, encoding = ...
vim.lsp.config("skgtool", {
  cmd = vim.list_extend(vim.lsp.config.skgtool.cmd, options),
  flags = { debounce_text_changes = 500 }, -- so that an edit can cross a change on the way
  capabilities = { general = { positionEncodings = { encoding } } },
})
_G.messages, _G.progress = {}, {}
vim.lsp.handlers["window/showMessage"] = function(_, shown)
  -- The scripted model's server brings this notice with every rewrite.
  if not shown.message:find("no_repeat_ngram_size") then table.insert(messages, shown.message) end
end
vim.api.nvim_create_autocmd("LspProgress", {
  callback = function(event) table.insert(progress, event.data.params) end,
})
vim.ui.select = function(items, _, choose)
  _G.menu = vim.tbl_map(function(item) return item.action.title end, items)
  choose(vim.iter(items):find(function(item) return item.action.title == _G.wanted end))
end
"""


class Neovim:
    def __init__(self, set_up):
        command = ["nvim", "--embed", "--headless", "--clean", "-n", "-u", str(set_up)]
        self.nvim = pynvim.attach("child", argv=command)
        self.lua = self.nvim.exec_lua

    def open(self, name, options, encoding):
        self.lua(_SET_UP, options, encoding)
        self.nvim.command(f"edit {name}")
        self.until("#vim.lsp.get_clients({ bufnr = 0 }) == 1")

    def value(self, expression):
        return self.lua(f"return {expression}")

    def until(self, expression):
        deadline = time.monotonic() + PATIENCE
        while not (found := self.value(expression)):
            assert time.monotonic() < deadline, (expression, self.value("messages"))
            time.sleep(0.05)
        return found

    def keys(self, keys):
        self.nvim.feedkeys(self.nvim.replace_termcodes(keys), "tx", False)

    def pick(self, keys, title):
        """Press the keys and then `gra`, Neovim's key for code actions. Returns the menu."""
        self.lua("_G.wanted, _G.menu = ..., nil", title)
        self.keys(f"{keys}gra")
        return self.until("menu")

    def finish(self, count=1):
        ends = "vim.tbl_filter(function(each) return each.value.kind == 'end' end, progress)"
        self.until(f"#{ends} == {count}")

    def saved(self):
        self.nvim.command("write")
        with open(self.nvim.current.buffer.name, "rb") as file:
            return file.read().decode()

    def quit(self):
        try:
            self.nvim.command("qall!")
        finally:
            self.nvim.close()
