"""The wire checker that was written against the TypeScript engine, run on ours."""

import shlex
import subprocess
import sys

import pytest


@pytest.mark.parametrize("group", ["contract", "stricter", "content", "fog", "felt", "faults", "journal"])
def test_wirecheck_holds(shared, group):
    sidecar = shlex.join([sys.executable, "-m", "ai_rpg_engine.cli", "sidecar"])
    command = [sys.executable, "-B", shared / "tools/wirecheck.py", group, "--cmd", sidecar]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
