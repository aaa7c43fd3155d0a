"""A club's memory: what one server has revealed, across its tastings."""
