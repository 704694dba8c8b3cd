# SPDX-License-Identifier: GPL-2.0-only
"""A block of the advice's text, and the words that all blocks share."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...report.units import quantity
from ..document import Document
from ..phrases import duration, name_choice

OWNERS = {"sender_j": "the sender", "receiver_j": "the receiver", "total_j": "all nodes"}


@dataclass(frozen=True)
class Paragraph:
    text: str
    commands: Sequence[str] = ()
    items: Sequence[str] = ()
    table: Sequence[Sequence[str]] = ()
    """Its first row is the heading."""
    is_verdict: bool = False


def name(advice: Document, choice: Document) -> str:
    """With those of its settings in which it differs from the advised choice."""
    words = name_choice(*(choice[key] for key in ("compress", "cipher", "mac", "message_bytes")))
    its, ours = choice.get("settings", {}), advice["choice"].get("settings", {})
    changed = [option for option in {**ours, **its} if its.get(option) != ours.get(option)]
    settings = (f"--{n}={its[n]}" if n in its else f"default --{n}" for n in changed)
    return ", ".join([words, *settings])


def amount(advice: Document, figure: str, value: float) -> str:
    kind = advice["workload"]["kind"]
    if figure == "time_s":
        return duration(value) + (" a day" if kind == "stored" else "")
    return quantity(value, "J") + ("" if kind == "transfer" else " a day")


def energy_of(advice: Document) -> str:
    """The joules that are minimised, or else weighed against the time."""
    return str(advice["minimised"]) if advice["minimised"] in OWNERS else "sender_j"


def name_cost(advice: Document) -> str:
    if advice["minimised"] == "time_s":
        return "the time"
    if advice["workload"]["kind"] == "stored":
        return "the joules"
    return f"the joules of {OWNERS[advice['minimised']]}"
