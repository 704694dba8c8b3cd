# SPDX-License-Identifier: GPL-2.0-only
"""Bluetooth and BLE in crypto-energy-transfer: what arrives, how fast, and what it costs."""

import csv
import itertools

import pytest

BOARDS = {
    "bluetooth": {"link": "bluetooth", "sender": "esp32", "receiver": "esp32"},
    "ble": {"link": "ble", "sender": "nrf52840", "receiver": "nrf52840"},
}
SECURED = [("bluetooth", "e0"), ("bluetooth", "ccm"), ("ble", "ccm")]
UNHINDERED = {"sender": "ideal", "receiver": "ideal", "distance": 0.1, "transport": "udp"}

both_links = pytest.mark.parametrize("link", BOARDS)


def goodput_kbps(result):
    return result["delivered_bytes"] * 8e-3 / result["delivery_time_s"]


@pytest.mark.parametrize(("link", "security"), SECURED)
@pytest.mark.parametrize("real", [False, True])
def test_file_arrives_identical(transfer, request, tmp_path, link, security, real):
    source = tmp_path / "readings.csv"
    if real:
        source = next(request.getfixturevalue("corpus").rglob("office-sensors.csv"))
    else:
        source.write_text("".join(f"{second},{second**2 % 977}\n" for second in range(5000)))
    result = transfer(
        **BOARDS[link],
        payload=source,
        linkSecurity=security,
        compress="zlib",
        cipher="aes-128-gcm",
        received=tmp_path / "copy",
    )
    assert result["outcome"] == "delivered"
    assert result["options"]["transport"] == {"bluetooth": "tcp", "ble": "udp"}[link]
    assert (tmp_path / "copy").read_bytes() == source.read_bytes()
    assert any("e0 is broken" in line for line in result["warnings"]) == (security == "e0")


@pytest.mark.parametrize(
    ("rate", "capacity", "kbps"),
    [
        ("DM1", 17, 108.8),
        ("DH1", 27, 172.8),
        ("DM3", 121, 387.2),
        ("DH3", 183, 585.6),
        ("DM5", 224, 477.8),
        ("DH5", 339, 723.2),
        ("2-DH5", 679, 1448.5),
        ("3-DH5", 1021, 2178.1),
    ],
)
def test_bluetooth_reaches_the_specified_rate(transfer, rate, capacity, kbps):
    # Messages fill whole packets, with the headers of message, datagram, UDP, IP, BNEP and L2CAP.
    frame = 1400 // capacity * capacity
    message = frame - (13 + 2 + 8 + 20 + 3 + 4)
    result = transfer(
        link="bluetooth", rate=rate, messageSize=message, size=120 * message, **UNHINDERED
    )
    assert goodput_kbps(result) * frame / message == pytest.approx(kbps, rel=0.01)


@pytest.mark.parametrize(("rate", "kbps"), [("1M", 813.6), ("2M", 1442.5)])
def test_ble_reaches_the_rate_of_its_frame_timing(transfer, rate, kbps):
    # Likewise, with compressed IPv6 and UDP, the SDU's length and L2CAP.
    frame = 4 * 251
    message = frame - (13 + 2 + 12 + 2 + 4)
    result = transfer(
        link="ble",
        rate=rate,
        connectionInterval="400ms",
        messageSize=message,
        size=120 * message,
        **UNHINDERED,
    )
    assert goodput_kbps(result) * frame / message == pytest.approx(kbps, rel=0.01)


def test_ble_over_tcp_overflows_no_queue(transfer):
    result = transfer(link="ble", transport="tcp", size="500kB")
    assert (result["outcome"], result["nodes"][0]["drops"]) == ("delivered", [])


def test_ble_events_fill_although_each_packet_waits_for_the_cpu(transfer):
    result = transfer(**BOARDS["ble"], size="100kB", messageSize=100, esp="aes-128-cbc+hmac-sha1")
    assert goodput_kbps(result) > 400  # one packet in each event would give 16


def test_short_pdus_cost_time_and_joules(transfer):
    long, short = (transfer(**BOARDS["ble"], size="100kB", pduSize=size) for size in (251, 27))
    assert short["delivery_time_s"] > 2 * long["delivery_time_s"]
    assert short["nodes"][0]["energy_j"] > 1.5 * long["nodes"][0]["energy_j"]


@both_links
@pytest.mark.parametrize("transport", ["tcp", "udp"])
def test_seven_peripherals_share_the_air(transfer, link, transport):
    options = {**BOARDS[link], "transport": transport}
    one, seven = transfer(**options, size="350kB"), transfer(**options, size="50kB", senders=7)
    assert (seven["outcome"], seven["delivered_bytes"]) == ("delivered", 350_000)
    assert 0.6 < goodput_kbps(seven) / goodput_kbps(one) < 1.3


@both_links
def test_ipsec_goes_on_top(transfer, link):
    options = {**BOARDS[link], "size": "20kB", "linkSecurity": "ccm"}
    plain, tunnel = transfer(**options), transfer(**options, esp="aes-128-gcm", ipsecMode="tunnel")
    assert tunnel["outcome"] == "delivered"
    assert 1.02 < tunnel["air_bytes"] / plain["air_bytes"] < 1.2
    assert any(row["layer"] == "ipsec" for row in tunnel["nodes"][0]["breakdown"])


@both_links
def test_power_save_cuts_a_periodic_senders_joules(transfer, link):
    trickle = {**BOARDS[link], "size": 300, "messageSize": 50, "interval": "10s"}
    awake, asleep = (transfer(**trickle, powerSave=value) for value in (False, True))
    assert asleep["outcome"] == "delivered"
    assert asleep["air_bytes"] < awake["air_bytes"]
    assert asleep["nodes"][0]["energy_j"] < awake["nodes"][0]["energy_j"] / 5


@pytest.mark.parametrize(
    ("link", "option"), [("bluetooth", "sniffInterval"), ("ble", "connectionInterval")]
)
def test_longer_intervals_save_joules(transfer, link, option):
    trickle = {**BOARDS[link], "size": 100, "messageSize": 50, "interval": "100s"}
    results = [transfer(**trickle, powerSave=True, **{option: t}) for t in ("7.5ms", "0.1s", "4s")]
    watts = [result["nodes"][0]["energy_j"] / result["delivery_time_s"] for result in results]
    assert watts[0] > watts[1] > watts[2]


@pytest.mark.parametrize("protocol", ["raw", "coap"])
@pytest.mark.parametrize("seconds", [0.5, 1, 4])
def test_the_first_message_waits_for_one_connection_event(transfer, seconds, protocol):
    """Set-up ends in an event, and leaves nothing in the queues for the next."""
    slow = {"powerSave": True, "connectionInterval": f"{seconds}s"}
    result = transfer(**BOARDS["ble"], **slow, size=50, protocol=protocol)
    assert result["delivery_time_s"] == pytest.approx(seconds, abs=0.005)


@pytest.mark.parametrize(
    "session",
    [
        {"keyExchange": "x25519", "cipher": "aes-128-gcm"},
        {"session": "dtls1.2", "auth": "rpk"},
        {"session": "dtls1.3", "auth": "cert"},
        {"session": "tls1.3", "protocol": "mqtt"},
        {"session": "oscore", "protocol": "coap", "auth": "rpk"},
    ],
    ids=lambda options: options.get("session", "key-exchange"),
)
def test_a_long_interval_makes_no_handshake_repeat_itself(transfer, session):
    """Without latency each step waits for one event, so both runs have as many empty packets."""
    options = {**BOARDS["ble"], **session, "size": 50, "peripheralLatency": 0}
    quick, slow = (transfer(**options, connectionInterval=each) for each in ("1s", "4s"))
    assert slow["key_exchange_retries"] == 0
    assert (slow["handshake_bytes"], slow["air_bytes"]) == (
        quick["handshake_bytes"],
        quick["air_bytes"],
    )


@pytest.mark.parametrize(
    ("link", "distances"), [("bluetooth", (2, 10, 15, 20, 25)), ("ble", (2, 15, 20, 25, 30, 35))]
)
def test_distance_costs_time_and_joules_smoothly(transfer, link, distances):
    results = [transfer(**BOARDS[link], size="300kB", distance=metres) for metres in distances]
    for near, far in itertools.pairwise(results):
        assert 0.25 < goodput_kbps(far) / goodput_kbps(near) < 1
        assert 1 < far["nodes"][0]["energy_j"] / near["nodes"][0]["energy_j"] < 4


@both_links
def test_walls_and_lost_frames_are_paid_for_in_retransmissions(transfer, link):
    options = {**BOARDS[link], "size": "100kB", "linkSecurity": "ccm"}
    clean = transfer(**options)
    for hindrance in ({"frameLoss": 0.1}, {"walls": 5}):
        result = transfer(**options, **hindrance)
        assert result["outcome"] == "delivered"
        assert result["air_bytes"] > 1.05 * clean["air_bytes"]


@both_links
@pytest.mark.parametrize("hindrance", [{"distance": "2km"}, {"frameLoss": 1}])
def test_out_of_range_ends_promptly(transfer, link, hindrance):
    result = transfer(link=link, **hindrance)
    assert (result["outcome"], result["setup_time_s"]) == ("no-link", pytest.approx(30))
    assert "did not connect" in result["reason"]


@both_links
def test_an_empty_battery_ends_the_run(transfer, link):
    whole = transfer(**BOARDS[link], size="200kB")["nodes"][0]
    joules = whole["setup_energy_j"] + whole["energy_j"] / 2
    result = transfer(**BOARDS[link], size="200kB", messageSize=1000, battery=f"{joules}J")
    assert result["outcome"] == "battery-depleted"
    assert 80_000 < result["delivered_bytes"] < 120_000


@both_links
def test_timeline_and_rows_sum_to_the_batterys_loss(transfer, tmp_path, link):
    timeline = tmp_path / "power.csv"
    result = transfer(**BOARDS[link], size="20kB", powerSave=True, timeline=timeline)
    rows = list(csv.DictReader(timeline.read_text().splitlines()))
    for index, node in enumerate(result["nodes"]):
        steps = itertools.pairwise(row for row in rows if row["node"] == str(index))
        joules = sum(
            float(a["power_w"]) * (float(b["time_s"]) - float(a["time_s"])) for a, b in steps
        )
        window = sum(row["energy_j"] for row in node["breakdown"])
        assert joules == pytest.approx(node["battery_loss_j"])
        assert window + node["setup_energy_j"] == pytest.approx(node["battery_loss_j"])
