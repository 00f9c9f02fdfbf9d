"""`audit`: looks for a secret in anything that a player or a spectator is sent."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Unpack

from msgspec.structs import replace

from ai_rpg_engine.match import Game, GameModule, Json, MatchRecord, WorldGame

from .batches import play_all
from .plans import Fixture, Plan, Settings, bots_in_turn, make_plan, require_actions
from .reports import Fault, Part, Report, Severity, counted, joined
from .sightings import Note
from .table import Table
from .table_manners import log_of, new_lines, table_notes
from .table_secrets import TableSecrets
from .world_secrets import WorldSecrets

_DAWDLING = 0.05
_MOST_FINDINGS = 100
_FAULT_CODES = {"rejected": "rejected", "stuckAt": "stuck"}
_SEVERITIES = ("error", "warn", "info")
_NO_DISGUISE = Note(
    "warn",
    "no_disguise",
    "Only the faces of pieces were checked. To have every byte checked, say what is secret: "
    "def disguise(state, player_id, random)",
)


class Sighting(Part):
    game: int
    seed: int
    bots: tuple[str, ...]
    move: int
    """How many moves had been made."""
    viewer: str | None
    example: str


class Finding(Part):
    severity: Severity
    code: str
    message: str
    first: Sighting
    count: int


class AuditReport(Report):
    name: str
    games: int
    timed_out: bool
    views: int
    log_lines: int
    findings: tuple[Finding, ...]
    """Errors come first."""
    records: Mapping[int, MatchRecord]

    @property
    def faults(self) -> tuple[Fault, ...]:
        errors = ((one.message, one.first) for one in self.findings if one.severity == "error")
        return tuple(Fault("leaks", words, at.game, at.seed, at.bots, at.move, at.viewer) for words, at in errors)

    def summary(self, locale: str = "en") -> str:
        verdict = "No leak was found." if self.ok else ""
        lines = [f"{self.name}: {counted(self.games, 'game')}, {counted(self.views, 'view')}. {verdict}".rstrip()]
        if self.timed_out:
            lines.append("Time ran out before all the games were played.")
        for one in self.findings:
            lines.append(f"{one.severity}: {one.message} [{one.code}]")
            if (at := one.first).example:
                where = f"game {at.game}, move {at.move}, to {at.viewer or 'a spectator'}"
                lines.append(f"  {counted(one.count, 'time')}, first in {where}: {at.example}")
        return joined(lines)


class _Outcome(NamedTuple):
    views: int
    lines: int
    named_lines: int
    findings: list[Finding]
    record: MatchRecord | None


def audit(
    game: Game, *, bot: str | None = None, allow: Sequence[str] = (), **settings: Unpack[Settings]
) -> AuditReport:
    """An error whose code or message holds a text in `allow` is meant to be there, and is reported as info."""
    require_actions(game)
    low, high = game.meta.min_players, game.meta.max_players
    counts = sorted({min(max(count, low), high) for count in (2, 3, 4)})
    defaults: Settings = {"games": 2 * len(counts), "players": counts, "max_moves": 400}
    if isinstance(game, WorldGame):
        defaults |= {"games": 4, "players": (2, 3), "options": {"felt": True}}
    plan = make_plan(game, settings, defaults, bots_in_turn(game, bot))
    tally = _Tally([allow] if isinstance(allow, str) else allow)
    return tally.report(plan, play_all(plan, _play, tally.add, settings))


class _Watch:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._log: list[Json] = []
        self.findings: dict[tuple[str, str], Finding] = {}
        self.views = self.lines = self.named_lines = 0

    def note(self, notes: Iterable[Note], ahead: int = 0) -> None:
        fixture, move = self._table.fixture, self._table.match.moves + ahead
        for note in {(one.code, one.message, one.viewer): one for one in reversed(list(notes))}.values():
            first = Sighting(fixture.game, fixture.seed, fixture.bots, move, note.viewer, note.example)
            _merge(self.findings, Finding(note.severity, note.code, note.message, first, 1))

    def look(self) -> None:
        table = self._table
        views = {viewer: table.position.view(viewer) for viewer in (*table.ids, None)}
        self.views += len(views)
        self.note(table_notes(views, waiting=table.match.result is None and table.match.deadline() is None))
        added, self._log = new_lines(self._log, log := log_of(views[table.ids[0]])), log
        self.lines += len(added)
        self.named_lines += sum(any(one.name in str(line) for one in table.match.players) for line in added)


def _merge(findings: dict[tuple[str, str], Finding], finding: Finding) -> None:
    if known := findings.get(key := (finding.code, finding.message)):
        findings[key] = replace(known, count=known.count + finding.count)
    elif sum(one.severity == finding.severity for one in findings.values()) < _MOST_FINDINGS:
        findings[key] = finding


def _play(plan: Plan, fixture: Fixture) -> _Outcome:
    game, table = plan.game, Table(plan, fixture, dawdling=_DAWDLING)
    watch = _Watch(table)
    with table.guarded():
        effects = table.start()
        secrets: TableSecrets | WorldSecrets | None = None
        if isinstance(game, WorldGame):
            secrets = WorldSecrets(table, game)
        elif isinstance(game, GameModule) and "disguise" in game.functions:
            secrets = TableSecrets(table, game)
            watch.note(secrets.dealt(effects))
        else:
            watch.note([_NO_DISGUISE])
        while True:
            if not isinstance(game, WorldGame):
                watch.look()
            watch.note(secrets.standing() if secrets else ())
            if (step := table.choose()) is None:
                break
            watch.note(secrets.moving(step) if secrets else (), ahead=1)
            if table.make(step) is None:
                break
        watch.views += secrets.views if isinstance(secrets, WorldSecrets) else 0
    for fault in table.faults:
        watch.note([Note("error", _FAULT_CODES.get(fault.kind, "game_failed"), fault.words())])
    findings = list(watch.findings.values())
    record = table.record() if any(one.severity == "error" for one in findings) else None
    return _Outcome(watch.views, watch.lines, watch.named_lines, findings, record)


class _Tally:
    def __init__(self, allow: Sequence[str]) -> None:
        self._allow = [text for text in allow if text]
        self._findings: dict[tuple[str, str], Finding] = {}
        self._records: dict[int, MatchRecord] = {}
        self._views = self._lines = self._named_lines = 0

    def add(self, fixture: Fixture, outcome: _Outcome) -> None:
        self._views += outcome.views
        self._lines += outcome.lines
        self._named_lines += outcome.named_lines
        for finding in outcome.findings:
            allowed = any(text in finding.code or text in finding.message for text in self._allow)
            _merge(self._findings, replace(finding, severity="info") if allowed else finding)
        errors = (one for one in self._findings.values() if one.severity == "error")
        if outcome.record and any(one.first.game == fixture.game for one in errors):
            self._records[fixture.game] = outcome.record

    def report(self, plan: Plan, games: int) -> AuditReport:
        findings = list(self._findings.values())
        if 2 * self._named_lines < self._lines:
            first = plan.fixture(0)
            at = Sighting(0, first.seed, first.bots, 0, None, "")
            findings.append(Finding("info", "log_without_names", "Most lines of the log name no player.", at, 1))
        findings.sort(key=lambda one: _SEVERITIES.index(one.severity))
        ok = all(one.severity != "error" for one in findings)
        counts = games, games < plan.games, self._views, self._lines
        return AuditReport(ok, plan.game.meta.name, *counts, tuple(findings), self._records)
