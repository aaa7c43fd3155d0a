"""SQLite and score sheets. Each rule of a tasting is checked in the transaction that it guards."""
