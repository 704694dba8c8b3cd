Wi-Fi security
~~~~~~~~~~~~~~

ns-3 has no 802.11 security. ``WifiSecurityHelper`` puts a ``WifiSecureDevice`` between IP and each
stock ``WifiNetDevice``, under any application, for 802.11a, b, g, n, ac and ax:

.. sourcecode:: cpp

    WifiSecurityHelper security("ccmp", "passphrase");
    security.SetAttribute("PowerSave", BooleanValue(true));
    NetDeviceContainer secured = security.Install(wifiDevices);
    addresses.Assign(secured); // not wifiDevices

====================== =========== ================================================================
Mode                   Bytes added Before data can pass
====================== =========== ================================================================
``wep40``, ``wep104``  8           open-system or shared-key authentication
``tkip`` (WPA-PSK)     20          open-system authentication, 4-way and group key handshakes
``ccmp`` (WPA2-PSK)    16          open-system authentication, 4-way handshake
``gcmp128``            24          as ``ccmp``
``gcmp256``            24          as ``ccmp``
====================== =========== ================================================================

Frames have the standard's formats and the Protected bit, and all but WEP refuse replays, with a
counter for each TID. 802.11n, ac and ax take neither WEP nor TKIP; they aggregate protected frames
into A-MPDUs. Handshakes are real EAPOL frames, verified, repeated on loss and run again after
reassociation; data is held until they end. PBKDF2 is charged once for each device, unless
``SetCachedPmk`` says that its result is stored.

An ad hoc network has no authentication frames, and runs two 4-way handshakes for each pair of
neighbours, as an IBSS does. ns-3 sends no ad hoc beacons, so a device announces itself with one
broadcast Null frame, and starts with each stranger whose announcement or protected frame it hears.
It keeps a stranger's group frames for up to 4 s and opens them once the key is there, although they
lie below the Key RSC. ``WifiKeyManager``'s ``Timeout``, ``MaxTries`` and ``RetryPause`` set the
backoff. ``SetHub`` or ``MeetNeighbors=false`` restricts handshakes to the peers that need them.
AODV is told of the frames that the MAC gives up on, as it is by a stock device.

An access point decrypts each frame that it relays and encrypts it again. The radio in a node's
profile says whether the CPU does the cipher, as jobs under the layer ``link``, or the card, whose
draw is taken to include it.

``MaxPackets`` bounds the backlog of each access category, together with all frames that wait for the
CPU. Past it, the device stops that category's queue disc, and an access
point drops what it would relay. ``GetDrops`` and the ``Drop`` trace give each drop with its reason:

=============== ===================================================================================
``queue-full``  there was no room
``malformed``   the frame is too short, or its security header is impossible
``integrity``   it was altered, or protected with another key
``replay``      its packet number has been passed
``no-key``      there is no key for it, or the handshake that it waited for failed
``unprotected`` it came in the clear
``undelivered`` the MAC gave up on it, or its receiver is not associated
=============== ===================================================================================

To follow a handshake, set ``NS_LOG`` to ``CryptoEnergyWifiSession:CryptoEnergyWifiExchange``; to see
a station doze and wake, to ``CryptoEnergyWifiPowerSave``.

Not modelled:

* Authentication frames follow association rather than precede it, because ns-3 associates by
  itself. Beacons and association frames carry no RSN or WPA element.
* Rekeying, TKIP's countermeasures, protected management frames, 802.1X and WPA3.
* A-MSDUs and MAC fragments, which are refused: each MSDU is protected above the MAC.
* In an ad hoc network each ns-3 node uses its own address as the BSSID.
* Overhearing: a promiscuous receiver on a secured device gets no frames that are meant for others.
* ``NeighborCacheHelper`` does not see through the secured devices.

Wi-Fi power save
~~~~~~~~~~~~~~~~

With ``PowerSave`` on a station and its access point, the station dozes unless it has something to
send. It wakes for every ``ListenInterval``-th beacon; ``ApWifiMac::BeaconInterval`` sets their
spacing. The access point buffers its frames, and the station polls for them one by one while the
More Data bit is set. Group frames follow the beacons that the stations wake for. Each wake-up takes
the radio's ``wake_up_ms`` at its idle power. A station stays awake for 25 ms for a beacon that does
not come, and polls again after 50 ms without an answer.

ns-3 lacks two things, which are carried by other means:

* A PS-Poll goes as a Null data frame with its ACK. That is 28 bytes at the data rate, where a
  PS-Poll is 20 bytes at a basic rate. The first one also tells the access point that the station
  dozes, so the Power Management bit stays clear.
* The traffic indication map rides on the beacon as a tag, and its 6 or more bytes take no air time.

The DTIM period equals the listen interval. There is no power save in an ad hoc network, no U-APSD,
and no timeout that keeps a busy station awake. A listen interval past half a second needs a longer
``ArpCache::WaitReplyTimeout``.

Wi-Fi and deep sleep
~~~~~~~~~~~~~~~~~~~~

Every Wi-Fi device that ``HardwareHelper`` meters has a ``WifiJoin``, with or without link security.
Before deep sleep it sends what is queued and a Disassociation frame, and forgets its keys and its
ARP cache. After the boot it starts the radio, derives WPA's master key unless that is cached, scans,
associates and shakes hands. An ad hoc device only starts its radio and shakes hands.

.. sourcecode:: cpp

    const auto join = WifiJoin::Of(station);
    join->SetAttribute("FullScan", BooleanValue(true)); // and not only the known channel
    join->UseDhcp(accessPoint->GetNode());              // ask for the address after each wake

A full scan listens for ``ChannelDwell`` on each of ``Channels``, but does not retune the radio. The
DHCP server answers at once, and grants the station's old address.

Skipping beacons
~~~~~~~~~~~~~~~~

Most events of a long, quiet simulation are beacons. After ``WifiBeaconSkipper::Install(accessPoint)``,
the access point sends none while the network carries nothing else. It and the stations that would have
heard them are charged their mean energy instead. Beacons resume on their original schedule as soon as
a device has a frame to send, or is switched on or off.

* The channel must have this one access point and otherwise only stations. All of them need hardware,
  and must stand still.
* While a station is associated, one skip lasts at most half of its ``MaxMissedBeacons``, so raise
  that attribute.
* Skipped beacons are in no capture and no trace. ``GetSkippedBytes`` counts their bytes.
