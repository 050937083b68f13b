"""Questions, pickers and forms that open over a view."""
