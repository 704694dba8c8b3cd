# SPDX-License-Identifier: GPL-2.0-only
"""Random sets of the scenario's options, which it accepts."""

import random
import re

from crypto_energy import runs

# None leaves an option at its default.
VALUES = {
    "distance": [None] * 4 + [0.5, 10, 25, 60, 150],
    "walls": [None] * 6 + [1, 3],
    "hops": [None, None, 2, 4],
    "frameLoss": [None] * 6 + [0.01, 0.05, 0.1, 0.2, 0.4, 1],
    "powerSave": [None, True],
    "passphrase": [None, "correct horse"],
    "receiverPassphrase": [None] * 19 + ["another phrase"],
    "wepAuthentication": [None, "shared-key"],
    "pmk": [None, "cached", "cached"],
    "beaconInterval": [None, None, "30ms", "1s"],
    "listenInterval": [None, 2, 10],
    "sniffInterval": [None, "7.5ms", "1s"],
    "connectionInterval": [None, "7.5ms", "400ms"],
    "pduSize": [None, 27, 100],
    "ipcomp": [None] * 6 + ["on", "forward", "backward", "auto"],
    "ipsecMode": [None, "tunnel"],
    "transport": [None, "tcp", "udp"],
    "compressSet": [None, "lzo+zlib-6"],
    "cipherSet": [None, "aes-128-cbc+rc4-128"],
    "rekeyInterval": [None, "20ms", "1s"],
    "battery": [None, None, "mains", "1300mAh", "cr2032", "2xaa", "li-ion", "li-socl2"],
    "sleep": [None, None, "none", "light", "deep", "deep"],
    "receiverSleep": [None] * 3 + ["none", "light"],
    "txPower": [None] * 4 + ["-8dBm", "4dBm"],
    "readingEnergy": [None, None, "50uJ"],
    # A timeline turns it off, and the runs with and without one are compared.
    "skipAhead": [False],
    # A folder must be built first, which test_transfer_plugins.py does.
    "plugin": [None, "none"],
    "pollInterval": [None, "100ms", "5s"],
    "peripheral": [None] * 3 + ["receiver"],
    "peripheralLatency": [None, None, 0, 4],
    "connectable": [None, True],
    "scan": [None, None, "full"],
    "addressing": [None, "dhcp"],
    "rtt": [None, "40ms"],
    "protocol": [None] * 3 + ["coap", "mqtt"],
    "topic": [None, "sensors/kitchen"],
    "confirmable": [None, False],
    "blockSize": [None, 64],
    "qos": [None, 0, 1],
    "keepAlive": [None, "1s"],
    "session": [None] * 6 + ["tls1.3", "dtls1.3", "dtls1.2", "oscore"],
    "auth": [None, "rpk", "cert"],
    "mutual": [None, True],
    "signature": [None, None, "ed25519", "ml-dsa-44"],
    "chainLength": [None, 2],
    "certificateSize": [None, 700],
    "resume": [None, "ticket", "0-rtt", "keep"],
    "cookie": [None, True],
    "connectionId": [None, 4],
    "dtlsRecords": [None, "separate"],
    "receiverBattery": [None] * 8 + ["mains", "0.05J"],
    "interval": [None] * 3 + ["1ms", "50ms", "2s"],
    "arrivals": [None, "poisson"],
    "stopTime": [None] * 18 + ["50ms", "1s"],
    "scale": [None] * 8 + ["cpu:2", "stack.send:0.5+base:3"],
    "receiverScale": [None] * 9 + ["stack.receive:2"],
    "senders": [None] * 4 + [2, 3, 6],
}
FORMATS = {
    "window": [None, "1KiB", "4KiB"],
    "recordSize": [None, None, 12, "line"],
    "filter": [None, "delta"],
    "history": [None, True],
    "historyRestart": [None, 3],
    "framing": [None, "compact"],
    "sign": [None, None, "ed25519", "ecdsa-p256"],
    "signer": [None] * 4 + ["unknown"],
}
_BLAMED = re.compile(r"--(\w+)=")
# A refusal names the option to change, even one that was left out. These can rule out a default.
_AGAINST_DEFAULTS = ("signature", "mac", "cipher", "filter", "link")


def draw_valid(catalogue, seeds, payload):
    """Return a set for each seed. `payload` is a file that some of them send."""
    drawn = [draw(catalogue, random.Random(seed), payload) for seed in seeds]
    unchecked = drawn
    while unchecked:
        answers = zip(unchecked, runs.check(unchecked), strict=True)
        refused = [(options, answer.error) for options, answer in answers if answer.error]
        for options, error in refused:
            blamed = [name for name in _BLAMED.findall(error) if name in options]
            # A missing figure names no option. The default profile has all but those of deep sleep.
            suspects = [n for n in ("sender", "receiver", "accessPoint", "sleep") if n in options]
            if _BLAMED.search(error):
                suspects += [n for n in _AGAINST_DEFAULTS if n in options]
            assert blamed or suspects, f"{options}: {error}"
            del options[(blamed or suspects)[0]]
        unchecked = [options for options, _ in refused]
    return drawn


def draw(catalogue, rng, payload):
    """Return a set in which some options may rule out others."""

    def some(share, choices):
        return rng.choice(choices) if choices and rng.random() < share else None

    def names(kind):
        return [entry["name"] for entry in catalogue[kind]]

    link, standard = rng.choice(catalogue["links"]), rng.choice(catalogue["wifi_standards"])
    ciphers, macs = catalogue["ipsec"]["esp_ciphers"], catalogue["ipsec"]["macs"]
    esp = [*ciphers, *(f"{cipher}+{rng.choice(macs)}" for cipher in ("null", *ciphers))]
    message_size = round(2 ** rng.uniform(0, 14))
    options = {
        **{name: rng.choice(values) for name, values in VALUES.items()},
        "link": link["name"],
        "wifiStandard": standard["name"],
        "rate": some(
            0.6, standard["rates"] if "wifiStandard" in link["options"] else link["rates"]
        ),
        "linkSecurity": some(0.8, link["security_modes"]),
        "esp": some(0.35, esp),
        "ah": some(0.15, macs),
        "compress": some(0.15, ["auto"]) or some(0.6, names("compressors")),
        "cipher": some(0.15, ["auto"]) or some(0.7, names("ciphers")),
        "mac": some(0.3, names("macs")),
        "keyExchange": some(0.4, names("key_exchanges")),
        "sender": some(0.7, names("profiles")),
        "receiver": some(0.4, names("profiles")),
        "accessPoint": some(0.2, names("profiles")),
        "payload": some(0.2, catalogue["payloads"]) or str(payload),
        "messageSize": message_size,
        "size": min(max(1, round(message_size * 2 ** rng.uniform(-1, 4))), 30_000),
        "RngRun": rng.randrange(1, 2**31),
    }
    if rng.random() < 0.4:
        options.update({name: rng.choice(values) for name, values in FORMATS.items()})
        options["compress"] = some(0.7, ["zlib", "heatshrink"]) or options["compress"]
        options["dictionary"] = some(0.3, [str(payload)])
    if link["name"] == "ble-advertising":  # which holds 31 bytes
        options.update(messageSize=8, size=min(options["size"], 64), compress=None, recordSize=None)
    # RSA takes the host seconds for much data, and so does the battery life of a busy link.
    is_rsa = str(options["cipher"]).startswith("rsa")
    if is_rsa:
        options["size"] = min(options["size"], 500)
    is_quiet = options["interval"] == "2s" and options["rekeyInterval"] is None
    options["lifetime"] = is_quiet and not is_rsa
    return {name: value for name, value in options.items() if value is not None}
