# SPDX-License-Identifier: GPL-2.0-only
"""Sleep between messages, whatever the link, and what the messages add to it."""

import json

import pytest

from launcher.workspace import MODULE

ESP32 = json.loads((MODULE / "profiles/esp32.json").read_text())
THREE = {"messageSize": 100, "size": 300, "interval": "10s", "lifetime": False}


def row(node, component, activity):
    found = [
        r for r in node["breakdown"] if (r["component"], r["activity"]) == (component, activity)
    ]
    return {key: sum(r[key] for r in found) for key in ("time_s", "energy_j")}


@pytest.mark.parametrize(
    "options",
    [
        {"link": "none"},
        {"link": "wifi-adhoc"},
        {"link": "wifi-uplink", "transport": "udp"},
        {"link": "wifi-bss", "senders": 3},
        {"link": "lr-wpan", "hops": 2},
        {"link": "bluetooth"},
        {"link": "ble", "transport": "tcp"},
    ],
    ids=lambda options: options["link"],
)
def test_each_message_pays_for_a_boot_and_a_key_exchange(transfer, options):
    result = transfer(
        **THREE, **options, sender="esp32", sleep="deep", cipher="aes-128-gcm", keyExchange="x25519"
    )
    assert result["outcome"] == "delivered"
    assert result["key_exchanges"] == 3 * options.get("senders", 1)
    sender, deep = result["nodes"][0], ESP32["deep_sleep"]
    assert row(sender, "cpu", "boot")["time_s"] == pytest.approx(3 * deep["wake_ms"] / 1e3)
    asleep = row(sender, "cpu", "deep-sleep")
    assert asleep["time_s"] > 10
    assert asleep["energy_j"] / asleep["time_s"] == pytest.approx(deep["current_ma"] / 1e3 * 3.3)


def test_a_message_that_is_due_at_once_keeps_the_node_awake(transfer):
    result = transfer(**{**THREE, "interval": "1ms"}, link="none", sender="esp32", sleep="deep")
    boot = row(result["nodes"][0], "cpu", "boot")
    assert result["outcome"] == "delivered"
    assert boot["time_s"] == pytest.approx(ESP32["deep_sleep"]["wake_ms"] / 1e3)


def test_a_battery_can_die_in_the_boot(transfer):
    result = transfer(**THREE, link="none", sender="esp32", sleep="deep", battery="1mJ")
    assert (result["outcome"], result["messages_sent"]) == ("battery-depleted", 0)
    assert result["nodes"][0]["battery_loss_j"] == pytest.approx(1e-3)


@pytest.mark.slow
def test_a_late_packet_for_a_sleeper_does_not_keep_the_run_going(transfer):
    # With this seed a reading is lost, and a packet reaches a wired sender in its last sleep.
    options = (
        "link=wifi-downlink wifiStandard=80211ax rate=29.3Mbps distance=150 frameLoss=0.4 "
        "beaconInterval=30ms accessPoint=nrf52832 ipcomp=on session=dtls1.2 resume=keep "
        "cookie=true connectionId=4 dtlsRecords=separate cipher=chacha20-poly1305 "
        "keyExchange=ecdh-p256 sender=arduino-uno senders=3 sleep=deep receiverSleep=none "
        "payload=sensor size=12 interval=2s compress=auto skipAhead=false readingEnergy=50uJ "
        "lifetime=false RngRun=1679208502 stopTime=1000s"
    )
    result = transfer(**dict(word.split("=") for word in options.split()))
    assert (result["reason"], result["messages_lost"]) == ("the rest never arrived", 1)


def test_light_sleep_is_for_receivers_and_relays_too(transfer):
    result = transfer(**THREE, link="lr-wpan", hops=2, receiver="nrf52840", receiverSleep="light")
    sender, receiver, relay = (row(node, "cpu", "sleep")["time_s"] for node in result["nodes"])
    assert sender == 0
    assert min(receiver, relay) > 19.9
    assert "light sleep stops the relay's CPU, but its radio listens" in str(result["warnings"])


def test_sleep_none_overrules_the_link(transfer):
    result = transfer(**THREE, link="ble", sender="nrf52840", powerSave=True, sleep="none")
    assert row(result["nodes"][0], "cpu", "sleep")["time_s"] == 0


def test_every_reading_is_billed_whole(transfer):
    result = transfer(**THREE, link="none", readingEnergy="50uJ")
    assert row(result["nodes"][0], "base", "sense")["energy_j"] == pytest.approx(150e-6)


def test_above_idle_leaves_out_the_upkeep_of_the_link(transfer):
    two = {"link": "ble", "sender": "nrf52840", "messageSize": 100, "size": 200, "lifetime": False}
    near, far = (transfer(**two, interval=gap)["nodes"][0] for gap in ("1s", "2min"))
    assert far["energy_j"] > 50 * near["energy_j"]
    assert far["above_idle_j"] == pytest.approx(near["above_idle_j"], rel=0.1)


def test_above_idle_counts_listening_for_a_rekey(transfer):
    result = transfer(
        **{**THREE, "size": 1000},
        link="lr-wpan",
        powerSave=True,
        sender="nrf52840-accelerated",
        receiver="arduino-uno",
        cipher="aes-128-gcm",
        keyExchange="ecdh-p256",
        rekeyInterval="20s",
    )
    sender = result["nodes"][0]
    # With no messages the sender would only sleep, at some 10 uW.
    assert sender["energy_j"] - sender["above_idle_j"] < 20e-6 * result["window_time_s"]
    assert sender["above_idle_j"] > 0.1


def test_the_table_of_a_periodic_run_is_about_its_batteries(transfer):
    options = ["--link=lr-wpan", "--sender=nrf52840", "--powerSave", "--receiverBattery=mains"]
    table = transfer.raw(*options, "--size=200", "--messageSize=100", "--interval=10s").stdout
    lines = table.splitlines()
    after = lines[lines.index("sender, nrf52840") + 1 :]
    assert after[0].startswith("  battery life: ")
    assert "uA on average" in after[1]
    assert sum("receiver" in line for line in lines) == 1
    assert "--json=- lists them" in lines[-1]


def test_a_rejected_message_is_not_called_lost(transfer):
    # The sink's MAC is refused as an option, but ns-3 also takes defaults from the environment.
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NS_ATTRIBUTE_DEFAULT", "ns3::cryptoenergy::CryptoCompressSink::Mac=hmac-md5")
        result = transfer(size=100)
    assert (result["outcome"], result["messages_rejected"]) == ("incomplete", 1)
    assert result["reason"] == "1 of 1 messages arrived and were rejected"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--sleep=deep"], "needs an --interval"),
        (["--receiverSleep=deep"], "nothing tells it when to wake"),
        (["--sleep=doze"], "allowed: default, none, light, deep"),
        (["--link=none", "--txPower=4dBm"], "no meaning with --link=none"),
        (["--readingEnergy=5mA"], "--readingEnergy"),
    ],
)
def test_what_cannot_work_is_refused(transfer, arguments, cause):
    ended = transfer.raw(*arguments)
    assert ended.returncode == 1
    assert cause in ended.stderr
