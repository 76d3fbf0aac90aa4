"""A served game: seats, turns and storage. The studio's Try is one of these."""
