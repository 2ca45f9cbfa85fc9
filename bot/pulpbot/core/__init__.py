"""What every rule is written in: actions, turns, state, accounts, activities and systems."""
