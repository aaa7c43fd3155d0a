"""The parts of `blindpour analyze`, kept apart so that other commands do not import them."""
