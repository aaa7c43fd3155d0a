"""Draws from a model's posterior, by samplers that are compiled once and kept."""
