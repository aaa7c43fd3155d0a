"""One member's taste across tastings."""
