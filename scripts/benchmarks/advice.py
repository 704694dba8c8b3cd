# SPDX-License-Identifier: GPL-2.0-only
"""scripts/benchmark advice: the advice against an exhaustive sweep of the same candidates."""

import argparse
import json
import os
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from crypto_energy import files, runs
from crypto_energy.advice import advisor, document, question, text
from crypto_energy.advice.bench import Bench, Runner
from crypto_energy.errors import Error
from crypto_energy.sweeps.engine import Execution
from crypto_energy.sweeps.study import DEFAULT_TIMEOUT_S
from crypto_energy.sweeps.table import Mean

FORMAT = 1
MOST_EXCESS = 0.02
MOST_TIME_SHARE = 0.05

_ONCE = "payload=sensor size=4KiB sender=nrf52840"
_SENSOR = "payload=sensor size=1KiB sender=nrf52840 reading=32 objective=battery"
_ESP32 = "payload=log size=1KiB sender=esp32 link=wifi-uplink battery=2000mAh objective=battery"
# Each case opens levers beside the compressor, the cipher and the size, which keep their defaults.
CASES = (
    f"{_ONCE} link=lr-wpan history=any framing=any messageSize=128,256,1024,4096",
    f"{_ONCE} link=ble recordSize=line filter=any window=512,2KiB,8KiB,16KiB",
    f"{_ONCE} link=ble,lr-wpan,bluetooth objective=time messageSize=128,256,1024,4096",
    f"{_ONCE} link=ble trust_link=true framing=any",
    f"{_ONCE} link=lr-wpan authenticated_peers=true forward_secrecy=true",
    f"{_ONCE} link=ble post_quantum=true forward_secrecy=true",
    f"{_ONCE} link=ble,lr-wpan powerSave=any sleep=none,light",
    f"{_ONCE} link=lr-wpan session=dtls1.3,dtls1.2,oscore auth=rpk,cert "
    "signature=ecdsa-p256,ed25519 keyExchange=ecdh-p256,x25519",
    f"{_SENSOR} link=ble powerSave=true interval=10s downlink_delay=2s "
    "connectionInterval=500ms,2s peripheralLatency=0,3",
    f"{_SENSOR} link=lr-wpan powerSave=true interval=5s deadline=1min downlink_delay=10s "
    "pollInterval=1s,5s,10s,30s",
    f"{_SENSOR} link=lr-wpan powerSave=true interval=10s sleep=light,deep "
    "session=dtls1.3,dtls1.2,oscore auth=rpk resume=any",
    f"{_ESP32} interval=1min reading=128 powerSave=true sleep=light,deep listenInterval=1,10,50",
)


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="scripts/benchmark advice", description=__doc__)
    parser.add_argument("out", type=Path, help="keeps the exhaustive sweeps, to run them only once")
    parser.add_argument("cases", type=int, nargs="*", help=f"from 1 to {len(CASES)} (all)")
    options = parser.parse_args(arguments)
    if not all(1 <= number <= len(CASES) for number in options.cases):
        parser.error(f"the cases go from 1 to {len(CASES)}")

    Mean.of([0, 1])  # Loading SciPy is no part of the first case.
    print("| Case | Candidates | Runs | Above the best | Share of the CPU time |")
    print("|---|---|---|---|---|")
    passed = True
    for number in options.cases or range(1, len(CASES) + 1):
        case = dict(word.split("=") for word in CASES[number - 1].split())
        found = compare(case, options.out / str(number))
        share = found["advice_cpu_s"] / found["sweep_cpu_s"]
        passed = passed and found["excess"] <= MOST_EXCESS and share <= MOST_TIME_SHARE
        cells = (found["candidates"], found["runs"], f"{found['excess']:.2%}", f"{share:.1%}")
        print(f"| {number} | {' | '.join(map(str, cells))} |", flush=True)
    return 0 if passed else 1


def compare(case: Mapping[str, str], out: Path) -> dict[str, float]:
    """The advice starts from nothing, and its time includes its repeats and comparisons."""
    started_s = _cpu_s()
    with tempfile.TemporaryDirectory() as scratch, runs.checking() as check:
        runner = Runner(Path(scratch), Execution(), DEFAULT_TIMEOUT_S)
        answer = advisor.answer(question.pose(case, runner, check), runner)
        text.to_text(document.of_answer(answer))
    advice_s = _cpu_s() - started_s
    least, sweep_s, candidates = _sweep(case, out)
    return {
        "candidates": candidates,
        "runs": answer.runs,
        "excess": answer.question.goal.cost(answer.best) / least - 1,
        "advice_cpu_s": advice_s,
        "sweep_cpu_s": sweep_s,
    }


def _sweep(case: Mapping[str, str], out: Path) -> tuple[float, float, int]:
    """The least cost of all candidates with one seed, their runs' CPU time, and their number."""
    runner = Runner(out, Execution(), DEFAULT_TIMEOUT_S)
    posed = question.pose(case, runner, runs.check)
    bench = Bench(runner, posed.workload, posed.request.seeds)
    designs = posed.space.list_all()
    started_s, known, done = _cpu_s(), len(runner.records), runner.executed
    bench.simulate(designs)
    timing: dict[str, Any] = {"format": FORMAT, "cpu_s": _cpu_s() - started_s}
    path, executed = out / "cpu.json", runner.executed - done
    if executed == len(runner.records) - known:
        files.write_whole(path, json.dumps(timing))
    elif not executed and path.is_file():
        timing = json.loads(files.read_text(path, max_bytes=1000))
    else:
        raise Error(f"{out} holds part of a sweep, which cannot be timed; remove it")
    admitted = filter(posed.goal.admits, bench.trials.values())
    return min(map(posed.goal.cost, admitted)), timing["cpu_s"], len(designs)


def _cpu_s() -> float:
    """Of this process and of the simulations that it has waited for."""
    return sum(os.times()[:4])
