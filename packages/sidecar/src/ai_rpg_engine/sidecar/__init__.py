"""The JSON-RPC server that renderers attach to."""
