# SPDX-License-Identifier: GPL-2.0-only
"""A request, put in the terms of its devices and payload."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from .. import runs
from ..errors import InputError, RunError, UnmetError
from ..result import SUPPLY, Result
from . import algorithms, levers, soundness, workloads
from .bench import Runner
from .choices import Options
from .goals import MEMORIES, TIME, Goal, Limit
from .request import Request, read_bytes, read_request
from .space import Design, Space
from .workloads import Transfer

_FIGURES = {"receiver": "receiver_j", "total": "total_j", "time": TIME}


@dataclass(frozen=True)
class Question:
    request: Request
    workload: Transfer
    space: Space
    untuned: Design
    """It moves no lever that the constraints do not force."""
    goal: Goal
    capacity_j: float | None
    """Of a sender's whole battery, or of what --battery gives; None on mains."""
    has_cell: bool
    """Whether that is a real cell, whose voltage may sag."""
    unpriced: Mapping[str, str]
    """The algorithms that the scenario refuses on these devices, and why."""


def pose(arguments: Mapping[str, Any], runner: Runner, check: runs.Check) -> Question:
    """Raises InputError for what cannot be simulated, and UnmetError if nothing is secure."""
    catalogue = runs.catalogue(**{n: v for n, v in arguments.items() if n == "plugin" and v})
    request = read_request(arguments, (option["name"] for option in catalogue["options"]))
    conditions = _list_conditions(request)
    compressors = algorithms.list_compressors(request, catalogue)
    suites = algorithms.list_suites(request, catalogue)
    optional = levers.list_optional(request, catalogue)

    def make_space(sizes: Sequence[int], usual: int) -> Space:
        always = levers.list_usual(compressors, suites, sizes, usual)
        return Space(request, catalogue, conditions, [*optional, *always], check)

    # The message sizes depend on the payload, which only a run can tell.
    named = [read_bytes("messageSize", size) for size in request.named.get("messageSize", ())]
    size = max(named, default=request.reading_bytes or 1)
    glance = _glance(runner, soundness.find_untuned(make_space([size], size), request), request)
    payload_bytes = glance.payload_bytes // len(glance.with_role("sender"))
    if not payload_bytes:
        raise InputError("the payload is empty")
    workload = workloads.choose(
        request,
        glance.options,
        payload_bytes,
        is_generated=glance.options["payload"] in catalogue["payloads"],
        counts_setup=any(lever.name in levers.OF_SETUP for lever in optional),
    )

    capacity_j = _find_capacity(request, glance)
    left_j = capacity_j and capacity_j * (request.battery_share or 1)
    if request.battery_share:
        conditions["battery"] = f"{left_j:.9g}J"
    if workload.kind == "periodic":  # Few receivers would last for the days that are simulated.
        conditions.setdefault("receiverBattery", "mains")
    sizes = workload.list_sizes()
    space = make_space(sizes, workload.usual_size(sizes))
    untuned = soundness.find_untuned(space, request)
    soundness.require_meaning(space, untuned, request)
    unpriced = soundness.drop_unpriced(space, untuned, request)
    limits = _list_limits(request, workload, glance, left_j)
    goal = Goal(_FIGURES.get(request.objective, "sender_j"), limits)
    has_cell = _has_cell(glance)
    return Question(request, workload, space, untuned, goal, capacity_j, has_cell, unpriced)


def require_voltage(result: Result) -> None:
    """Raises UnmetError if a sender's cell sagged too low within this run."""
    stopped = result.outcome == "battery-depleted"
    if stopped and any(node.lifetime_limit == "voltage" for node in result.with_role("sender")):
        raise UnmetError(
            "the sender's cell sags below the lowest voltage of the device before the data is "
            "sent; choose another --battery",
            {"battery": None},
        )


def _has_cell(glance: Result) -> bool:
    battery = glance.options["battery"]
    if battery == "default":
        return any(
            row.node == 0 and row.figure.startswith(("battery.", SUPPLY))
            for row in glance.estimates or ()
        )
    return battery != "mains" and not battery.endswith(("J", "mAh"))


def _list_conditions(request: Request) -> Options:
    conditions = dict(request.conditions)
    if "none" in (link.lower() for link in request.named.get("link", ())):
        raise InputError("--link=none is for stored data, so it cannot be compared with a link")
    if str(conditions.get("link", "")).strip().lower() == "none":
        if "receiver" in conditions:
            raise InputError("--link=none has one device, --sender, and no receiver")
        if "sender" in conditions:
            conditions["receiver"] = conditions["sender"]
    return conditions


def _find_capacity(request: Request, glance: Result) -> float | None:
    require_voltage(glance)
    sender = glance.sender
    if _has_cell(glance) and request.battery_share:
        raise InputError(
            f"{sender.profile} has a real cell, which starts full; give what is left as an ideal "
            "battery, such as --battery=100mAh"
        )
    if sender.battery_percent:
        return float(f"{100 * sender.battery_loss_j / sender.battery_percent:.9g}")
    if request.battery_share or request.objective == "battery":
        raise InputError(f"{sender.profile} is on mains; give it a battery: --battery=225mAh")
    return None


def _glance(runner: Runner, design: Design, request: Request) -> Result:
    """A run that stops at once still tells the payload's size, the batteries and the memories."""
    ((record,),) = runner.run([{**design.options, "stopTime": "1ms"}], request.seeds[:1])
    if record.transfer is None:
        raise RunError(f"the scenario failed: {record.error}")
    return record.transfer


def _list_limits(
    request: Request, workload: Transfer, glance: Result, left_j: float | None
) -> tuple[Limit, ...]:
    deadline_s, deadline = request.deadline_s, "the deadline"
    memory, owner = request.memory_bytes or glance.sender.memory_bytes, "sender"
    other_memory = request.receiver_memory_bytes or glance.receiver.memory_bytes
    if workload.kind == "stored":
        other_memory, owner = None, "device"
        if deadline_s is None:
            deadline_s, deadline = workloads.DAY_S, "the length of a day"
    limits = (
        ("deadline", TIME, deadline_s, "s", deadline),
        ("battery", "battery_j", left_j, "J", "the battery"),
        ("memory", MEMORIES[0], memory, "B", f"the {owner}'s memory"),
        ("receiver-memory", MEMORIES[1], other_memory, "B", "the receiver's memory"),
    )
    return tuple(Limit(n, figure, most, unit, w) for n, figure, most, unit, w in limits if most)
