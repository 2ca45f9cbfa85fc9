"""What a host asks of the program besides running it."""
