"""Running the bot, and what else a host asks of the program."""
