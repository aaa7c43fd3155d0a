"""What every feature builds its messages from."""
