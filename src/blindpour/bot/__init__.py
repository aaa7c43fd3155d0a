"""Discord and the command line. No SQL, no statistics."""
