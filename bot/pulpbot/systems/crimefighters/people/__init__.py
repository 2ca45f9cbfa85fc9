"""Heroes and NPCs: their sheets, wounds and purses."""
