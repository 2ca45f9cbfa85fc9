"""Names, units and text, as people type them and as replies show them."""
