"""Cthulhubusters: house rules for gunfights and cars in a gangland Call of Cthulhu."""
