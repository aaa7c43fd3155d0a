"""What a manager can change in the history."""
