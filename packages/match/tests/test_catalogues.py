import re
from copy import deepcopy
from pathlib import Path

import pytest

from ai_rpg_engine.match import Refused, add_catalogue, explain, locales, refusals


@pytest.fixture(autouse=True)
def _own_catalogues(monkeypatch):
    monkeypatch.setattr(refusals, "_CATALOGUES", deepcopy(refusals._CATALOGUES))


def test_every_code_in_the_source_has_its_own_sentence_in_both_languages():
    source = "".join(path.read_text(encoding="utf-8") for path in Path(refusals.__file__).parent.rglob("*.py"))
    ours = set(re.findall(r'(?:Refused|GameFailed)\("(\w+)"', source))
    games = set(re.findall(r'Illegal\(".*", "(\w+)"\)', source))
    assert len(ours) > 15
    assert len(games) > 5
    for code in ours | games:
        refused = Refused(code, reason="Why.", option="felt", min=2, max=4)
        english, spanish = explain(refused), explain(refused, "es")
        assert english != spanish
        assert "{" not in english + spanish
        assert code in games or english != "Why."


@pytest.mark.parametrize("locale", ["es", "ES", "es-MX", "es_AR.UTF-8"])
def test_a_region_falls_back_on_its_language(locale):
    assert explain(Refused("gameFull", max=4), locale) == "Este juego admite como máximo 4 jugadores."


def test_a_new_catalogue_may_be_partial_and_may_cover_a_worlds_codes():
    add_catalogue("de", {"move.gated": "Zu. ({reason})", "gameFull": "Höchstens {max}, {max.real} {nothing}."})
    assert locales() == ["de", "en", "es"]
    assert explain(Refused("move.gated", reason="Locked {max}."), "de") == "Zu. (Locked {max}.)"
    assert explain(Refused("gameFull", max=2), "de") == "Höchstens 2, {max.real} {nothing}."
    assert explain(Refused("seatFull"), "de") == "That seat is taken."
    assert explain(Refused("rest.foes", reason="Not now."), "de") == "Not now."


@pytest.mark.parametrize("messages", [["seatFull"], {"seatFull": 3}, {3: "Nein."}])
def test_a_malformed_catalogue_is_refused(messages):
    with pytest.raises(ValueError, match="maps codes to sentences"):
        add_catalogue("de", messages)
    assert locales() == ["en", "es"]
