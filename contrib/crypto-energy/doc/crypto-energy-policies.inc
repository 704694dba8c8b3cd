Policies at run time
~~~~~~~~~~~~~~~~~~~~

An ``EncodingPolicy`` decides whatever is set to ``auto``: an application's ``Compression`` and
``Cipher`` for each message, and IPComp for each packet after ``IpsecHelper::SetIpCompAuto``.

.. sourcecode:: cpp

    sender.SetAttribute("Compression", StringValue("auto"));
    sender.SetAttribute("Cipher", StringValue("auto"));
    sender.SetAttribute("CipherSet", StringValue("aes-128-gcm+chacha20-poly1305"));
    sink.SetAttribute("Cipher", StringValue("aes-128-gcm+chacha20-poly1305"));
    sender.SetAttribute("Policy", PointerValue(CreateObject<MyPolicy>())); // optional

``Ipsec`` has the attribute ``IpcompPolicy``. The traces ``Chosen`` and ``IpcompChosen`` report each
``EncodingChoice``. The example ``crypto-energy-policy`` implements a policy.

A policy gets an ``EncodingRequest``, which holds only what the node itself knows:

=========================== ========================================================================
Member                      Content
=========================== ========================================================================
``data``                    the message, or the packet's payload
``compressors, ciphers``    those of the allowed set that the profile can price and that fit its RAM
``outlook.link``            seconds and joules for a byte, the time until what is queued has gone,
                            and the node's power at rest
``outlook.following``       the messages that it has yet to send, up to 1000, or the packets that
                            wait in IPsec; ``untilLastS`` is the time until the last one arises
``Price``, ``Seal``         the profile's seconds and joules for compressing and for encrypting
``Probe``                   really compresses a sample, as a job on the CPU with the activity
                            ``compress``; if it was the whole message and is chosen, it is paid once
=========================== ========================================================================

**The link.** ``LinkMeter`` divides the time for which the node had data waiting, and its radio's
joules meanwhile, by the bytes that went, and forgets over 64 KiB. It starts from the rate that the
node's first device is set to, halved for a radio; under rate control, from the fastest rate
without MCS. It learns nothing from messages of under 256 bytes on average, whose cost is mostly
fixed.

**CostPolicy**, the default, minimises its node's joules, or with ``Objective=time`` the time.

1. If no compressor would pay even at a ratio of 0.05, it does not look at the data.
2. It compresses ``SampleSize`` (4 KiB) from four places: with the cheapest compressor that has
   entropy coding if it can afford one, else with LZ4 or LZO.
3. It forecasts every candidate's size from a table of ratios by compressor and length, for a log, a
   table of numbers and text. That allows for what a whole message gains over a sample. The results
   on earlier messages with a like sample correct the forecast.
4. It takes the candidate that gives the least total if the following messages are like this one.
   The CPU and the link overlap, so the power at rest is paid along the longest path through both.
   Between periodic messages it is paid anyway, and only the extra joules count.
5. It probes rivals: other families on the same sample, and then one on the whole message. A probe
   runs if the saving that it is expected to bring, on all messages that are known to come, exceeds
   its price. For that the forecast is taken to be off by 7% to 25%, and the more so the more the
   data has surprised it. CPU time costs no waiting while the link is still busy. So the dearer the
   link is beside computing, the more it probes.
6. Each message adds ``ProbeShare`` (1.5%) of its cost to a budget, which may be overdrawn by twice
   the income from the next 16 messages. A sample takes its price from the budget; a rival that is
   expected to return *n* times its price takes an *n*-th. Without funds the last sample stands,
   which is how it backs off on short messages and packets.

It chooses the cipher by the same total, for the size after compression, with padding and tag.

**What it knows of a compressor** is in the registry's ``CompressorInfo``:

===================== ======= ======================================================================
Member                Default Meaning
===================== ======= ======================================================================
``isInDefaultSet``    true    the set ``default`` holds it
``isDefaultIfPriced`` false   the scenario adds it to that set if the receiver's profile prices it
``isThorough``        true    it has entropy coding, so it gains from frequent bytes as well as repeats
``skipsAhead``        false   it can pass over a short sample of text, so others are sampled first
``typicalRatios``     none    the table of step 3; without it the policy starts from zlib-6's, and warns
===================== ======= ======================================================================

``MeasureRatios`` fills one curve of the table from data: the mean over six evenly spaced pieces of
each length from 64 bytes to 256 KiB. ``crypto-energy-ratios`` prints the rows of the built-in
compressors, from the generated ``log`` and ``sensor`` and the files in ``--text``; the built-in
table took ``bib`` and ``book1`` of the Calgary corpus.

**BackOffPolicy** compresses whatever that costs, but after data that keeps over ``MaxRatio`` (0.9)
of its size it skips 1, 2, 4 and up to ``MaxPause`` (32) packets. It is IPComp's default on a device
whose profile has no battery.

To see why a policy chose as it did, enable the log components ``CryptoEnergyEncodingChooser``,
``CryptoEnergyCostPolicy`` and ``CryptoEnergyBackOffPolicy``.

Not modelled:

* The cycles of deciding, as opposed to probing.
* A policy does not weigh the receiver's work or memory, nor the steps in cost from one frame to two.
* A TCP sender takes a slow receiver for a slow link. IPsec sees only its own node's queues, and so
  not a slower hop further on.
