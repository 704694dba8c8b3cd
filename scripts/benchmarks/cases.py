# SPDX-License-Identifier: GPL-2.0-only
"""The cases of the benchmark, with their targets."""

import itertools
import json
import math
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from crypto_energy import programs
from crypto_energy.errors import Error

from .measure import Command, Comparison, Usage, count_instructions, measure
from .traces import trace

STOCK = "crypto-energy-stock"
"""The baseline: a program that uses ns-3 alone."""

_MIB = 1 << 20
_MESSAGES_A_YEAR = 365 * 24 * 6
_READING_BYTES = 64
_DATAGRAM_BYTES = 92
"""A reading with the message's header, nonce and tag."""
_CIPHER = "--cipher=aes-128-gcm"
_SENSOR = (
    "--link=lr-wpan",
    "--sender=nrf52840",
    "--powerSave=true",
    "--receiverBattery=mains",
    "--payload=sensor",
    "--interval=10min",
    f"--messageSize={_READING_BYTES}",
)
_SWEPT = {
    "compress": ["none", "lzo", "zlib-1", "zlib-6"],
    "cipher": ["none", "aes-128-cbc", "aes-128-gcm", "aes-256-gcm", "chacha20-poly1305"],
}
MANET = "crypto-energy-manet"
_DAY_S = 86400
_QUIET = {
    "BLE": ("--link=ble", "--sender=nrf52840", "--receiver=nrf52840", "--sleep=light"),
    "Wi-Fi": ("--link=wifi-uplink", "--sender=esp32", "--linkSecurity=ccmp", "--sleep=deep"),
}
_SAME_JOULES = 0.005
_FLAT = 1.1
"""Memory is flat if ten times the work takes no more than this many times as much."""
_SAME_DURATION = 0.1
"""A baseline whose simulated time differs by a greater share has another network."""


@dataclass(frozen=True)
class Figure:
    name: str
    measured: str
    target: str = ""
    met: bool = True


def _at_most(name: str, comparison: Comparison, limit: float) -> Figure:
    return Figure(name, str(comparison), f"at most {limit:.2f}", comparison.ratio <= limit)


def _memory(name: str, small: Usage, large: Usage, limit_mb: float = math.inf) -> Figure:
    return Figure(
        f"{name}: peak memory",
        f"{large.peak_mb:.1f} MB ({small.peak_mb:.1f} MB for a tenth)",
        "flat" if math.isinf(limit_mb) else f"flat, under {limit_mb:g} MB",
        large.peak_mb <= small.peak_mb * _FLAT and large.peak_mb < limit_mb,
    )


@dataclass(frozen=True)
class Bench:
    scenario: Path
    stock: Path
    repeats: int
    quick: bool

    def scale(self, amount: int) -> int:
        return max(amount // 40, 1) if self.quick else amount

    def run_scenario(self, options: Command, seed: int = 1) -> Usage:
        usage = measure([self.scenario, *options, _CIPHER, f"--RngRun={seed}", "--json=-"])
        if (outcome := usage.result["outcome"]) != "delivered":
            raise Error(f"the outcome is {outcome} with {' '.join(map(str, options))}")
        return usage

    def against_stock(
        self, options: Command, stock_options: Command, stock_bytes: int
    ) -> list[tuple[Usage, Usage]]:
        """Each repeat has its own seed, as collisions make some runs longer than others."""
        pairs = []
        for seed in range(1, self.repeats + 1):
            stock = measure([self.stock, *stock_options, f"--RngRun={seed}"])
            if (delivered := stock.result["delivered_bytes"]) != stock_bytes:
                raise Error(f"the baseline delivered {delivered} of {stock_bytes} bytes")
            pairs.append((self.run_scenario(options, seed), stock))
        return pairs

    def transfer(self, size: int, senders: int) -> list[tuple[Usage, Usage]]:
        options = [f"--size={size}", f"--senders={senders}"]
        return self.against_stock(options, options, size * senders)


def _require_same_duration(pairs: Sequence[tuple[Usage, Usage]]) -> None:
    for pair in pairs:
        ours, stock = (usage.result["delivery_time_s"] for usage in pair)
        if not math.isclose(ours, stock, rel_tol=_SAME_DURATION):
            raise Error(f"the baseline simulated {stock:g} s, but the scenario {ours:g} s")


def _instructions(bench: Bench, name: str, more: Command, limit: float) -> Iterator[Figure]:
    """Send one file in the scenario and in the baseline, which then sends as many zeros."""
    size = bench.scale(10 * _MIB)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "text")
        bench.run_scenario(["--link=none", f"--size={size}", f"--received={file}"])
        options = [f"--size={size}", f"--payload={file}"]
        ours, usage = count_instructions([bench.scenario, *options, *more, _CIPHER, "--json=-"])
        stock, stock_usage = count_instructions([bench.stock, *options])
    zeros, zeros_usage = count_instructions([bench.stock, f"--size={size}"])
    if any(u.result["delivered_bytes"] != size for u in (usage, stock_usage, zeros_usage)):
        raise Error(f"a run of {name} did not deliver all of its {size} bytes")
    _require_same_duration([(usage, stock_usage), (usage, zeros_usage)])

    def against(other: int) -> str:
        return f"{ours / other:.2f} ({ours / 1e9:.2f} against {other / 1e9:.2f} billion)"

    yield Figure(name, against(stock), f"at most {limit:.2f}", ours <= limit * stock)
    yield Figure(f"{name}: against zeros", against(zeros))


def bulk(bench: Bench) -> Iterator[Figure]:
    return _instructions(bench, "bulk", [], 1.10)


def layers(bench: Bench) -> Iterator[Figure]:
    return _instructions(bench, "layers", ["--esp=aes-128-gcm", "--linkSecurity=ccmp"], 1.5)


def year(bench: Bench) -> Iterator[Figure]:
    messages = bench.scale(_MESSAGES_A_YEAR)
    pairs = bench.against_stock(
        [*_SENSOR, f"--size={messages * _READING_BYTES}"],
        [f"--messages={messages}", f"--size={_DATAGRAM_BYTES}"],
        messages * _DATAGRAM_BYTES,
    )
    _require_same_duration(pairs)
    yield _at_most("year", Comparison.of_cpu(pairs), 0.5)
    tenth = bench.run_scenario([*_SENSOR, f"--size={messages // 10 * _READING_BYTES}"])
    yield _memory("year", tenth, pairs[0][0], limit_mb=100)


def payload(bench: Bench) -> Iterator[Figure]:
    size = bench.scale(10 * _MIB)
    pairs = [
        (bench.run_scenario([f"--size={10 * size}"]), bench.run_scenario([f"--size={size}"]))
        for _ in range(bench.repeats)
    ]
    yield _at_most("payload", Comparison.of_cpu(pairs), 11)
    large, small = pairs[0]
    yield _memory("payload", small, large)


def senders(bench: Bench) -> Iterator[Figure]:
    few, many = (2, 10) if bench.quick else (10, 100)
    # Every node hears every frame, so the many must send less to end within seconds.
    with_few = Comparison.of_cpu(bench.transfer(bench.scale(_MIB // 4), few))
    yield Figure(f"senders: {few}", str(with_few))
    with_many = Comparison.of_cpu(bench.transfer(bench.scale(4096), many))
    yield _at_most(f"senders: {many}", with_many, with_few.ratio)


def quiet(bench: Bench) -> Iterator[Figure]:
    """Two messages a day apart, with and without skipping ahead."""
    for name, link in _QUIET.items():
        options = [*link, "--battery=mains", "--receiverBattery=mains", "--lifetime=false"]
        options += ["--messageSize=100", f"--interval={bench.scale(_DAY_S)}s"]
        pairs = [
            (
                bench.run_scenario([*options, "--size=200"]),
                bench.run_scenario([*options, "--size=200", "--skipAhead=false"]),
            )
            for _ in range(bench.repeats)
        ]
        yield _at_most(f"quiet: {name}", Comparison.of_cpu(pairs), 0.05)
        skipped, each = (usage.result["nodes"] for usage in pairs[0])
        off = max(
            abs(a["energy_j"] / b["energy_j"] - 1) for a, b in zip(skipped, each, strict=True)
        )
        yield Figure(f"quiet: {name}: joules", f"{off:.3%} off", "within 0.5%", off <= _SAME_JOULES)
        days = (bench.scale(36), bench.scale(365))
        tenth, whole = (bench.run_scenario([*options, f"--size={100 * n}"]) for n in days)
        yield _memory(f"quiet: {name}", tenth, whole)


def tls(bench: Bench) -> Iterator[Figure]:
    """A day of one message a minute, each after a join and a full handshake."""
    options = [*_QUIET["Wi-Fi"], "--pmk=cached", "--session=tls1.3", "--protocol=mqtt"]
    options += ["--battery=mains", "--lifetime=false", "--interval=1min", "--messageSize=100"]
    messages = bench.scale(24 * 60)
    tenth, whole = (
        bench.run_scenario([*options, f"--size={100 * n}"]) for n in (messages // 10, messages)
    )
    yield _memory("tls", tenth, whole)


def manet(bench: Bench) -> Iterator[Figure]:
    program = programs.find_beside_scenario(MANET)
    command: Command = [program, f"--nodes={10 if bench.quick else 100}", "--duration=30s"]
    pairs = [
        (measure([*command, "--battery=mains"]), measure([*command, "--stock=true"]))
        for _ in range(bench.repeats)
    ]
    yield _at_most("manet", Comparison.of_cpu(pairs), 2)


def sweep(bench: Bench) -> Iterator[Figure]:
    seeds = range(1, bench.scale(10) + 1)
    study = f'format = 1\nruns = {len(seeds)}\n[options]\nsize = "64KiB"\n[sweep]\n'
    study += "".join(f"{name} = {json.dumps(values)}\n" for name, values in _SWEPT.items())
    pairs = []
    for _ in range(bench.repeats):
        started = time.monotonic()
        for *values, seed in itertools.product(*_SWEPT.values(), seeds):
            options = [f"--{name}={value}" for name, value in zip(_SWEPT, values, strict=True)]
            measure([bench.scenario, "--size=64KiB", *options, f"--RngRun={seed}", "--json=-"])
        loop_s = time.monotonic() - started
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "study.toml")
            path.write_text(study)
            command = ["sweep", str(path), f"--out={folder}/out", "--jobs=2", "--quiet"]
            pairs.append(
                (measure([sys.executable, "-m", "crypto_energy", *command]).wall_s, loop_s)
            )
    yield _at_most("sweep", Comparison(pairs), 0.65)


CASES: dict[str, Callable[[Bench], Iterator[Figure]]] = {
    case.__name__: case
    for case in (bulk, layers, year, payload, senders, quiet, tls, manet, sweep, trace)
}
