"""Making a character, and the ways to show, change and export one."""
