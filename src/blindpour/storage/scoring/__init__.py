"""What tasters enter, and what their pads may show."""
