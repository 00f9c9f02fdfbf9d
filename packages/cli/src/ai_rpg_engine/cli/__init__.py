"""The `ai-rpg-engine` command. A command imports only what it uses."""

import sys


def main() -> None:
    # Hosts wait for the sidecar to start, and it reads its flags as the TypeScript engine did, so it skips typer.
    if sys.argv[1:2] == ["sidecar"]:
        from .sidecar import main as sidecar

        sys.exit(sidecar(sys.argv[2:]))

    from .commands import run_command

    run_command(sys.argv[1:])
