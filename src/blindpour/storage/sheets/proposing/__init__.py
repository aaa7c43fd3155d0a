"""From a table to a reading of it, or to a question where several fit."""
