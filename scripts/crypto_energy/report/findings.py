# SPDX-License-Identifier: GPL-2.0-only
"""What a sweep's report says, before it is drawn or written."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ..result import EnergyReport, Result
from ..runs import to_text
from ..sweeps import table
from ..sweeps.record import Record
from . import pareto, units

TIME = "delivery_time_s"

_UNITS = {"s": "s", "j": "J", "w": "W", "a": "A", "c": "C", "bytes": "B", "bps": "bit/s"}
_UNITS |= {"percent": "%", "share": units.SHARE}
_LIVES = ("lifetime_s", "first_death_s")
_MAX_MAGNITUDE = 1e100  # Beyond it, the arithmetic of an axis can overflow.


@dataclass(frozen=True)
class Run:
    record: Record
    outcome: str
    problem: str | None
    """Why it is left out of the means."""


@dataclass(frozen=True)
class Numbers:
    """The values of a numeric option."""

    values: Mapping["Entry", float]
    unit: str


@dataclass(eq=False)
class Entry:
    """One combination."""

    number: int
    """Its row in summary.csv, from 1."""
    combination: table.Combination
    runs: list[Run] = field(default_factory=list)
    is_estimated: bool = False
    """Only for results of release 0.1, which do not tell the share of joules."""

    @property
    def is_partial(self) -> bool:
        return self.combination.counted < len(self.runs)

    @property
    def is_transfer(self) -> bool:
        """Whether its means come from results in the scenario's form."""
        return {run.outcome for run in self.runs if run.problem is None} == {"delivered"}

    def option(self, name: str) -> str:
        return to_text(self.combination.options.get(name, "default"))

    def number_of(self, name: str) -> tuple[float, str] | None:
        """An option's value with its unit. The scenario's own spelling settles what it means."""
        result = next((run.record.transfer for run in self.runs if run.record.transfer), None)
        typed = units.parse(self.option(name))
        meant = units.parse(result.options.get(name, "")) if result else None
        if typed and meant:
            return meant[0], meant[1] or typed[1]
        return meant or typed

    def mean(self, column: str) -> table.Mean | None:
        found = self.combination.means.get(column)
        if found is None or not abs(found.value) + (found.ci95 or 0) < _MAX_MAGNITUDE:
            return None
        return found

    def __getitem__(self, column: str) -> table.Mean:
        return self.combination.means[column]


class Findings:
    """`role` names the nodes whose energy decides the Pareto front.

    By default they are the senders, or the receiver if every link is a Wi-Fi downlink.
    """

    def __init__(self, combinations: Sequence[table.Combination], role: str | None = None) -> None:
        self.warnings: Counter[str] = Counter()
        self.versions: dict[tuple[str, str], None] = {}
        """Each name and version, in order."""
        self.own_roles: dict[str, None] = {}
        """Those in the energy reports of a user's program, in order."""
        self._links: set[str | None] = set()
        self.entries = [self._read(number, each) for number, each in enumerate(combinations, 1)]
        self.runs = [run for entry in self.entries for run in entry.runs]

        names = dict.fromkeys(name for each in combinations for name in each.options)
        self.values = {n: list(dict.fromkeys(e.option(n) for e in self.entries)) for n in names}
        self.varied = [name for name in names if len(self.values[name]) > 1]
        self.fixed = {name: found[0] for name, found in self.values.items() if len(found) == 1}

        self.role = role or ("receiver" if self._links == {"wifi-downlink"} else "sender")
        self.energy = f"{self.role}_energy_j"
        self.compared = [
            e for e in self.entries if e.is_transfer and e.mean(TIME) and e.mean(self.energy)
        ]
        """The entries that have both costs."""
        self.current = f"{self.role}_mean_current_a"
        self.life = f"{self.role}_lifetime_s"
        self.is_periodic = bool(self.compared) and all(
            entry.mean(self.current) or entry.mean(self.life) for entry in self.compared
        )
        """Then the delivery time tells only how long the runs were, and there is no front."""
        rivals = [] if self.is_periodic else self.compared
        self.front = pareto.front(rivals, lambda e: (e[TIME].value, e[self.energy].value))
        self.share = table.to_column(*([self.role] if self.compared else []), table.SHARE)
        """The column with the share of joules that rests on estimates."""

    def columns(self) -> list[str]:
        """Every figure that has a mean."""
        return list(
            dict.fromkeys(n for e in self.entries for n in e.combination.means if e.mean(n))
        )

    def all_columns(self) -> set[str]:
        """Also those that hold texts, or are empty."""
        return {name for run in self.runs for name in table.measure(run.record)}

    def numbers(self, name: str) -> Numbers | None:
        """Nothing unless the option takes several values, all of them quantities of one kind."""
        found = {entry: number for entry in self.entries if (number := entry.number_of(name))}
        kinds = {unit for _, unit in found.values() if unit}
        values = {entry: value for entry, (value, _) in found.items()}
        if len(found) < len(self.entries) or len(kinds) > 1 or len(set(values.values())) < 2:
            return None
        if max(map(abs, values.values())) > _MAX_MAGNITUDE:
            return None
        return Numbers(values, next(iter(kinds), ""))

    def describe_estimates(self, entries: Sequence[Entry]) -> str:
        """A sentence on how much of their energy rests on estimates; none if nothing does."""
        shares = [mean.value for entry in entries if (mean := entry.mean(self.share))]
        if not any(shares):
            return ""
        span = " to ".join(dict.fromkeys(map(units.percent, (min(shares), max(shares)))))
        whose = f"the {self.role}'s" if self.compared else "the"
        return f"{span} of {whose} joules rest on estimates."

    def label(self, entry: Entry, without: str | None = None) -> str:
        """The values that tell it from the others."""
        return ", ".join(entry.option(name) for name in self.varied if name != without)

    def _read(self, number: int, combination: table.Combination) -> Entry:
        entry = Entry(number, combination)
        for record in combination.records:
            result = record.transfer
            if result is None:
                outcome = table.FAILED if record.result is None else "finished"
                entry.runs.append(Run(record, outcome, record.error))
                if report := record.energy_report:
                    self._note_trust(entry, report)
                    self.own_roles.update(dict.fromkeys(node["role"] for node in report.nodes))
                continue
            problem = None if result.delivered else result.reason or result.outcome
            entry.runs.append(Run(record, result.outcome, problem))
            self._note_trust(entry, result)
            self._links.add(result.options.get("link"))
        return entry

    def _note_trust(self, entry: Entry, result: Result | EnergyReport) -> None:
        if isinstance(result, Result) and result.estimates is None:
            entry.is_estimated = entry.is_estimated or result.is_estimated
        self.warnings.update(dict.fromkeys(result.warnings, 1))
        self.versions.update(dict.fromkeys(result.versions.items()))


def split_unit(column: str) -> tuple[str, str]:
    """("delivery time", "s") for delivery_time_s. Without a known ending, a name has no unit."""
    stem, _, ending = column.rpartition("_")
    if not stem or ending not in _UNITS:
        return column, ""
    name = column if ending in ("bytes", "share") else stem
    return name.replace("_", " "), units.SPAN if column.endswith(_LIVES) else _UNITS[ending]
