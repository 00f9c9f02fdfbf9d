"""The terminal player: one controller, with a Textual face and a plain one. It knows no rule, and sees only the fog."""
