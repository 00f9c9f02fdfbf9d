"""A whole deterministic RPG, embeddable alone: kernel, rules, content loading, saves and starter worlds."""
