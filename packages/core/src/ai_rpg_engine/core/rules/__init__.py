"""The built-in rules. A user's module may import their helpers, events and hooks from the modules here."""
