"""A result to take out of Discord: as a picture, as a PDF report, and as feedback to pass on."""
