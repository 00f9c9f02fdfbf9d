"""The child's side, run as a script: it gives up what it can, says so, and then answers requests until they stop."""

from __future__ import annotations

import errno
import importlib
import io
import json
import math
import signal
import sys
from pathlib import Path
from types import ModuleType

# A confined process cannot open a file, so whatever a game may import is imported first.
IMPORTABLE = (
    "bisect collections collections.abc copy dataclasses enum fractions functools heapq itertools json math "
    "operator random re statistics string textwrap time typing unicodedata"
)
# Those import these only when they first need them.
_IMPORTED_LATE = ("decimal", "hashlib", "warnings", "weakref")
# Memory, the clock, signals, leaving, and the pipes that are already open. Every other system call fails.
_ALLOWED_CALLS = (
    "alarm brk clock_gettime clock_nanosleep exit exit_group futex getrandom gettimeofday madvise mmap mprotect "
    "mremap munmap read restart_syscall rt_sigaction rt_sigprocmask rt_sigreturn sched_yield setitimer write"
)
_PACKAGE = "ai_rpg_engine.match"


class _Nowhere(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


class _NothingElse:
    """Without this, an import would fail with no word of why."""

    @staticmethod
    def find_spec(name: str, *_: object) -> None:
        raise ModuleNotFoundError(f"A sandboxed game cannot import {name}. It can import the kit, and: {IMPORTABLE}")


def _import_what_games_need() -> ModuleType:
    """The package's front would bring in the whole engine, so its two plain modules are reached without it."""
    folder = Path(__file__).parent.parent
    for name, path in (("ai_rpg_engine", folder.parent), (_PACKAGE, folder)):
        sys.modules[name] = ModuleType(name)
        sys.modules[name].__path__ = [str(path)]
    for name in [*IMPORTABLE.split(), *_IMPORTED_LATE]:
        importlib.import_module(name)
    return importlib.import_module(f"{_PACKAGE}.script")


def _confine(memory_mb: int) -> None:
    if sys.platform == "win32":
        return
    import resource

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if sys.platform != "linux":
        return
    import pyseccomp  # type: ignore[import-untyped]

    calls = pyseccomp.SyscallFilter(pyseccomp.ERRNO(errno.EPERM))
    for name in _ALLOWED_CALLS.split():
        calls.add_rule(pyseccomp.ALLOW, name)
    # The cap is on top of what is mapped already, which varies with how Python was built.
    mapped = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (mapped + memory_mb * 2**20,) * 2)
    calls.load()


def main() -> None:
    requests, replies = sys.stdin.buffer, sys.stdout.buffer
    source, filename, memory_mb, longest_seconds, paths = json.loads(requests.readline())
    # A game's `print` and `input` must not touch the pipes.
    sys.stdin, sys.stdout = io.StringIO(), _Nowhere()

    def reply(line: bytes) -> None:
        replies.write(line + b"\n")
        replies.flush()

    try:
        sys.path += paths
        script = _import_what_games_need()
        _confine(memory_mb)
    except Exception as error:
        reply(" ".join(f"{type(error).__name__}: {error}".split()).encode())
        return
    sys.meta_path[:] = [_NothingElse]
    game = script.Script(source, filename)
    # If the parent dies during an endless loop, nobody is left to end this process but the alarm.
    alarm = getattr(signal, "alarm", int)
    reply(script.DONE)
    for request in requests:
        alarm(math.ceil(longest_seconds) + 2)
        answer = game.answer(request)
        alarm(0)
        reply(answer)


if __name__ == "__main__":
    main()
