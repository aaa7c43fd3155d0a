"""From a reading to tastings. Nothing here decides what a column is."""
