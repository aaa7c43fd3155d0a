"""What a picture or a report may hold."""
