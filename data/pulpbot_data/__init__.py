"""Tables and rule entries as TOML, one folder to a game system."""
