"""Follows docs/authoring.md as its reader would: saves each file, types each command, and expects what is shown."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

PAGE = Path(__file__).parents[3] / "docs" / "authoring.md"
BLOCKS = re.findall(r"^```(\w+)\n(.*?)^```", PAGE.read_text("utf-8"), re.M | re.S)


def typed(command, keys, folder):
    program, *words = shlex.split(command)
    return subprocess.run(
        [Path(sys.executable).with_name(program), *words],
        input="".join(f"{line}\n" for line in keys),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        cwd=folder,
        timeout=120,
    )


def test_the_tutorial_does_what_it_shows_and_its_game_is_won_both_ways(tmp_path):
    victories = 0
    for (language, text), (next_language, next_text) in zip(BLOCKS, [*BLOCKS[1:], ("", "")], strict=True):
        if language == "yaml":
            (tmp_path / text.splitlines()[0].removeprefix("# ")).write_text(text, "utf-8")
        shown = next_text.splitlines() if next_language == "text" else []
        for command in text.splitlines() if language == "sh" else ():
            done = typed(command, [line[2:] for line in shown if line.startswith("> ")], tmp_path)

            assert done.returncode == any(line.startswith("error:") for line in shown), done.stdout
            in_order = ".*".join(re.escape(" ".join(line.split())) for line in shown)
            assert re.search(in_order, " ".join(done.stdout.split())), done.stdout
            victories += "The end: victory" in done.stdout

    assert victories == 2
    assert "Old Orchard" in (tmp_path / "mill.svg").read_text("utf-8")


def test_the_tutorials_links_lead_somewhere():
    links = re.findall(r"\]\(([^)#]+\.md)", PAGE.read_text("utf-8"))

    assert [link for link in links if not (PAGE.parent / link).exists()] == []
