"""Where the tables lie in a file."""
