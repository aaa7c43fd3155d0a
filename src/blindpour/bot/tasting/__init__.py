"""What the channel sees of a tasting before its result: the board and the notices."""
