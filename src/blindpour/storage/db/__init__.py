"""The SQLite file: its connections, migrations and backups."""
