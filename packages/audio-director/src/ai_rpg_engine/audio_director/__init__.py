"""What plays when: the felt payload, and a mixer that plays it."""
