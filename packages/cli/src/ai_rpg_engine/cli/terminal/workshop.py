"""For an author at work: `--reload`, which follows edits to the world, and the commands of `--debug`."""

from __future__ import annotations

import asyncio
import json
import shlex
from collections.abc import Collection
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from ai_rpg_engine.core import BadInput, Command, Engine, SaveError, World, WorldError
from ai_rpg_engine.core.content.loading import find_world
from ai_rpg_engine.core.content.manuscript import EXPORT_FILE
from ai_rpg_engine.core.kernel.inputs import make_command

from .face import Face, Line
from .keeper import Keeper
from .pages import listed

DEBUG_HELP = "goto ZONE, grant ITEM, set FLAG [VALUE], beat NAME"
_POLL_SECONDS = 0.4


def debug_command(keeper: Keeper, face: Face, text: str) -> bool:
    """Run it as a logged input, if it is one. `give ITEM` counts too, for an item that the hero does not have."""
    verb, *words = text.split() or [""]
    verb, engine = verb.casefold(), keeper.sidecar.engine
    world, hero = engine.world, engine.state.entities[engine.state.player_id]
    conjuring = verb == "give" and len(words) == 1 and words[0] in world.items and words[0] not in hero.inventory
    if verb not in ("goto", "grant", "set", "beat") and not conjuring:
        return False
    if not words:
        raise BadInput(f"The debug commands take ids: {DEBUG_HELP}.")
    before, key = keeper.mark(), " ".join(words)
    if verb == "set":
        value = _value(" ".join(words[1:]) or "true")
        keeper.sidecar.submit(_effect("set-global", key=words[0], value=value))
        face.say(Line(f"{words[0]} is now {json.dumps(value, ensure_ascii=False)}.", "faint"))
    elif verb == "beat":
        keeper.sidecar.submit(make_command("beat", {"beatId": _known("beat", key, world.beats)}))
    elif verb == "goto":
        keeper.sidecar.submit(_effect("teleport", zoneId=_known("zone", key, world.zones)))
    else:
        keeper.sidecar.submit(_effect("grant-item", itemId=_known("item", key, world.items)))
    keeper.earlier.append(before)
    return True


def _known(kind: str, key: str, keys: Collection[str]) -> str:
    if key not in keys:
        close = get_close_matches(key.casefold(), keys, n=1, cutoff=0.4)
        raise BadInput(f"No {kind} has the id {key!r}." + (f" Did you mean {close[0]!r}?" if close else ""))
    return key


def _effect(name: str, **params: Any) -> Command:
    return make_command("effect", {"type": name, "params": params})


def _value(text: str) -> Any:
    with suppress(ValueError):
        if isinstance(value := json.loads(text), (bool, int, float, str)):
            return value
    return text


async def follow_edits(keeper: Keeper, face: Face) -> None:
    """Runs until it is cancelled. A broken edit is shown, and the game goes on in the last good world."""
    sidecar = keeper.sidecar
    source = sidecar.engine.world.source
    if source is None:
        return
    seen = _stamps(Path(source.base))
    while True:
        await asyncio.sleep(_POLL_SECONDS)
        if (stamps := _stamps(Path(source.base))) == seen:
            continue
        seen, old = stamps, sidecar.engine
        try:
            engine = keeper.reopened(keeper.mark(), find_world(source))
            notes = [f"{note.path}: {note.detail}" for note in engine.intake.dropped if note not in old.intake.dropped]
            face.say(Line("The world has been reloaded.", "gain"), *(Line(note, "refusal") for note in notes))
            face.say(*_recast(old.world, engine))
            sidecar.replace(engine)
        except (WorldError, SaveError) as error:
            face.say(Line(f"That edit does not load, so the game goes on as it was.\n{error}", "refusal"))


def _recast(old: World, engine: Engine) -> list[Line]:
    """Play has changed people too, so only those whose records were edited are made anew."""
    world, lines = engine.world, []
    edited = {key: one.name for key, one in world.blueprints.items() if old.blueprints.get(key, one) != one}
    if edited:
        engine.command("recast", entityIds=list(edited))
        lines.append(Line(f"Starting afresh, as now written: {listed(edited.values())}.", "faint"))
    if (world.hero, world.build_catalog) != (old.hero, old.build_catalog):
        lines.append(Line('Changes to the hero show in a new game: type "restart".', "faint"))
    return lines


def slips_in(engine: Engine) -> list[Line]:
    """A misspelt condition loads, and then never holds. An export's oddities are not its player's to mend."""
    source, slips = engine.world.source, [note for note in engine.intake.dropped if "Did you mean" in note.detail]
    if not slips or source is None or Path(source.base).suffix == ".json" or Path(source.base, EXPORT_FILE).exists():
        return []
    advice = f"For the file and line: {shlex.join(['ai-rpg-engine', 'validate', source.base])}"
    return [*(Line(f"{note.path}: {note.detail}", "refusal") for note in slips[:3]), Line(advice, "faint")]


def _stamps(path: Path) -> dict[Path, tuple[int, int]]:
    stamps = {}
    for file in (path, *path.rglob("*")):
        with suppress(OSError):
            if file.suffix in (".yaml", ".yml", ".json"):
                stamps[file] = file.stat().st_mtime_ns, file.stat().st_size
    return stamps
