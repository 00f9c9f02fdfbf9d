"""The Python client of a sidecar."""
