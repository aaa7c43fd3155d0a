"""What a tasting is made of: its flights, people, glasses and bottles."""
