"""What content and state are made of: immutable values, and the one text that each of them is hashed as."""
