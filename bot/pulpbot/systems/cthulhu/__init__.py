"""Call of Cthulhu, 5th edition: the core here, and two sets of house rules in `busters` and `firearms`."""
