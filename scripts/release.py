"""Prepare the release of one package: uv run python scripts/release.py core 0.2.0

It sets the version, dates the changelog's Unreleased section, builds the sdist and the wheel into dist/, and prints the
commands that commit and tag it. It publishes nothing.
"""

import argparse
import re
import subprocess
import sys
import tomllib
from datetime import date
from pathlib import Path

PACKAGES = Path(__file__).resolve().parent.parent / "packages"


def numbers(version: str) -> tuple[int, ...]:
    return tuple(map(int, version.split(".")))


def prepare(name: str, version: str) -> None:
    folder = PACKAGES / name
    manifest, changelog = folder / "pyproject.toml", folder / "CHANGELOG.md"
    old = tomllib.loads(manifest.read_text("utf-8"))["project"]["version"]
    if not re.fullmatch(r"\d+\.\d+\.\d+", version) or numbers(version) < numbers(old):
        sys.exit(f"Give three numbers, such as 1.2.0, that are not below {old}.")
    notes = changelog.read_text("utf-8")
    if f"\n## {version} " in notes:
        sys.exit(f"{name} {version} has been released already.")
    if not re.search(r"^## Unreleased\n+[^#\n]", notes, re.MULTILINE):
        sys.exit(f"{changelog} has nothing under '## Unreleased'. Say what changed for users.")

    changelog.write_text(notes.replace("## Unreleased", f"## Unreleased\n\n## {version} ({date.today()})", 1), "utf-8")
    edit(manifest, rf'^version = "{old}"', f'version = "{version}"')
    for source in folder.glob("src/**/*.py"):
        edit(source, rf'^VERSION = "{old}"', f'VERSION = "{version}"')
    # The packages reach into each other, so each holds the others to one minor version.
    if numbers(version)[:2] != numbers(old)[:2]:
        for other in PACKAGES.glob("*/pyproject.toml"):
            if edit(other, rf'("ai-rpg-engine-{name}(?:\[\w+\])?)~=[\d.]+', rf"\1~={version}"):
                print(f"{other.parent.name} now needs this version, so release it too.")

    subprocess.run(["uv", "build", "--quiet", "--out-dir", PACKAGES.parent / "dist", folder], check=True)
    print(f'Built in dist/. To release:\n  git commit -am "Release {name} {version}"\n  git tag {name}-v{version}')


def edit(file: Path, pattern: str, replacement: str) -> bool:
    text, count = re.subn(pattern, replacement, file.read_text("utf-8"), flags=re.MULTILINE)
    if count:
        file.write_text(text, "utf-8")
    return count > 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("package", choices=sorted(path.parent.name for path in PACKAGES.glob("*/pyproject.toml")))
    parser.add_argument("version")
    options = parser.parse_args()
    prepare(options.package, options.version)
