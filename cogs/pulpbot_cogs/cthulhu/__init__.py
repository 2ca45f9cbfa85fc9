"""Commands for Call of Cthulhu and its house rules."""
