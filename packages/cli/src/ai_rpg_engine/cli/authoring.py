"""The commands for whoever writes a world: `create-starter`, `scaffold`, `validate`, `map` and `schema`."""

import json
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from .errors import harmless
from .options import RulesOption, fail, modules_from, reported, write_file
from .referee_options import GameArgument, Subject, Trusted

_World = Annotated[str, typer.Argument(metavar="PATH", help="A world's file or folder, or a starter's id.")]
_Force = Annotated[bool, typer.Option("--force", help="Overwrite what is there.")]


class _Verdict(StrEnum):
    FAIL = "fail"
    WARN = "warn"


def create_starter(
    name: Annotated[Path, typer.Argument(metavar="DIR", help="A new folder, which also names the world.")],
    out: Annotated[Path | None, typer.Option("--out", metavar="DIR", help="Write into this folder instead.")] = None,
    like: Annotated[str | None, typer.Option("--from", metavar="ID", help="Begin with a copy of this starter.")] = None,
    force: _Force = False,
) -> None:
    """Write a small world of your own, ready to play and to edit.

    Example: ai-rpg-engine create-starter my-world
    """
    from ai_rpg_engine.core import authoring

    with _refusals("CREATE_STARTER"):
        file = authoring.create_starter(out or name, name.name if out else None, like=like, force=force)
    _say(f"✓ Wrote {file}.", f"Play it: {shlex.join(['ai-rpg-engine', 'run', str(file.parent)])}")


def scaffold(
    kind: Annotated[
        str,
        typer.Argument(
            help="zone, entity, merchant, companion, item, dialogue, quest, ability, status, hazard or ending."
        ),
    ],
    name: Annotated[str, typer.Argument(help="Its name or its id.")],
    to: Annotated[
        Path | None, typer.Option("--to", metavar="PATH", help="The world to add it to, if not the one here.")
    ] = None,
    out: Annotated[Path | None, typer.Option("--out", metavar="FILE", help="Write it as a file of its own.")] = None,
    force: _Force = False,
) -> None:
    """Add a valid record to a world, keeping your comments.

    Without --to or --out it joins the world in this folder, if there is a world.yaml, or else becomes NAME.json.

    Example: ai-rpg-engine scaffold zone "Old Mill" --to my-world
    """
    from ai_rpg_engine.core import authoring

    if to and out:
        fail("BAD_INPUT", "--to adds to a world, and --out writes a file of its own. Give only one of them.")
    with _refusals("SCAFFOLD"):
        if to or (not out and Path("world.yaml").exists()):
            added = authoring.add_record(kind, name, to or Path())
        else:
            added = authoring.write_record(kind, name, out, force=force)
    _say(f"✓ The {kind} {added.id!r} is in {added.file}.")


def validate(
    path: GameArgument = ".",
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
    rules: RulesOption = None,
    manifest: Annotated[
        Path | None, typer.Option("--manifest", metavar="FILE", help="Hold the pack to this manifest.")
    ] = None,
    no_gate: Annotated[bool, typer.Option("--no-gate", help="Skip the manifest's version and hash checks.")] = False,
    unresolved_ai_profile: Annotated[
        _Verdict | None,
        typer.Option(help="What an unknown aiProfile does. By default it fails only a hand-written world."),
    ] = None,
    no_simulate: Annotated[bool, typer.Option("--no-simulate", help="Skip the short run of bot games.")] = False,
    trusted: Trusted = False,
) -> None:
    """Tell all that is wrong with a world or a game's file. Errors exit with 1; warnings do not.

    Bots then play it briefly. For a thorough run, use simulate.

    Example: ai-rpg-engine validate my-world
    """
    import msgspec

    from ai_rpg_engine.core.authoring import validate_world

    from . import referee_checks

    if referee_checks.is_module(path):
        referee_checks.validate_module(Subject(path, (), rules or (), trusted), as_json, play=not no_simulate)
        return
    with reported():
        modules = modules_from(rules)
        report = validate_world(
            path,
            modules,
            manifest=manifest,
            gate=not no_gate,
            unresolved_ai_profile=unresolved_ai_profile.value if unresolved_ai_profile else None,
        )
        played = referee_checks.play_world(report.world, modules) if report.ok and not no_simulate else None
    ok = report.ok and (played is None or played.ok)
    found = {"error": report.errors, "warning": report.warnings, "note": report.notes}
    if as_json:
        lists = {f"{level}s": [msgspec.structs.asdict(p) for p in problems] for level, problems in found.items()}
        typer.echo(json.dumps({"ok": ok, **lists, "referee": referee_checks.as_plain(played)}, indent=2))
        raise typer.Exit(0 if ok else 1)
    # The worst comes last, where a long report leaves it on the screen.
    for level, problems in reversed(found.items()):
        for problem in problems:
            said = f"{level}: {msgspec.structs.replace(problem, hint='')}"
            _say(said, *([f"  {problem.hint}"] if problem.hint else []))
    tally = f"{_counted(len(report.errors), 'error')}, {_counted(len(report.warnings), 'warning')}"
    if not report.ok or report.world is None:
        fail("CONTENT_INVALID", f"{path}: {tally}.")
    referee_checks.require_pass(played, Subject(path, (), rules or ()))
    _say(f"✓ {report.world.title}: {_counted(len(report.world.zones), 'zone')}, {tally}.")


def map_world(
    path: _World = ".",
    out: Annotated[
        Path | None, typer.Option("--out", metavar="FILE", help="Where to write it. By default, the world's id.svg.")
    ] = None,
    rules: RulesOption = None,
    force: _Force = False,
) -> None:
    """Draw a world's zones, gates and people as an SVG picture, which any browser opens.

    Example: ai-rpg-engine map my-world --out map.svg
    """
    from ai_rpg_engine.core import load_world
    from ai_rpg_engine.core.content.guesses import words

    from .maps import SIGNATURE, draw_map

    if out and out.suffix.lower() != ".svg":
        fail("BAD_INPUT", f"A map is an SVG picture, so name it {out.with_suffix('.svg') if out.name else 'map.svg'}.")
    with reported():
        world = load_world(path)
        picture = draw_map(world, modules_from(rules))
    _write(out or Path(f"{'-'.join(words(world.id)) or 'world'}.svg"), picture, SIGNATURE, force)


def schema(
    out: Annotated[Path | None, typer.Option("--out", metavar="FILE", help="Write it here, not to the screen.")] = None,
    protocol: Annotated[
        bool, typer.Option("--protocol", help="Describe the sidecar's protocol instead, as OpenRPC.")
    ] = False,
    rules: RulesOption = None,
    force: _Force = False,
) -> None:
    """Print the JSON Schema of worlds, with which an editor completes keys and marks mistakes.

    Example: ai-rpg-engine schema --out my-world/world.schema.json
    """
    from ai_rpg_engine import sidecar
    from ai_rpg_engine.core.authoring import json_schema

    with reported():
        describe = sidecar.describe_protocol if protocol else json_schema
        text = json.dumps(describe(modules_from(rules)), indent=2) + "\n"
    if out:
        _write(out, text, "".join(text.splitlines(keepends=True)[:2]), force)
    else:
        typer.echo(text, nl=False)


def _write(file: Path, text: str, signature: str, force: bool) -> None:
    objection = "holds something else. Name another file, or add --force to overwrite it."
    write_file(file, text, "" if force else signature, objection)
    _say(f"✓ Wrote {file}.")


@contextmanager
def _refusals(command: str) -> Iterator[None]:
    from ai_rpg_engine.core.authoring import AuthoringError

    try:
        with reported():
            yield
    except AuthoringError as error:
        fail(f"{command}_{error.code}", str(error))


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _say(*lines: str) -> None:
    for line in lines:
        typer.echo(harmless(line))
