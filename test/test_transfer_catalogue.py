# SPDX-License-Identifier: GPL-2.0-only
"""What crypto-energy-transfer tells other programs: --list --json and --check."""

import json
import subprocess

import pytest

from crypto_energy import RunError, runs
from launcher import workspace

IDEAL = json.loads((workspace.ROOT / "contrib/crypto-energy/profiles/ideal.json").read_text())


@pytest.fixture(scope="module")
def catalogue(transfer):
    return json.loads(transfer.raw("--list", "--json=-").stdout)


def by_name(entries):
    return {entry["name"]: entry for entry in entries}


def check(transfer, lists, cwd=None):
    output = subprocess.check_output(
        [transfer.executable, "--check=-"], input=json.dumps(lists), text=True, cwd=cwd
    )
    return json.loads(output)


def test_catalogue_has_the_options_of_a_result(transfer, catalogue):
    options = by_name(catalogue["options"])
    shaping = {name for name, option in options.items() if option["in_result"]}
    assert catalogue["format"] == 1
    assert shaping | {"RngRun", "RngSeed"} == set(transfer(link="none", size=1)["options"])
    paths = [options[name]["path"] for name in ("payload", "sender", "pcap", "cipher")]
    assert paths == ["input", "input", "output", None]
    assert (options["pduSize"]["default"], options["pduSize"]["links"]) == ("251", ["ble"])


def test_catalogue_describes_the_algorithms(catalogue):
    ciphers = by_name(catalogue["ciphers"])
    keys = ("strength_bits", "broken", "authenticated", "block_bytes", "tag_bytes")
    assert [ciphers["aes-128-gcm"][key] for key in keys] == [128, False, True, 1, 16]
    assert [ciphers["des-cbc"][key] for key in keys] == [56, True, False, 8, 0]
    assert by_name(catalogue["macs"])["hmac-sha256"]["tag_bytes"] == 32
    zlib = by_name(catalogue["compressors"])["zlib-6"]
    assert (zlib["family"], zlib["level"], "zlib" in zlib["aliases"]) == ("zlib", 6, True)
    assert by_name(catalogue["profiles"])["nrf52840"]["radios"] == ["ble", "lr-wpan"]


def test_catalogue_goes_to_a_file(transfer, catalogue, tmp_path):
    assert "Links" in transfer.raw("--list", "--json=out", cwd=tmp_path).stdout
    assert json.loads((tmp_path / "out").read_text()) == catalogue


def test_every_listed_name_is_canonical(transfer, catalogue):
    cases = [
        {option: entry["name"]}
        for option, kind in {"compress": "compressors", "cipher": "ciphers", "mac": "macs"}.items()
        for entry in catalogue[kind]
    ]
    for link in catalogue["links"]:
        cases += [{"link": link["name"], "linkSecurity": mode} for mode in link["security_modes"]]
        if "wifiStandard" not in link["options"]:
            cases += [{"link": link["name"], "rate": rate} for rate in link["rates"]]
    for standard in catalogue["wifi_standards"]:
        cases += [{"wifiStandard": standard["name"], "rate": rate} for rate in standard["rates"]]
    lists = [[f"--{name}={value}" for name, value in case.items()] for case in cases]
    for case, verdict in zip(cases, check(transfer, lists), strict=True):
        assert case.items() <= verdict["options"].items()


def test_check_gives_the_options_of_the_run(transfer):
    lists = [
        ["--link=BLE", "--size=1.5 kB", "--RngRun=7", "--ns3::TcpSocket::DelAckCount=1"],
        ["--link=none", "--compress=Zlib", "--size=10"],  # nothing carries over
    ]
    for arguments, verdict in zip(lists, check(transfer, lists), strict=True):
        result = json.loads(transfer.raw(*arguments, "--json=-").stdout)
        assert (verdict["options"], verdict["inputs"]) == (result["options"], [])


def test_check_gives_the_error_of_the_run(transfer, tmp_path):
    (tmp_path / "costless.json").write_text(json.dumps({**IDEAL, "costs": []}))
    stackless = {key: value for key, value in IDEAL.items() if key != "stack"}
    (tmp_path / "stackless.json").write_text(json.dumps(stackless))
    lists = [
        line.split()
        for line in (
            "--ns3::ArpCache::DeadTimeout=1parsec",
            "--cipher=aes-128-gmc",
            "--payload=missing",
            "--sender=stackless.json",
            "--receiver=costless.json --compress=lzo",
            "--receiver=costless.json --esp=aes-128-gcm",
            "--link=uplink --accessPoint=costless.json --linkSecurity=ccmp",
            "--link=lr-wpan --sender=costless.json --linkSecurity=enc",
            "--link=bluetooth --senders=8",
            "--link=ble --senders=100 --connectionInterval=7.5ms",
        )
    ]
    for arguments, verdict in zip(lists, check(transfer, lists, tmp_path), strict=True):
        run = transfer.raw(*arguments, cwd=tmp_path)
        assert run.stderr == f"crypto-energy-transfer: {verdict['error']}\n"


def test_an_ns3_setting_holds_for_its_own_list_alone(transfer):
    odd = "--ns3::cryptoenergy::BrEdrNetDevice::PollInterval=2ms"
    refused, accepted = check(transfer, [["--link=bluetooth", odd], ["--link=bluetooth"]])
    assert "multiple of 1.25 ms" in refused["error"]
    assert "error" not in accepted


def test_check_names_every_input_and_writes_nothing(transfer, tmp_path):
    (tmp_path / "boards").mkdir()
    (tmp_path / "boards/own.json").write_text(json.dumps({**IDEAL, "fallback": "../lender.json"}))
    (tmp_path / "lender.json").write_text(json.dumps(IDEAL))
    (tmp_path / "data").write_text("some data")
    arguments = ["--sender=boards/own.json", "--payload=data", "--json=out", "--pcap=frames"]
    (tmp_path / "lists").write_text(json.dumps([arguments, arguments]))
    before = sorted(tmp_path.rglob("*"))
    first, second = json.loads(transfer.raw("--check=lists", cwd=tmp_path).stdout)
    names = ("boards/own.json", "data", "lender.json")
    assert first["inputs"] == [str(tmp_path.resolve() / name) for name in names]
    assert second == first
    assert sorted(tmp_path.rglob("*")) == before
    overwriting = transfer.raw(arguments[0], "--json=lender.json", cwd=tmp_path)
    assert "same file as --sender" in overwriting.stderr


def test_check_goes_on_after_what_is_no_run(transfer):
    *bad, good = check(transfer, [["--help"], ["--list"], ["--check=-"], [1], "x", ["-\0"], []])
    assert [set(verdict) - {"option"} for verdict in bad] == [{"error"}] * 6
    assert good["options"]["link"] == "wifi-adhoc"


def test_check_answers_each_array_before_it_gets_the_next(transfer):
    with runs.checking() as ask:
        (first,) = ask([{"cipher": "AES-128-GCM", "ns3::TcpSocket::DelAckCount": 1}])
        assert ask([]) == []
        refused, plain = ask([{"link": "]\n"}, {}])
    assert (first.options["cipher"], refused.blamed) == ("aes-128-gcm", "link")
    assert [plain] == runs.check([{}])


def test_check_refuses_what_follows_an_array_and_is_none(transfer):
    result = subprocess.run(
        [transfer.executable, "--check=-"], input="[] x", text=True, capture_output=True
    )
    assert (result.returncode, json.loads(result.stdout)) == (1, [])
    assert "cannot be read as JSON" in result.stderr


def test_a_check_that_dies_says_why(tmp_path, monkeypatch):
    program = tmp_path / "program"
    program.write_text("#!/bin/sh\necho out of memory >&2\nexit 9\n")
    program.chmod(0o755)
    monkeypatch.setenv("CRYPTO_ENERGY_PROGRAM", str(program))
    with runs.checking() as ask:
        for _ in range(2):  # The second request meets a closed pipe.
            with pytest.raises(RunError, match="exit status 9: out of memory"):
                ask([{}])


@pytest.mark.parametrize("text", ["", "[[", "{}"])
def test_check_refuses_a_file_that_holds_no_lists(transfer, tmp_path, text):
    (tmp_path / "lists").write_text(text)
    result = transfer.raw("--check=lists", cwd=tmp_path)
    assert (result.returncode, result.stdout) == (1, "")
    assert "--check='lists'" in result.stderr
