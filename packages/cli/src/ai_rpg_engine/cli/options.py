"""What several commands share: `--rules`, writing a file, and one way to report what went wrong."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from .errors import report

if TYPE_CHECKING:
    from ai_rpg_engine.core import Module

RulesOption = Annotated[
    list[Path] | None,
    typer.Option(
        "--rules", metavar="FILE.py", help="A Python file of your own rule modules. It is run. Repeat for more."
    ),
]


def modules_from(paths: Iterable[Path] | None) -> list[Module]:
    from ai_rpg_engine.core import load_rules

    return [module for path in paths or () for module in load_rules(path)]


def fail(code: str, text: str) -> NoReturn:
    report(code, text)
    raise typer.Exit(1)


def write_file(file: Path, text: str, signature: str, objection: str) -> None:
    """An earlier file of the same kind, known by how it begins, is replaced unasked. An empty signature fits any."""
    try:
        if signature and file.is_file() and not file.read_bytes().startswith(signature.encode()):
            fail("FILE_EXISTS", f"{file} {objection}")
        file.write_text(text, "utf-8", newline="\n")
    except OSError as error:
        fail("NOT_WRITTEN", f"{file} cannot be written: {error.strerror}. Check the path.")


@contextmanager
def reported() -> Iterator[None]:
    """Turn the errors that bad input causes into a coded message and exit code 1."""
    from ai_rpg_engine.core import BadInput, DamagedHistory, RulesError, SaveError, WorldError
    from ai_rpg_engine.soundpack_core import SoundPackError

    try:
        yield
    except WorldError as error:
        fail("PACK_UNKNOWN" if error.stage == "world" else "CONTENT_INVALID", str(error))
    except SaveError as error:
        fail(error.code.upper().replace(".", "_"), str(error))
    except DamagedHistory as error:
        fail("SAVE_DAMAGED", str(error))
    except SoundPackError as error:
        fail(error.code, str(error))
    except RulesError as error:
        fail("RULES_INVALID", str(error))
    except BadInput as error:
        fail("BAD_INPUT", str(error))
