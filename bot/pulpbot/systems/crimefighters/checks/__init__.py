"""Using skills: checks, searches and building things."""
