# SPDX-License-Identifier: GPL-2.0-only
"""How the scenario offers run-time policies and key exchange, and what it reports of them."""

import json
import re

import pytest

from crypto_energy.result import Result

KEYED = {"cipher": "aes-128-gcm", "keyExchange": "x25519", "size": 1000, "messageSize": 100}


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("--compress=automatic", "--compress='automatic'.*or auto"),
        ("--cipherSet=aes-128-gcm", "--cipherSet=.*no meaning.*--cipher=auto"),
        ("--compress=zlib --compressSet=lzo", "--compressSet=.*no meaning.*--compress=auto"),
        ("--cipher=auto --cipherSet=aes+rot13", "--cipherSet=.*rot13"),
        ("--compress=auto --compressSet=", "--compressSet=''"),
        ("--keyExchange=x25519", "--keyExchange='x25519'.*cipher or a MAC"),
        ("--cipher=aes --keyExchange=dh", "--keyExchange='dh'.*ecdh-p256"),
        ("--cipher=auto --cipherSet=aes+rsa-2048 --keyExchange=x25519", "symmetric.*rsa-2048"),
        ("--rekeyInterval=1h", "--rekeyInterval='1h'.*--keyExchange=none"),
        ("--cipher=aes --keyExchange=x25519 --rekeyInterval=1us", "at least 1 ms"),
    ],
)
def test_bad_input_is_named(transfer, arguments, complaint):
    result = transfer.raw(*arguments.split())
    assert result.returncode == 1
    assert re.search(complaint, result.stderr)


def test_the_options_of_a_result_repeat_it(transfer):
    chosen = {"compress": "AUTO", "compressSet": "LZO,zlib", "cipher": "auto", "ipcomp": "auto"}
    result = transfer(**KEYED | chosen, cipherSet="AES-128-CBC+rc4-128", rekeyInterval="1min")
    assert result["options"]["compressSet"] == "lzo+zlib-6"
    assert transfer(**result["options"]) == result


def test_choices_account_for_every_message(transfer):
    result = Result.from_json(transfer(compress="auto", cipher="auto", size="300kB", senders=2))
    assert {(choice.role, choice.layer) for choice in result.choices} == {("sender", "application")}
    assert sum(choice.count for choice in result.choices) == result.messages_sent == 10
    assert sum(choice.bytes for choice in result.choices) == 600_000
    allowed = json.loads(transfer.raw("--list", "--json=-").stdout)["default_sets"]
    assert {choice.cipher for choice in result.choices} <= set(allowed["ciphers"])
    assert not any("broken" in warning for warning in result.warnings)
    assert transfer(compress="zlib", ipcomp="on", size=1000)["choices"] == []


def test_the_default_set_is_the_same_in_the_catalogue_and_for_a_window(transfer):
    listed = json.loads(transfer.raw("--list", "--json=-").stdout)["default_sets"]["compressors"]
    assert {"zlib-6", "heatshrink", "lzma"} <= set(listed)
    # Only heatshrink takes so small a window.
    assert transfer(compress="auto", window=64, size=1000)["outcome"] == "delivered"


def test_ipcomp_s_choices_are_counted(transfer):
    result = transfer(link="lr-wpan", ipcomp="auto", size=5000, messageSize=1000)
    rows = [row for row in result["choices"] if (row["role"], row["layer"]) == ("sender", "ipsec")]
    assert sum(row["count"] for row in rows) == 5


def test_a_weak_set_earns_warnings(transfer):
    options = {"link": "none", "size": 100, "cipher": "auto", "cipherSet": "aes-128-cbc+rc4-128"}
    warnings = "\n".join(transfer(**options)["warnings"])
    assert "rc4-128 is broken" in warnings
    assert "no authentication" in warnings
    assert "no authentication" not in "\n".join(transfer(**options, mac="hmac-sha256")["warnings"])


def test_the_first_exchange_is_set_up_and_rekeys_are_in_the_window(transfer):
    once = transfer(**KEYED, interval="1s", senders=2, lifetime=False)
    again = transfer(**KEYED, interval="1s", senders=2, lifetime=False, rekeyInterval="2.5s")
    assert (once["key_exchanges"], once["rekeys"]) == (2, 0)
    assert (again["key_exchanges"], again["rekeys"]) == (8, 6)  # at 2.5, 5 and 7.5 of 9 s
    for result, expected in ((once, False), (again, True)):
        activities = {row["activity"] for row in result["nodes"][0]["breakdown"]}
        assert ("key-exchange" in activities) == expected
        assert any("does not authenticate its peers" in line for line in result["warnings"])


def test_a_key_exchange_leaves_the_data_alone(transfer, tmp_path):
    for method in ("none", "x25519"):
        transfer(**KEYED | {"keyExchange": method}, senders=2, received=tmp_path / method)
    assert (tmp_path / "none.2").read_bytes() == (tmp_path / "x25519.2").read_bytes()


def test_slow_keys_are_no_stall(transfer):
    slow = {"link": "lr-wpan", "keyExchange": "rsa-2048", "receiver": "arduino-uno", "senders": 5}
    result = transfer(**KEYED | slow | {"size": 100})
    assert result["outcome"] == "delivered"
    assert result["setup_time_s"] > 120
