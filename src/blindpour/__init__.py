"""A Discord bot for blind group tastings."""
