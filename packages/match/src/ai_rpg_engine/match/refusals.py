"""Refusals in words. A refusal's code is stable, and a catalogue gives its sentence in one language."""

from __future__ import annotations

import re
from collections.abc import Mapping

from .game import Refused

_CATALOGUES: dict[str, dict[str, str]] = {
    "en": {
        "alreadyActed": "You have acted this round. Wait for the others.",
        "badId": "That id cannot be used.",
        "badName": "A name must be text.",
        "badOption": "The option {option} is wrong. {reason}",
        "badPace": "The pace is slow, normal or fast.",
        "badSeat": "This game has no such seat.",
        "fallen": "Your hero has fallen.",
        "gameFull": "This game takes at most {max} players.",
        "hostOnly": "Only the host can do that.",
        "invalidMove": "That move is malformed.",
        "lobbyOnly": "That can only be done before the game starts.",
        "minPlayers": "This game needs at least {min} players.",
        "moduleError": "The game itself failed, so nothing has changed.",
        "noBots": "Bots cannot play this game, because it does not list its actions.",
        "noDeadline": "No timer is running.",
        "noSeat": "No seat is free.",
        "notPlayer": "You have no seat in this game.",
        "notPlaying": "The game is not being played.",
        "notYourTurn": "It is not your turn.",
        "seatFull": "That seat is taken.",
        "started": "The game has already started.",
        "unknownMove": "This game has no such move.",
    },
    "es": {
        "alreadyActed": "Ya has actuado en esta ronda. Espera a los demás.",
        "badId": "No se puede usar ese identificador.",
        "badName": "El nombre debe ser texto.",
        "badOption": "La opción {option} no es válida. {reason}",
        "badPace": "El ritmo es slow, normal o fast.",
        "badSeat": "Este juego no tiene ese asiento.",
        "fallen": "Tu héroe ha caído.",
        "gameFull": "Este juego admite como máximo {max} jugadores.",
        "hostOnly": "Solo el anfitrión puede hacer eso.",
        "invalidMove": "Esa jugada está mal formada.",
        "lobbyOnly": "Eso solo se puede hacer antes de empezar la partida.",
        "minPlayers": "Este juego necesita al menos {min} jugadores.",
        "moduleError": "El propio juego ha fallado, así que nada ha cambiado.",
        "noBots": "Los bots no pueden jugar a este juego, porque no enumera sus acciones.",
        "noDeadline": "No hay ningún temporizador en marcha.",
        "noSeat": "No queda ningún asiento libre.",
        "notPlayer": "No tienes asiento en esta partida.",
        "notPlaying": "La partida no está en curso.",
        "notYourTurn": "No es tu turno.",
        "seatFull": "Ese asiento está ocupado.",
        "started": "La partida ya ha empezado.",
        "unknownMove": "Este juego no tiene esa jugada.",
        # The games that come with the engine.
        "alreadyBid": "Ya has pujado en esta ronda.",
        "bidTooLow": "La apuesta debe superar a la anterior.",
        "cellTaken": "Esa casilla no está libre.",
        "noBid": "Todavía no hay ninguna apuesta de la que dudar.",
        "noSuchBid": "No hay dados para esa apuesta.",
        "notInHand": "No tienes esa carta.",
    },
}
_FIELD = re.compile(r"\{(\w+)\}")


def explain(refused: Refused, locale: str = "en") -> str:
    """The sentence for a player. `es-MX` falls back on `es`, then on English, then on the game's own words."""
    tag, details = _tag(locale), refused.details
    for language in (tag, tag.partition("-")[0], "en"):
        if message := _CATALOGUES.get(language, {}).get(refused.code):
            return _FIELD.sub(lambda field: str(details.get(field[1], field[0])), message)
    return str(details.get("reason", refused.code))


def add_catalogue(locale: str, messages: Mapping[str, str]) -> None:
    """Add or replace sentences, by code. A world's codes, such as `move.gated`, and a game's own can be among them."""
    if not isinstance(messages, Mapping) or not all(isinstance(text, str) for text in (*messages, *messages.values())):
        raise ValueError('A catalogue maps codes to sentences, as in {"seatFull": "Dieser Platz ist besetzt."}.')
    _CATALOGUES.setdefault(_tag(locale), {}).update(messages)


def locales() -> list[str]:
    return sorted(_CATALOGUES)


def _tag(locale: str) -> str:
    return locale.partition(".")[0].replace("_", "-").lower()
