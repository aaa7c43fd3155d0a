"""Whether the data bear a reading out. A check that fails asks."""
