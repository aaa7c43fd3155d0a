"""Pictures of bottles."""
