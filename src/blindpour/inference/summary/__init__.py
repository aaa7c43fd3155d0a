"""What people are told: ranks, verdicts, portraits, awards and notes."""
