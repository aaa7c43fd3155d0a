"""What a host does and sees: closing, repairs, house rules and the state of the table."""
