"""The refusals that rooms add to a match's own. `add_catalogue` can replace or translate any of them."""

from __future__ import annotations

import re

from ai_rpg_engine.match import Refused, explain

_SENTENCES = {
    "badCode": (
        "A room's code is 1 to 64 letters, digits, hyphens or underscores.",
        "El código de una sala tiene de 1 a 64 letras, cifras, guiones o guiones bajos.",
    ),
    "badMessage": ("That message is malformed.", "Ese mensaje está mal formado."),
    "badOrigin": (
        "This server does not take requests from that web address. Its owner can add the address to its origins.",
        "Este servidor no acepta peticiones de esa dirección web. Su dueño puede añadirla a sus orígenes.",
    ),
    "badToken": ("That is not a seat token.", "Eso no es una credencial de asiento."),
    "codeTaken": ("There is already a room with that code.", "Ya hay una sala con ese código."),
    "idReused": ("That id was used for a different move.", "Ese identificador ya se usó para otra jugada."),
    "noGame": ("This server has no such game.", "Este servidor no tiene ese juego."),
    "noRoom": ("There is no room with that code.", "No hay ninguna sala con ese código."),
    "noSound": ("There is no such sound.", "Ese sonido no existe."),
    "notAllowed": ("You may not enter.", "No puedes entrar."),
    "replaced": ("This room is open in too many other windows.", "Esta sala está abierta en demasiadas ventanas."),
    "roomDeleted": ("This room has been closed.", "Esta sala se ha cerrado."),
    "roomFull": ("This room has no place for more spectators.", "En esta sala no caben más espectadores."),
    "roomTooLarge": (
        "This match has outgrown the server's limit. The host can restart it.",
        "Esta partida supera el límite del servidor. El anfitrión puede reiniciarla.",
    ),
    "roomUnreadable": (
        "This room is kept, but cannot be opened. The server's log says why.",
        "Esta sala se conserva, pero no se puede abrir. El registro del servidor explica por qué.",
    ),
    "serverFull": ("This server is full. Try again later.", "Este servidor está lleno. Inténtalo más tarde."),
    "tooFast": ("That is too much at once. Wait a moment.", "Demasiadas peticiones seguidas. Espera un momento."),
    "tooLarge": ("That message is too large.", "Ese mensaje es demasiado grande."),
    "unavailable": (
        "The room cannot be reached just now, so that may not have been saved. Try again.",
        "Ahora no se puede acceder a la sala, así que puede que no se haya guardado. Inténtalo de nuevo.",
    ),
    "unknownEvent": ("Rooms have no such event.", "Las salas no tienen ese evento."),
}


def sentence(refused: Refused, locale: str) -> str:
    if refused.code in _SENTENCES and "reason" not in refused.details:
        english, spanish = _SENTENCES[refused.code]
        reason = spanish if re.match(r"es([-_.]|$)", locale.lower()) else english
        if problem := refused.details.get("problem"):
            reason = f"{reason} {problem}"
        refused = Refused(refused.code, reason=reason)
    return explain(refused, locale)
