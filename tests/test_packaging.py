"""What the packages declare, and what they import."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PROJECTS = [tomllib.loads(path.read_text("utf-8"))["project"] for path in ROOT.glob("packages/*/pyproject.toml")]
UNIX_ONLY = ["fcntl", "grp", "pty", "pwd", "pyseccomp", "resource", "termios", "tty", "uvloop"]


def needs(requirements):
    """With our own packages resolved into what they, and the extras asked of them, need."""
    found = set()
    for requirement in requirements:
        if ours := re.match(r"(ai-rpg-engine[\w-]*)(?:\[([\w,]+)\])?", requirement):
            project = next(project for project in PROJECTS if project["name"] == ours[1])
            found |= needs(project["dependencies"])
            for extra in ours[2].split(",") if ours[2] else ():
                found |= needs(project["optional-dependencies"][extra])
        else:
            found.add(requirement)
    return found


def test_the_single_wheel_needs_just_what_the_packages_need():
    whole = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    always = needs(["ai-rpg-engine-cli"])
    extras = needs(
        need for project in PROJECTS for extra in project.get("optional-dependencies", {}).values() for need in extra
    )

    assert set(whole["dependencies"]) == always
    assert {need for extra in whole["optional-dependencies"].values() for need in extra} == extras - always


def test_a_game_in_core_imports_no_audio_terminal_or_network_library():
    play = "from ai_rpg_engine.core import Engine; Engine.from_world('chapel-threshold').serialize()"
    done = subprocess.run([sys.executable, "-c", f"{play}; import sys; print(*sys.modules)"], capture_output=True)
    loaded = {name.partition(".")[0] for name in done.stdout.decode().split()}

    assert "msgspec" in loaded
    assert not loaded & {"asyncio", "http", "numpy", "rich", "socketio", "sounddevice", "ssl", "textual", "typer"}


@pytest.mark.parametrize(
    ("line", "said"),
    [("run chapel-threshold --default-hero --mute", "Porch"), ("sidecar chapel-threshold", "chapel-threshold ready")],
)
def test_nothing_of_ours_needs_a_unix_only_module_on_the_way_to_play(line, said):
    # Libraries choose by platform for themselves, so only our own imports are barred.
    program = f"""
import builtins
real = builtins.__import__
def barred(name, scope=None, *rest, **more):
    assert not (name in {UNIX_ONLY} and (scope or {{}}).get("__name__", "").startswith("ai_rpg_engine")), name
    return real(name, scope, *rest, **more)
builtins.__import__ = barred
import ai_rpg_engine.cli.terminal.app, ai_rpg_engine.sidecar.tcp
ai_rpg_engine.cli.main()
"""
    done = subprocess.run([sys.executable, "-c", program, *line.split()], input="", capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert said in done.stdout + done.stderr
