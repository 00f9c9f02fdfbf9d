"""`ai-rpg-engine sounds`: look through, hear, export and check sound packs."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .errors import harmless, report

if TYPE_CHECKING:
    from ai_rpg_engine.soundpack_core import SoundRegistry
    from ai_rpg_engine.soundpack_core.audio import SoundBank

app = typer.Typer(
    help="List, play, export and check sounds.\n\nExample: ai-rpg-engine sounds export my-game/sounds",
    no_args_is_help=True,
)

Packs = Annotated[
    list[Path] | None,
    typer.Option("--pack", metavar="PATH", help="A sound pack to lay over the built-in one. May be repeated."),
]


@app.command("list")
def list_sounds(packs: Packs = None) -> None:
    """List every sound, with its kind, moods and tags."""
    with _faults_reported():
        entries = _registry(packs).query()
    rows = [("ID", "KIND", "MOOD", "TAGS")]
    rows += [(entry.id, entry.role, _listed(entry.mood), _listed(entry.tags)) for entry in entries]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        typer.echo("  ".join(map(str.ljust, row, widths)).rstrip())


@app.command()
def play(
    sound_id: Annotated[str, typer.Argument(metavar="ID", help="A sound from `sounds list`.")],
    packs: Packs = None,
    seconds: Annotated[
        float | None, typer.Option(min=0, max=3600, help="How long a loop plays. By default, once through.")
    ] = None,
) -> None:
    """Play one sound through the speakers."""
    from ai_rpg_engine.audio_director.playback import Speakers
    from ai_rpg_engine.soundpack_core import SoundPackError
    from ai_rpg_engine.soundpack_core.audio import SAMPLE_RATE

    with _faults_reported():
        bank = _bank(packs)
        length = len(bank.samples(sound_id)) / SAMPLE_RATE
        notices: list[str] = []
        with Speakers(bank.registry, notify=notices.append) as speakers:
            if speakers.active:
                entry = bank.registry.require(sound_id)
                loops = entry.role in ("stem", "bed")
                length = seconds if loops and seconds is not None else length
                typer.echo(f"Playing {sound_id} ({length:.1f} s)")
                command = {"domain": entry.domain if loops else "sfx", "action": "play", "resourceId": sound_id}
                speakers.play({"audio": [{**command, "params": {"volume": 1}}]})
                speakers.wait()
                if loops:
                    time.sleep(length)
        if notices:
            hint = "`ai-rpg-engine sounds export DIR` writes files for any player."
            raise SoundPackError(f"{' '.join(notices)} {hint}", code="SOUND_NO_OUTPUT")


@app.command()
def export(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="For a Godot host, its assets/felt folder.")],
    packs: Packs = None,
) -> None:
    """Write every sound as ID.wav: mono, 16-bit, 44.1 kHz. Files with those names are replaced."""
    with _faults_reported():
        bank = _bank(packs)
        written = bank.export(folder)
    _note_silent(bank)
    typer.echo(f"Wrote {len(written)} sounds to {folder}")


@app.command()
def validate(
    path: Annotated[Path, typer.Argument(metavar="PATH", help="A manifest.json, or its folder.")],
    packs: Annotated[
        list[Path] | None, typer.Option("--pack", metavar="PATH", help="A pack that this one builds on.")
    ] = None,
) -> None:
    """Check a pack's manifest and cues, and decode each of its files."""
    from ai_rpg_engine.soundpack_core import SoundRegistry, load_sound_pack
    from ai_rpg_engine.soundpack_core.audio import SoundBank

    with _faults_reported():
        pack = load_sound_pack(path)
        bank = SoundBank(SoundRegistry(*map(load_sound_pack, packs or ()), pack))
        bank.check()
    _note_silent(bank)
    typer.echo(f"The pack {pack.name!r} is valid. Sounds: {len(pack.entries)}. Cues: {len(pack.cues)}.")


def _registry(packs: list[Path] | None) -> "SoundRegistry":
    from ai_rpg_engine.soundpack_core import SoundRegistry, load_sound_pack

    return SoundRegistry(*map(load_sound_pack, packs or ()))


def _bank(packs: list[Path] | None) -> "SoundBank":
    from ai_rpg_engine.soundpack_core.audio import SoundBank

    return SoundBank(_registry(packs))


def _listed(words: tuple[str, ...]) -> str:
    return harmless(", ".join(words)) or "-"


def _note_silent(bank: "SoundBank") -> None:
    for sound_id in bank.registry.ids:
        if not bank.has_audio(sound_id):
            typer.echo(f"! {sound_id!r} has no audio here, so only a host with its own can play it.", err=True)


@contextmanager
def _faults_reported() -> Iterator[None]:
    from ai_rpg_engine.soundpack_core import SoundPackError

    try:
        yield
    except SoundPackError as error:
        for problem in error.problems:
            report(error.code, problem)
        raise typer.Exit(1) from error
