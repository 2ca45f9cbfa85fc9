"""The tables that `/rules` shows, drawn from the data that the rules use. Each module has a `TABLES`."""
