"""The one content schema, for World Forge exports and for worlds written by hand."""
