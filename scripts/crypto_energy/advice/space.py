# SPDX-License-Identifier: GPL-2.0-only
"""The choices that the scenario accepts, and that meet the constraints known without a run."""

import itertools
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..errors import InputError
from ..runs import Check, Checked
from . import protection
from .algorithms import NONE
from .choices import CIPHER, COMPRESS, SIZE, Choice, Lever, Options, Value
from .levers import INTERVALS, TABLE
from .protection import Protection
from .request import Request

DOWNLINK = "downlink-delay"

_MOST_LISTED = 100_000
_MOST_REPAIRS = 100
"""So many ways to mend one choice are followed at a time."""
_ALGORITHMS = (CIPHER, "linkSecurity", "keyExchange", "signature")
_REMEDIES = {
    "strength": _ALGORITHMS,
    "broken": _ALGORITHMS,
    "authenticated": _ALGORITHMS[:2],
    "authenticated-peers": ("mutual", "session", "auth", CIPHER),
    "forward-secrecy": ("keyExchange", "resume", "session", CIPHER),
    "post-quantum": ("keyExchange", "signature", "auth", CIPHER),
    DOWNLINK: (*INTERVALS, "powerSave", "sleep", "link"),
}
_DEPENDENTS = {lever.name: lever.dependents for lever in TABLE}


@dataclass(frozen=True, eq=False)
class Design:
    """A choice, and what the scenario says of it without simulating."""

    choice: Choice
    options: Options
    """The fixed conditions that apply to it, and its own."""
    checked: Checked
    protection: Protection | None
    """None if the scenario refuses it."""
    faults: Sequence[str]
    """The constraints that it fails."""
    complexity: tuple[int, int]
    """How many levers it moves from plain, and how far in all."""

    @property
    def is_sound(self) -> bool:
        return self.checked.error is None and not self.faults

    @property
    def downlink_delay_s(self) -> float | None:
        """None if the device cannot be reached between its messages."""
        delay_s: float | None = self.checked.link["downlink_delay_s"]
        return delay_s

    def scaled(self, factors: Mapping[tuple[str, str], float]) -> "Design":
        """With figures multiplied. A key is --scale or --receiverScale, and the figure's name."""
        options = dict(self.options)
        for (option, name), factor in factors.items():
            earlier = [str(options[option])] if options.get(option, NONE) != NONE else []
            options[option] = "+".join([*earlier, f"{name}:{factor:.4g}"])
        return replace(self, options=options)


@dataclass(frozen=True)
class _Repair:
    """A choice on its way to being sound."""

    choice: Choice
    settled: frozenset[str]
    """The levers that may not change again."""
    may_guess: bool = True


class Space:
    def __init__(
        self,
        request: Request,
        catalogue: Mapping[str, Any],
        conditions: Options,
        levers: Iterable[Lever],
        check: Check,
    ) -> None:
        given = {lever.name: lever for lever in levers}
        self.levers = {lever.name: given[lever.name] for lever in TABLE if lever.name in given}
        """The open ones, in the order of the search."""
        self._request, self._catalogue, self._check = request, catalogue, check
        self._conditions = {n: v for n, v in conditions.items() if n not in self.levers}
        self._known = {option["name"]: option for option in catalogue["options"]}
        self._links = {n: e["name"] for e in catalogue["links"] for n in (e["name"], *e["aliases"])}
        self._designs: dict[Choice, Design] = {}
        self._spellings: dict[frozenset[tuple[str, str]], Design] = {}

    def __len__(self) -> int:
        """Some of these combinations may have no meaning."""
        return math.prod(len(lever.values) for lever in self.levers.values())

    def __contains__(self, choice: Choice) -> bool:
        return all(
            name in self.levers and value in self.levers[name].values
            for name, value in choice.settings
        )

    @property
    def plain(self) -> Choice:
        """Where a search starts. It need not be sound."""
        return self._trim(Choice().having({n: lever.first for n, lever in self.levers.items()}))

    def drop(self, name: str, values: Iterable[Value]) -> None:
        """Take values from a lever that is no ladder."""
        lever, dropped = self.levers[name], set(values)
        self.levers[name] = replace(
            lever, values=tuple(v for v in lever.values if v not in dropped)
        )

    def dependents(self, name: str) -> list[Lever]:
        """The open levers that depend on this one, directly or through closed ones."""
        return [
            found
            for each in _DEPENDENTS[name]
            for found in ([self.levers[each]] if each in self.levers else self.dependents(each))
        ]

    def below(self, name: str) -> list[str]:
        """All open levers that depend on this one, however remotely."""
        return [n for lever in self.dependents(name) for n in (lever.name, *self.below(lever.name))]

    def above(self, name: str) -> list[str]:
        return [other for other in self.levers if name in self.below(other)]

    def review(self, choices: Sequence[Choice]) -> list[Design]:
        """Two spellings of one run give the same design."""
        new = list(dict.fromkeys(choice for choice in choices if choice not in self._designs))
        points = [self._to_options(choice) for choice in new]
        answers = self._check(points) if points else []
        for choice, options, checked in zip(new, points, answers, strict=True):
            design = self._judge(choice, options, checked)
            if checked.error is None:
                design = self._spellings.setdefault(frozenset(checked.options.items()), design)
            self._designs[choice] = design
        return [self._designs[choice] for choice in choices]

    def settle(self, moves: Sequence[tuple[Choice, Mapping[str, Value]]]) -> list[Design]:
        """Make each change, and as few others as it takes to keep the choice sound.

        For example, a session changes the cipher to one of its own, and a compressor without
        history drops that. Where nothing helps, the design is the unsound one that came nearest.
        """
        nearest: dict[int, Design] = {}
        waiting = {place: [self._begin(*move)] for place, move in enumerate(moves)}
        while waiting:
            self.review([repair.choice for repairs in waiting.values() for repair in repairs])
            for place, repairs in list(waiting.items()):
                designs = [self._designs[repair.choice] for repair in repairs]
                earlier = [nearest[place]] if place in nearest else []
                nearest[place] = min([*earlier, *designs], key=_unsoundness)
                further = (
                    each
                    for repair, design in zip(repairs, designs, strict=True)
                    for each in self._mend(repair, design)
                )
                waiting[place] = list(itertools.islice(further, _MOST_REPAIRS))
                if nearest[place].is_sound or not waiting[place]:
                    del waiting[place]
        return [nearest[place] for place in range(len(moves))]

    def move(self, choice: Choice, changes: Iterable[Mapping[str, Value]]) -> list[Design]:
        """The sound designs that each of the changes leads to."""
        designs = self.settle([(choice, change) for change in changes])
        return list(dict.fromkeys(design for design in designs if design.is_sound))

    def list_all(self) -> list[Design]:
        """Every sound design."""
        if len(self) > _MOST_LISTED:
            raise InputError(
                f"--exhaustive would take {len(self)} combinations; the limit is {_MOST_LISTED}"
            )
        lapsing = [lever for lever in self.levers.values() if lever.may_lapse]
        axes = [[*lever.values, *[None] * lever.may_lapse] for lever in self.levers.values()]
        points = (
            dict(zip(self.levers, values, strict=True)) for values in itertools.product(*axes)
        )
        choices = list(dict.fromkeys(self._trim(Choice().having(point)) for point in points))
        designs = dict(zip(choices, self.review(choices), strict=True))

        def is_needless(choice: Choice, lever: Lever) -> bool:
            siblings = (designs.get(choice.having({lever.name: v})) for v in lever.values)
            return choice[lever.name] is None and any(s and not s.checked.error for s in siblings)

        return list(
            dict.fromkeys(
                design
                for choice, design in designs.items()
                if design.is_sound and not any(is_needless(choice, lever) for lever in lapsing)
            )
        )

    def applies(self, option: str, choice: Choice) -> bool:
        """Whether the link and the session of the choice use that option."""
        entry = self._known.get(option, {})
        for lever, key in (("link", "links"), ("session", "sessions")):
            given = choice[lever] or self._conditions.get(lever, self._known[lever]["default"])
            word = str(given).strip().lower()
            if entry.get(key) is not None and self._links.get(word, word) not in entry[key]:
                return False
        return True

    def _trim(self, choice: Choice) -> Choice:
        """Unset the levers of other links and sessions, unless they must have a value."""
        loose = (n for n, lever in self.levers.items() if lever.may_lapse or None in lever.values)
        return choice.having({name: None for name in loose if not self.applies(name, choice)})

    def _to_options(self, choice: Choice) -> Options:
        options = {n: v for n, v in self._conditions.items() if not self._is_foreign(n, choice)}
        options.update(choice.options)
        if choice.suite.cipher == NONE and options.get("session", NONE) != NONE:
            options[CIPHER] = NONE  # Else the session would pick its own.
        if options.get("filter", NONE) != NONE and self._request.reading_bytes:
            options.setdefault("recordSize", self._request.reading_bytes)
        return options

    def _is_foreign(self, condition: str, choice: Choice) -> bool:
        """Whether it is meant for another of the links from which the advisor chooses."""
        users = self._known.get(condition, {}).get("links")
        if "link" not in self.levers or users is None:
            return False
        links = (choice["link"], *self.levers["link"].values)
        own, *all_links = (self._links.get(str(link).lower()) in users for link in links)
        return not own and any(all_links)

    def _judge(self, choice: Choice, options: Options, checked: Checked) -> Design:
        distances = [lever.distance(choice[name]) for name, lever in self.levers.items()]
        complexity = sum(map(bool, distances)), sum(distances)
        if checked.error is not None:
            return Design(choice, options, checked, None, (), complexity)
        shield = protection.assess(self._request, self._catalogue, checked)
        faults = shield.faults(self._request)
        most_s, delay_s = self._request.downlink_delay_s, checked.link["downlink_delay_s"]
        if most_s is not None and (delay_s is None or delay_s > most_s):
            faults.append(DOWNLINK)
        return Design(choice, options, checked, shield, faults, complexity)

    def _begin(self, choice: Choice, changes: Mapping[str, Value]) -> _Repair:
        """A lever that had lapsed may have a meaning again."""
        revived = {
            name: lever.plain
            for name, lever in self.levers.items()
            if lever.may_lapse and choice[name] is None
        }
        above = (other for name in changes for other in self.above(name))
        changed = choice.having({**revived, **changes})
        trimmed = self._trim(changed).having(changes)
        return _Repair(trimmed, frozenset([*changes, *above]))

    def _mend(self, repair: _Repair, design: Design) -> Iterator[_Repair]:
        """Each way to change one more lever that is likely to be at fault."""
        blamed, may_guess = design.checked.blamed, repair.may_guess
        if design.checked.error is None:
            suspects: Sequence[str] = _REMEDIES[design.faults[0]] if design.faults else ()
        elif blamed == "mac":
            suspects = (CIPHER,)
        elif blamed == SIZE:  # A filter needs more than one record.
            suspects = ("filter", SIZE)
        elif blamed in self.levers:
            suspects = (blamed,) if self.applies(blamed, repair.choice) else ("session", "link")
        else:  # Such as TCP, which needs polls on one link and is not to be had on another.
            guesses = (n for n in reversed(self.levers) if n not in (COMPRESS, CIPHER, SIZE))
            suspects, may_guess = tuple(guesses) if may_guess else (), False
        for name in suspects:
            lever = self.levers.get(name)
            if lever is None or name in repair.settled or not self.applies(name, repair.choice):
                continue
            # A listed value that fails a constraint has a meaning, so it does not lapse.
            lapses = lever.may_lapse and blamed == name
            for value in [*lever.simplest_first(), *[None] * lapses]:
                if value != repair.choice[name]:
                    choice = self._trim(repair.choice.having({name: value}))
                    yield _Repair(choice, repair.settled | {name}, may_guess)


def _unsoundness(design: Design) -> tuple[bool, int]:
    return design.checked.error is not None, len(design.faults)
