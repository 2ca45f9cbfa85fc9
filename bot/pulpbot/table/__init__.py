"""What any game can do."""
