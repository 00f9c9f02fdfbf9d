"""Each way to install, outside the checkout. These download and take minutes, so only `tox -e installs` runs them."""

import json
import os
import re
import shutil
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

from ai_rpg_engine.sidecar import SidecarClient

pytestmark = pytest.mark.installs
ROOT = Path(__file__).parent.parent
PACKAGES = sorted(path.parent.name for path in ROOT.glob("packages/*/pyproject.toml"))
both_pythons = pytest.mark.parametrize("python", ["3.11", "3.13"])


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=600, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("VIRTUAL_ENV", raising=False)
    monkeypatch.setenv("AI_RPG_ENGINE_HOME", str(tmp_path / "home"))


@pytest.fixture(scope="session")
def dist(tmp_path_factory):
    """Each wheel is built from its sdist."""
    folder = tmp_path_factory.mktemp("dist")
    run("uv", "build", "--all-packages", "--out-dir", folder, cwd=ROOT)
    return folder


def wheel(dist, package):
    (found,) = dist.glob(f"ai_rpg_engine_{package.replace('-', '_')}-*.whl")
    return found


def venv(python, *options):
    run("uv", "venv", "--python", python, *options, "venv")
    return Path("venv", "Scripts" if os.name == "nt" else "bin").resolve()


def plays_and_serves(folder):
    engine = shutil.which("ai-rpg-engine", path=folder)
    assert re.fullmatch(r"ai-rpg-engine \d+\.\d+\.\d+\n", run(engine, "--version"))
    assert "Nave" in run(engine, "run", "chapel-threshold", "--default-hero", "--mute", input="go nave\nlook\n")

    with SidecarClient.spawn("chapel-threshold", command=[engine, "sidecar"]) as client:
        client.initialize(presentation=True, audio=True)
        assert client.submit_action("move", ["chapel-nave"])["felt"]["audio"]

    command = [engine, "serve", "chapel-threshold", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        try:
            link = next(found[0] for line in server.stdout if (found := re.search(r"http://127\.0\.0\.1:\d+", line)))
            fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
            with fetch(link, timeout=30) as page, fetch(f"{link}/api/game", timeout=30) as game:
                script = re.search(r'src="([^"]+\.js)"', page.read().decode())[1]
                assert json.load(game)["kind"] == "world"
            with fetch(f"{link}/{script}", timeout=30) as code:
                assert "javascript" in code.headers["Content-Type"]
        finally:
            server.terminate()


@both_pythons
def test_the_built_wheels(dist, python):
    scripts = venv(python)
    run("uv", "pip", "install", "--python", "venv", *(wheel(dist, package) for package in PACKAGES))
    plays_and_serves(scripts)


@both_pythons
def test_pip_from_a_git_url(python):
    scripts = venv(python, "--seed")
    run(scripts / "python", "-m", "pip", "install", "--quiet", "--no-compile", f"git+{ROOT.as_uri()}")
    plays_and_serves(scripts)


@both_pythons
def test_uv_tool_install(python, tmp_path):
    folders = {"UV_TOOL_DIR": str(tmp_path / "tools"), "UV_TOOL_BIN_DIR": str(tmp_path / "bin")}
    run("uv", "tool", "install", "--python", python, ROOT, env=os.environ | folders)
    plays_and_serves(tmp_path / "bin")


@both_pythons
def test_core_alone_embeds(dist, python):
    scripts = venv(python)
    run("uv", "pip", "install", "--python", "venv", wheel(dist, "core"))
    example = re.search(r"```python\n(.*?)```", (ROOT / "packages/core/README.md").read_text("utf-8"), re.DOTALL)[1]

    assert "Choice(" in run(scripts / "python", "-c", example)
    assert not re.search("presentation|numpy|sound|textual|socket", run("uv", "pip", "freeze", "--python", "venv"))


def test_one_command_prepares_a_release(tmp_path):
    run("git", "clone", "--quiet", ROOT, "clone")
    clone, release = tmp_path / "clone", [sys.executable, "clone/scripts/release.py"]
    changelog = clone / "packages/sidecar/CHANGELOG.md"
    changelog.write_text("# Changelog\n\n## Unreleased\n\n- Something.\n")

    assert "git tag sidecar-v9.0.0" in run(*release, "sidecar", "9.0.0")
    assert {path.name for path in clone.glob("dist/ai*")} == {
        "ai_rpg_engine_sidecar-9.0.0.tar.gz",
        "ai_rpg_engine_sidecar-9.0.0-py3-none-any.whl",
    }
    assert "## 9.0.0 (" in changelog.read_text()
    assert '"ai-rpg-engine-sidecar~=9.0.0"' in (clone / "packages/cli/pyproject.toml").read_text()
    assert 'VERSION = "9.0.0"' in (clone / "packages/sidecar/src/ai_rpg_engine/sidecar/methods.py").read_text()
    again = subprocess.run([*release, "sidecar", "9.0.1"], capture_output=True, text=True)
    assert "nothing under" in again.stderr
