"""`--help`, `--version` and shell completion."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ai_rpg_engine.cli.commands import COMMANDS

ENGINE = shutil.which("ai-rpg-engine", path=Path(sys.executable).parent)


def said(*arguments, **env):
    done = subprocess.run([ENGINE, *arguments], capture_output=True, text=True, env=os.environ | env, timeout=60)
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


@pytest.mark.parametrize("command", sorted({*COMMANDS, "sidecar"} - {"packs"}))
def test_help_has_an_example(command):
    assert f"ai-rpg-engine {command} " in said(command, "--help", COLUMNS="200").partition("Example")[2]


@pytest.mark.parametrize(("typed", "offered"), [("va", "validate"), ("run --cont", "--continue"), ("si", "sidecar")])
def test_bash_completes_commands_and_flags(typed, offered):
    line = {"COMP_WORDS": f"ai-rpg-engine {typed}", "COMP_CWORD": str(len(typed.split()))}
    assert offered in said(_AI_RPG_ENGINE_COMPLETE="complete_bash", **line).split()


def test_an_unknown_command_or_flag_is_refused_with_a_suggestion():
    for line, meant in ((["valdiate"], "validate"), (["run", "--sed", "3"], "--seed")):
        done = subprocess.run([ENGINE, *line], capture_output=True, text=True, timeout=60)
        assert done.returncode == 2
        assert meant in done.stderr
