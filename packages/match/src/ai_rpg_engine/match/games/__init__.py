"""The games that come with the engine. Each is one file, and a fair start for your own."""
