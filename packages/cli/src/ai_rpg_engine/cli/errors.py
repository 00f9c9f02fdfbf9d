"""How every command reports a failure: `✗ [CODE] text` on standard error."""

import sys
from contextlib import suppress

# Controls could drive the terminal, and the rest break a line or reorder its letters.
_UNSAFE = (*range(0x20), *range(0x7F, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A))
_ESCAPES = {code: ascii(chr(code))[1:-1] for code in _UNSAFE}


class CommandError(Exception):
    """A failure that the user can mend. Lines after the first are details."""

    def __init__(self, code: str, text: str) -> None:
        super().__init__(code, text)
        self.code, self.text = code, text


def harmless(text: str) -> str:
    """One line that a terminal shows as text, whoever wrote it."""
    return text.translate(_ESCAPES)


def tell(line: str) -> None:
    """Write a line to standard error. If nobody reads that any more, the command carries on."""
    with suppress(OSError):
        sys.stderr.write(f"{harmless(line)}\n")
        sys.stderr.flush()


def report(code: str, text: str) -> int:
    """Print a failure, and return the exit status for it."""
    first, *details = text.split("\n")
    tell(f"✗ [{code}] {first}")
    for line in details:
        tell(f"  {line}")
    return 1
