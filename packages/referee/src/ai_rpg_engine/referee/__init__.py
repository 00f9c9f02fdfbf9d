"""Many bot games and a verdict. Give `simulate`, `balance` or `audit` a game from `match.open_game`."""

from .auditing import AuditReport, Finding, audit
from .awaitable import audit_async, balance_async, simulate_async
from .balance_report import BalanceReport
from .balancing import balance
from .cases import Case
from .comparison import Change, Comparison, compare
from .estimates import Estimate
from .pages import html_report
from .plans import BadRun, Settings
from .reports import Fault, Remark, Report
from .simulation import SimulationReport, quick_check, simulate
from .sweeps import Sweep, sweep, with_option

__all__ = [
    "AuditReport",
    "BadRun",
    "BalanceReport",
    "Case",
    "Change",
    "Comparison",
    "Estimate",
    "Fault",
    "Finding",
    "Remark",
    "Report",
    "Settings",
    "SimulationReport",
    "Sweep",
    "audit",
    "audit_async",
    "balance",
    "balance_async",
    "compare",
    "html_report",
    "quick_check",
    "simulate",
    "simulate_async",
    "sweep",
    "with_option",
]
