IPsec
~~~~~

``IpsecHelper`` adds ESP, AH and IPComp under unmodified sockets, for IPv4 and IPv6. Call it once
the nodes have their addresses:

.. sourcecode:: cpp

    IpsecHelper ipsec("aes-128-cbc+hmac-sha1"); // a second argument names AH's MAC
    ipsec.Protect({nodeA, addressA}, {nodeB, addressB});
    ipsec.FitTcpSegments(1500);

    ipsec.SetMode(IpsecMode::Tunnel); // to the hosts behind a gateway
    ipsec.Protect({nodeA, addressA}, {gateway, gatewayAddress, IpPrefix(subnet, 24)});

======= ============================================================================================
Part    Algorithms
======= ============================================================================================
ESP     ``null``, ``des-cbc``, ``3des-cbc`` and AES-CBC, each with or without ``+MAC``; AES-GCM;
        ``chacha20-poly1305``
MACs    ``hmac-md5`` and ``hmac-sha1``, cut to 96 bits; ``hmac-sha256``, cut to 128
IPComp  raw DEFLATE, priced as ``zlib-6``, for each packet before it is encrypted; a packet that does
        not shrink goes as it is; ``SetIpComp`` sets each direction
======= ============================================================================================

Associations are static, with keys that follow ``RngRun``. Those that authenticate have an
anti-replay window of 64 packets. Under QoS, urgent packets can overtake others by more than that; those
are dropped, with a warning, unless ``Protect`` is called for each flow's port. A policy selects by addresses, protocol and ports, and protects,
bypasses or discards; the first that matches decides, and a packet that matches none passes.

Each packet, acknowledgements too, is a job on the node's CPU under the layer ``ipsec``: its
algorithms, and the profile's ``ipsec_send`` or ``ipsec_receive`` if it has them. A packet is
protected whole and fragmented afterwards. ``FitTcpSegments`` sets TCP's default segment so that it
needs no fragments, and ``GetInnerMtu`` gives the ``Mtu`` for a ``CryptoCompressApplication``.
``Ipsec::Of(node)`` has ``GetDrops`` and a ``Drop`` trace, with the reasons listed for Wi-Fi and
``policy``. The log component ``Ipsec`` tells which association each packet takes.

To get whole packets, sent or forwarded, ``Ipsec`` adds a routing protocol and a virtual interface
to the node when the simulation starts. The node still needs an ordinary route to each destination
that it sends to. That may come from AODV, OLSR or DSDV: it is looked up after the packet is
protected, so it may change meanwhile. DSR takes packets from TCP and UDP before IP sees them, and a
node with both DSR and IPsec is refused.

Received packets meet the inbound policies ahead of IP, so these hold for ICMP and raw sockets too.

Not modelled:

* IKE, and with it the cost of setting up or renewing associations.
* Extended sequence numbers, NAT traversal, path MTU discovery, and tunnels that mix IP versions.
* The protection of multicast, broadcast and link-local traffic, which only an inbound policy to
  discard can stop. Neighbour discovery always bypasses IPsec.
* Under a policy for certain ports, a raw socket still sees the later fragments of a refused packet.
* In transport mode FlowMonitor counts a packet as received when it reaches the node, with its
  overhead and before it is checked. In tunnel mode it sees the inner packet, after decryption.
* A UDP ``CryptoCompressApplication`` does not wait for ARP through IPsec, so it can lose datagrams
  when an entry expires.
