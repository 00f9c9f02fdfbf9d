"""`ai-rpg-engine sidecar`. Hosts wait for it to start, so it goes without typer and imports the engine late."""

from __future__ import annotations

import errno
import gc
import io
import os
import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from ai_rpg_engine import sidecar as wire

from .errors import CommandError, report, tell
from .sidecar_flags import TOKEN_VARIABLE, USAGE, Flags, Shock, SidecarError

if TYPE_CHECKING:
    from ai_rpg_engine.core import Command, Engine, Intake, World
    from ai_rpg_engine.core.journal import Journal

DEFAULT_SEED = 42
_CONTENT_CODES = {"manifest": "MANIFEST_INVALID", "gate": "CONTENT_REFUSED"}


def main(argv: Sequence[str]) -> int:
    # Hosts read these lines as UTF-8, whatever the system's code page.
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")
    if "--help" in argv or "-h" in argv:
        print(USAGE, file=sys.stderr)
        return 0
    # Looking for plugins reads the metadata of every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # Starting makes many objects that last and next to no garbage, so collecting would only keep the host waiting.
    gc.disable()
    try:
        _serve(Flags(argv))
    except CommandError as error:
        return report(error.code, error.text)
    except KeyboardInterrupt:
        return 130
    finally:
        gc.enable()
    return 0


def _log(line: str) -> None:
    tell(f"[sidecar] {line}")


def _serve(flags: Flags) -> None:
    seed = flags.number("--seed", "INVALID_SEED", 0, 2**128 - 1)
    flags.text("--listen", "LISTEN_MISSING_PORT", "a port, or 0 for any free one")
    port = flags.number("--listen", "INVALID_PORT", 0, 65535)
    websocket = flags.number("--websocket", "INVALID_PORT", 0, 65535)
    on_stdio = port is None and websocket is None
    if on_stdio and flags.get("--host") is not None:
        raise SidecarError("HOST_WITHOUT_LISTEN", "--host says where to listen, so it needs --listen PORT.")
    most = flags.number("--max-connections", "INVALID_MAX_CONNECTIONS", 1, 10_000) or 64
    token = flags.text("--token", "TOKEN_MISSING_VALUE", "the text that hosts must give")
    if token is None and not on_stdio:
        token = os.environ.get(TOKEN_VARIABLE)
    # Before any of the user's rules can print.
    pipes = wire.claim_stdio() if on_stdio else None
    engine = _begin(flags, DEFAULT_SEED if seed is None else seed)
    shock = flags.shock()
    round_commands = _cue(shock, engine) if shock else None
    _review(engine.intake, flags.get("--unresolved-ai-profile"))
    journal = _journal(flags, engine)
    engine = journal.engine if journal else engine
    if engine.world.sound_packs or engine.world.sound_cues:
        _check_sounds(engine.world)
    name = f"ai-rpg-engine sidecar ({engine.world.id})"
    sidecar = wire.Sidecar(
        engine, name=name, log=_log, max_connections=most, token=token, round_commands=round_commands, journal=journal
    )
    greeting = f"{engine.world.id} ready" + ("" if seed is None else f" (seed {seed})")

    def ready() -> None:
        gc.freeze()
        gc.enable()
        _log(greeting)

    if not on_stdio:
        _listen(sidecar, flags, port, websocket, ready)
        return
    try:
        wire.serve_stdio(sidecar, pipes, ready=ready)
    except wire.FramingError as error:
        raise SidecarError("BAD_FRAME", f"Standard input cannot be followed any further. {error.detail}") from None


def _journal(flags: Flags, engine: Engine) -> Journal | None:
    if (path := flags.text("--journal", "JOURNAL_MISSING_PATH", "the path of a file")) is None:
        return None
    from ai_rpg_engine.core import SaveError
    from ai_rpg_engine.core.journal import Journal

    try:
        if not os.path.lexists(path):
            return Journal.create(path, engine)
        journal = Journal.open(path, engine.world, engine.state.rulebook.added, partial(wire.log_failure, _log))
    except SaveError as error:
        raise SidecarError("JOURNAL_REFUSED", f"{path}: {error}") from None
    journal.engine.catch_up()
    _log(f"resumed {path} at tick {journal.engine.tick}")
    return journal


def _check_sounds(world: World) -> None:
    from ai_rpg_engine.audio_director import sounds_of
    from ai_rpg_engine.soundpack_core import SoundPackError

    try:
        sounds_of(world)
    except SoundPackError as error:
        raise SidecarError("CONTENT_INVALID", f"The world's sounds do not load.\n{error}") from None


def _listen(
    sidecar: wire.Sidecar, flags: Flags, port: int | None, websocket: int | None, ready: Callable[[], None]
) -> None:
    host = (flags.get("--host") or "").strip() or "127.0.0.1"
    origins = flags.all("--origin", "ORIGIN_MISSING_URL", "an origin, such as https://example.org")
    try:
        wire.serve_tcp(sidecar, host, port, websocket_port=websocket, origins=origins, ready=ready)
    except ModuleNotFoundError as error:
        raise SidecarError("EXTRA_MISSING", str(error)) from None
    except wire.TokenRequired as error:
        raise SidecarError("TOKEN_REQUIRED", f"{error}\nSet {TOKEN_VARIABLE}, or give --token.") from None
    except (OSError, UnicodeError) as error:
        kind = errno.errorcode.get(getattr(error, "errno", 0), type(error).__name__)
        _log(f"transport error: {kind}: {error}")
        ports = " and ".join(f"{host}:{number}" for number in (port, websocket) if number is not None)
        text = f"Cannot listen on {ports}. Check the address, or use --listen 0 for any free port."
        raise SidecarError("LISTEN_FAILED", text) from None


def _begin(flags: Flags, seed: int) -> Engine:
    from ai_rpg_engine.core import BadInput, Engine, RulesError, WorldError, load_rules, load_world
    from ai_rpg_engine.core.kernel.review import did_you_mean

    try:
        base = load_world(flags.world)
    except WorldError as error:
        raise SidecarError("PACK_UNKNOWN", f"The world {flags.world!r} does not load.\n{error}") from None
    world = _with_content(base, flags)
    added = [zone_id for zone_id in world.zones if zone_id not in base.zones]
    if added and flags.get("--start") is None:
        raise SidecarError("START_REQUIRED", f"The content adds zones. Say where to begin, as in --start {added[0]}")
    start = flags.text("--start", "START_MISSING_ZONE", "the id of a zone")
    if start is not None and start not in world.zones:
        raise SidecarError("START_UNKNOWN_ZONE", f"There is no zone {start!r}.{did_you_mean(start, world.zones)}")
    try:
        paths = flags.all("--rules", "RULES_MISSING_PATH", "the path of a Python file")
        modules = [module for path in paths for module in load_rules(path)]
        engine = Engine(world, seed, modules=modules, start=start, on_error=partial(wire.log_failure, _log))
    except RulesError as error:
        raise SidecarError("RULES_INVALID", str(error)) from None
    except (BadInput, WorldError) as error:
        raise SidecarError("CONTENT_REFUSED", f"The game cannot begin.\n{error}") from None
    if start is not None:
        _log(f"player starts in {start}")
    return engine


def _with_content(world: World, flags: Flags) -> World:
    from ai_rpg_engine.core import WorldError, overlay, read_manifest, read_pack

    content = flags.text("--content", "CONTENT_MISSING_PATH", "the path of a content pack")
    manifest = flags.text("--manifest", "MANIFEST_MISSING_PATH", "the path of a manifest")
    if content is None:
        return world
    try:
        pack = read_pack(content)
        if manifest is None:
            raise SidecarError("MANIFEST_REQUIRED", "--content needs --manifest, the manifest.json that came with it.")
        world = overlay(world, pack, read_manifest(manifest))
    except WorldError as error:
        code = _CONTENT_CODES.get(error.stage, "CONTENT_INVALID")
        raise SidecarError(code, f"{content} was not applied.\n{error}") from None
    _log(f"applied {content} ({' '.join(f'{key}={count}' for key, count in pack.counts.items())})")
    return world


def _cue(shock: Shock, engine: Engine) -> Callable[[int], list[Command]]:
    from ai_rpg_engine.core import BadInput
    from ai_rpg_engine.core.kernel.inputs import make_command

    command = make_command("shock", {"districtId": shock.district_id, "metric": shock.metric, "delta": shock.delta})
    try:
        with engine.trial():
            engine.submit(command)
    except BadInput as error:
        raise SidecarError("SHOCK_UNKNOWN_TARGET", f"--shock: {error}") from None

    def commands(round_number: int) -> list[Command]:
        if round_number != shock.round:
            return []
        _log(f"cue: {shock.district_id}.{shock.metric} {shock.delta:+} at round {shock.round}")
        return [command]

    return commands


def _review(intake: Intake, policy: str | None) -> None:
    if policy not in (None, "warn", "fail"):
        text = f"--unresolved-ai-profile takes warn or fail, not {policy!r}."
        raise SidecarError("INVALID_UNRESOLVED_AI_PROFILE", text)
    unresolved = [f"{note.path}: {note.message}" for note in intake.warnings if note.code == "UNRESOLVED_AI_PROFILE"]
    if unresolved and policy == "fail":
        advice = "Mend it, or play with --unresolved-ai-profile warn."
        raise SidecarError("CONTENT_REFUSED", "\n".join([f"An AI profile is unknown. {advice}", *unresolved]))
    for dropped in intake.dropped:
        _log(f"dropped {dropped.path}: {dropped.reason} — {dropped.detail}")
    for advisory in intake.advisories:
        _log(f"advisory {advisory.path}: {advisory.message}")
    for warning in intake.warnings:
        _log(f"warning [{warning.code}] {warning.path}: {warning.message}")
