"""Who may see which tasting."""
