"""The app's own two themes. Textual's are in the command palette too."""

from textual.theme import Theme

DARK = Theme(
    name="skgtool-dark",
    primary="#7aa7f0",
    secondary="#9d8cf0",
    accent="#e8b464",
    warning="#e8b464",
    error="#ef7d86",
    success="#6fcf97",
    foreground="#dde1ea",
    background="#15181f",
    surface="#1d212b",
    panel="#282e3b",
    variables={"block-cursor-foreground": "#15181f", "button-color-foreground": "#15181f"},
)
LIGHT = Theme(
    name="skgtool-light",
    primary="#2a5db8",
    secondary="#6446c2",
    accent="#a85d00",
    warning="#b36b00",
    error="#c42b3c",
    success="#17824a",
    foreground="#20242c",
    background="#fbfaf7",
    surface="#f1efe9",
    panel="#e3e0d8",
    dark=False,
)
