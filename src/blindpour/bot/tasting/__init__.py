"""A tasting's public board."""
