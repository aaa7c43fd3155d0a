"""Ranking everything that a club has tasted."""
