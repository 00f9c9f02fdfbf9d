"""One viewer's picture of an AI RPG Engine game, and how it reads: fog of war and prose."""
