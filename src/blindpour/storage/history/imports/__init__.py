"""Bringing score sheets into the history."""
