"""A member's copy of their data, erasing them, and deleting a server."""
