# SPDX-License-Identifier: GPL-2.0-only
"""What holds for every run, tried on random sets of options.

CRYPTO_ENERGY_CASES=2000 runs the cases with the seeds 0 to 1999, and 2000:2100 the next hundred.
"""

import csv
import io
import itertools
import json
import math
import os
import random
import shlex
from pathlib import Path

import option_sets
import pytest

from crypto_energy import runs
from launcher.workspace import MODULE

SEEDS = range(*map(int, os.environ.get("CRYPTO_ENERGY_CASES", "40").split(":")))
PAYLOAD = b"".join(b"%5d " % n * 40 + random.Random(n).randbytes(n * 7) for n in range(70))
NANOSECOND_J = 2e-7  # More than any device draws in one, to which depletion is rounded.


OPTIONAL = (
    *("reason", "delivery_time_s", "battery_percent", "memory_bytes"),
    *("lifetime_s", "lifetime_limit", "mean_current_a", "sleep_current_a", "charge_per_message_c"),
    *("handshake_bytes", "handshake_time_s", "handshake_energy_j"),
)
SIGNED = ("above_idle_j", "charge_per_message_c")  # Sending can draw less than listening.


def close_to(joules, of):
    return pytest.approx(joules, abs=1e-9 * of)


@pytest.fixture(scope="module")
def cases(transfer, tmp_path_factory):
    payload = tmp_path_factory.mktemp("properties") / "payload"
    payload.write_bytes(PAYLOAD)
    return dict(zip(SEEDS, option_sets.draw_valid(runs.catalogue(), SEEDS, payload), strict=True))


@pytest.mark.parametrize("seed", SEEDS)
def test_random_options(transfer, cases, tmp_path, seed):
    options = cases[seed]
    sent = list_sent(transfer, options, tmp_path)
    result, steps = run_and_check(transfer, options, sent, tmp_path)

    # Nor does it matter which outputs are asked for.
    capture = {} if options.get("link") == "none" else {"pcap": tmp_path / "capture"}
    assert transfer(**options, **capture) == result

    # A battery that ends within a step of the sender's power. As each step is as likely as any
    # other, the short ones of a handshake get their turn.
    rng = random.Random(seed)
    in_setup = rng.random() < 0.5
    setup_j = result["nodes"][0]["setup_energy_j"]
    spans = [
        (before, after)
        for before, after in itertools.pairwise(sorted([0, setup_j, *itertools.accumulate(steps)]))
        if (before < setup_j) == in_setup and after - before > 20 * NANOSECOND_J
    ]
    if spans:
        before, after = rng.choice(spans)
        capacity_j = before + rng.uniform(0.1, 0.9) * (after - before)
        battery = shrink(options.get("battery"), capacity_j, tmp_path)
        cut, _ = run_and_check(transfer, {**options, "battery": battery}, sent, tmp_path)
        if not isinstance(battery, Path):  # A cell's voltage decides how much of it is used.
            check_depletion(cut, result, capacity_j, in_setup)


def shrink(battery, capacity_j, folder):
    """Return a battery of the same kind that holds about `capacity_j`."""
    path = MODULE / "cells" / f"{battery}.json"
    if not path.exists():
        return f"{capacity_j}J"
    cell = json.loads(path.read_text())
    cell["capacity"]["mah"] = capacity_j / 3.6 / cell["voltage"]["volts"][0]
    (folder / "cell.json").write_text(json.dumps(cell))
    return folder / "cell.json"


@pytest.mark.parametrize("receiver", ["nrf52840", "esp32", "ipaq-3650"])
def test_a_node_that_only_rests_is_not_below_idle(transfer, receiver):
    # The sender dies as it compresses, so nothing reaches the receiver.
    result = transfer(link="lr-wpan", hops=4, compress="bzip2", receiver=receiver, battery="0.22J")
    assert result["delivered_bytes"] == 0 < result["window_time_s"]
    check_figures(result)
    resting = [n for n in result["nodes"] if all(row["activity"] != "tx" for row in n["breakdown"])]
    assert resting
    assert all(node["above_idle_j"] >= 0 for node in resting)


def run_and_check(transfer, options, sent, folder):
    """Return the result, and the joules of each step of the first sender's power."""
    print(shlex.join(runs.to_arguments(options)))  # pytest shows it after a failure.
    result = transfer(**options, received=folder / "received", timeline=folder / "timeline")
    check_figures(result)
    check_delivery(result, folder / "received", sent)
    timelines = read_steps(folder / "timeline")
    for node, steps in zip(result["nodes"], timelines, strict=True):
        check_ledger(node, steps)
    return result, timelines[0]


def check_figures(value, key=""):
    if isinstance(value, dict | list):
        for inner_key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            check_figures(inner, f"{key}/{inner_key}")
    elif value is None:  # which is also how JSON writes a number that is not finite
        assert key.endswith(OPTIONAL), key
    elif key.endswith(SIGNED):
        assert math.isfinite(value), key
    elif not isinstance(value, str):
        assert 0 <= value < math.inf, key


def list_sent(transfer, options, folder):
    """Return each sender's bytes. Those that are generated depend on no link or algorithm."""
    senders, size = options.get("senders", 1), options["size"]
    if Path(options["payload"]).is_absolute():
        return [PAYLOAD[:size]] * senders
    plain = {name: options[name] for name in ("payload", "size", "RngRun")}
    transfer(**plain, link="none", senders=senders, received=folder / "plain")
    return read_received(folder / "plain", senders)


def read_received(path, senders):
    names = [path, *(f"{path}.{sender}" for sender in range(2, senders + 1))]
    return [Path(name).read_bytes() for name in names]


def check_delivery(result, path, sent):
    received = read_received(path, len(sent))
    delivered = result["outcome"] == "delivered"
    assert (received == sent) == delivered
    assert result["payload_bytes"] == sum(map(len, sent))
    assert result["delivered_bytes"] == sum(map(len, received))
    assert result["delivery_time_s"] == (result["window_time_s"] if delivered else None)
    options = result["options"]
    if (options["history"], options["sign"]) == ("false", "none"):  # which need earlier messages
        assert result["messages_rejected"] == 0, "no link hands up a damaged frame"
    assert result["messages_delivered"] + result["messages_lost"] <= result["messages_sent"]

    for whole, part in zip(sent, received, strict=True):
        messages = iter(cut_up(whole, options))
        for message in cut_up(part, options):
            assert message in messages, "only whole messages, and in order"


def cut_up(data, options):
    """Return the messages of `data`, or its lines if they are the records."""
    if options["recordSize"] == "line":
        return list(io.BytesIO(data))
    record = 1 if options["recordSize"] == "none" else int(options["recordSize"])
    size = max(int(options["messageSize"]) // record, 1) * record
    return [data[start : start + size] for start in range(0, len(data), size)]


def read_steps(path):
    with path.open() as file:
        rows = sorted(csv.DictReader(file), key=lambda row: int(row["node"]))
    timelines = []
    for _, own in itertools.groupby(rows, key=lambda row: row["node"]):
        points = [(int(row["time_s"].replace(".", "")), float(row["power_w"])) for row in own]
        timelines.append(
            [watts * (end - start) / 1e9 for (start, watts), (end, _) in itertools.pairwise(points)]
        )
    return timelines


def check_ledger(node, steps):
    loss_j = node["battery_loss_j"]
    assert sum(row["energy_j"] for row in node["breakdown"]) == close_to(node["energy_j"], loss_j)
    assert node["energy_j"] + node["setup_energy_j"] == close_to(loss_j, loss_j)
    assert all(joules >= 0 for joules in steps)
    assert math.fsum(steps) == close_to(loss_j, loss_j)
    assert round(node["battery_percent"] or 0, 6) <= 100


def check_depletion(cut, uncut, capacity_j, in_setup):
    senders = [node for node in cut["nodes"] if node["role"] == "sender"]
    assert abs(capacity_j - max(node["battery_loss_j"] for node in senders)) < NANOSECOND_J
    if in_setup:
        assert (cut["outcome"], cut["window_time_s"]) == ("battery-depleted", 0)
        assert cut["setup_time_s"] < uncut["setup_time_s"]
    else:
        # What has left a sender can still arrive.
        assert (
            cut["outcome"] in ("battery-depleted", "delivered") or uncut["outcome"] != "delivered"
        )


def test_every_option_is_drawn(transfer):
    catalogue = runs.catalogue()
    drawn = {name for n in range(500) for name in option_sets.draw(catalogue, random.Random(n), "")}
    assert {option["name"] for option in catalogue["options"] if option["in_result"]} <= drawn
