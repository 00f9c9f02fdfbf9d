"""Which sounds exist: manifests, a registry, cue maps and a built-in pack."""
