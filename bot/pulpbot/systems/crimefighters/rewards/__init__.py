"""What heroes earn and what they spend it on: experience, money and gear."""
