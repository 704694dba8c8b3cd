# SPDX-License-Identifier: GPL-2.0-only
"""The limits in docs/limits.md, with too little memory and CPU time for a late refusal."""

import hashlib
import json
import re

import pytest
from conftest import COMMAND, run_limited

from crypto_energy.sweeps.digests import Digests, digest_of
from launcher import workspace

MIB = 1 << 20
IDEAL = json.loads((workspace.MODULE / "profiles/ideal.json").read_text())


@pytest.fixture
def scenario(transfer, tmp_path):
    def run(arguments, memory=512 * MIB):
        words = [transfer.executable, "--link=none", "--payload=random", *arguments.split()]
        return run_limited(words, tmp_path, AS=memory, CPU=20)

    return run


def assert_refused(ended, cause):
    assert (ended.returncode, ended.stdout) == (1, "")
    (line,) = ended.stderr.splitlines()
    assert re.search(cause, line)


def assert_delivered(ended):
    assert ended.returncode == 0, ended.stderr
    assert "outcome   delivered" in ended.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--size=1GiB --messageSize=268435457", "--messageSize=.*from 1 to 268435456"),
        ("--size=1099511627777", "--size=.*from 1 to 1099511627776"),
        ("--senders=501", "--senders=.*from 1 to 500"),
        ("--senders=4294967297", "--senders=.*from 1 to 500"),
        ("--size=1GiB --messageSize=256MiB --senders=5", "--senders=.*1GiB.*allows 4 senders"),
        ("--size=1GiB --messageSize=2147484 --senders=500", "allows 499 senders"),
        # These are allowed, but not on so small a host.
        ("--size=1GiB --messageSize=256MiB --senders=4", "out of memory.*--messageSize"),
        ("--size=1GiB --messageSize=2147483 --senders=500", "out of memory.*--senders"),
    ],
)
def test_too_much_traffic_is_refused(scenario, tmp_path, arguments, cause):
    assert_refused(scenario(f"{arguments} --json=result"), cause)
    assert not list(tmp_path.iterdir())


def test_the_largest_message_is_packed_and_unpacked(scenario, tmp_path):
    with (tmp_path / "zeros").open("wb") as file:
        file.truncate(256 * MIB)
    ended = scenario("--payload=zeros --messageSize=256MiB --compress=lzo", memory=2048 * MIB)
    assert_delivered(ended)
    assert "1 sent" in ended.stdout


def test_the_most_senders_with_messages_shorter_than_allowed(scenario):
    assert_delivered(scenario("--senders=500 --size=100 --messageSize=256MiB"))


def test_the_largest_payload_is_never_held(scenario):
    ended = scenario("--link=wifi-adhoc --size=1024GiB --stopTime=1s")
    assert "the stop time came" in ended.stdout


def test_profile_size(scenario, tmp_path):
    profile = tmp_path / "device.json"
    profile.write_text(json.dumps(IDEAL).ljust(4 * MIB))
    assert_delivered(scenario("--sender=device.json"))
    for size in (4 * MIB + 1, 1 << 36):
        with profile.open("ab") as file:
            file.truncate(size)
        assert_refused(scenario("--sender=device.json"), "larger than 4 MiB")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"note":' + "[" * 16 + "]" * 16 + "}", "format"),
        ('{"note":' + "[" * 17 + "]" * 17 + "}", "nested more than 16 deep"),
        ("[" * 4 * MIB, "nested more than 16 deep"),
        ('{"note":[' + "0,[],{}," * 500_000 + "0]}", "format"),
        ('{"note":{' + "".join(f'"{n}":{{}},' for n in range(300_000)) + '"":0}}', "format"),
    ],
    ids=["deepest", "too deep", "brackets", "long array", "many keys"],
)
def test_profile_shape(scenario, tmp_path, text, cause):
    (tmp_path / "device.json").write_text(text)
    assert_refused(scenario("--sender=device.json"), cause)


def test_fallback_chain(scenario, tmp_path):
    for number in range(10):
        fallback = {"fallback": f"{number - 1}.json"} if number else {}
        (tmp_path / f"{number}.json").write_text(json.dumps({**IDEAL, **fallback}))
    assert_delivered(scenario("--sender=8.json"))
    assert_refused(scenario("--sender=9.json"), "more than 8 deep")


@pytest.fixture
def check_study(transfer, tmp_path):
    def run(text):
        (tmp_path / "study.toml").write_text(text)
        words = [*COMMAND, "sweep", "study.toml", "--check"]
        return run_limited(words, tmp_path, AS=256 * MIB, CPU=20)

    return run


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("runs = 1000001", "the limit is 1000000"),
        (
            "[sweep]\n"
            + "".join(f"{n} = {[*range(1, 1001)]}\n" for n in ("size", "walls", "hops")),
            "1000000000 runs; the limit is 1000000",
        ),
        ("runs = 1".ljust(10_000_001), "larger than the limit of 10000000 bytes"),
        # It is allowed, but not on so small a host.
        ("runs = 1000000", "out of memory"),
    ],
    ids=["runs", "product", "text", "memory"],
)
def test_too_large_a_study_is_refused(check_study, text, cause):
    assert_refused(check_study(text), cause)


def test_openssl_without_memory_is_out_of_memory(monkeypatch, tmp_path):
    """Under a cap, the heap's layout decides whether Python or OpenSSL is refused first."""

    def refuse(*_):
        raise ValueError("[digital envelope routines] not able to copy ctx")

    (tmp_path / "payload").write_text("text")
    monkeypatch.setattr(hashlib, "sha256", refuse)
    monkeypatch.setattr(hashlib, "file_digest", refuse)
    with pytest.raises(MemoryError):
        digest_of("options")
    with pytest.raises(MemoryError):
        Digests().of_input(tmp_path / "payload")


def test_the_longest_study_file(check_study):
    assert check_study("runs = 2\n#".ljust(10_000_000)).stdout == "study.toml: 2 runs\n"
