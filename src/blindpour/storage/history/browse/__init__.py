"""Looking up past tastings and drinks."""
