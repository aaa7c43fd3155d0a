"""Results, their revisions, and the messages that show them."""
