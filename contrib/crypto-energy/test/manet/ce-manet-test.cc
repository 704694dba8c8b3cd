// SPDX-License-Identifier: GPL-2.0-only

#include "ce-manet-test.h"

#include "../ce-test-wifi.h"
#include "../ce-test.h"

#include "ns3/ce-ipsec.h"
#include "ns3/ce-tls-helper.h"
#include "ns3/ipv4-raw-socket-factory.h"
#include "ns3/nix-vector-helper.h"
#include "ns3/on-off-helper.h"

#include <set>

namespace ns3::cryptoenergy
{
namespace
{

class ManetTest : public MethodTest<ManetTest>
{
  public:
    using MethodTest::MethodTest;

    /// Two nodes meet at 60 s, part at 70 s for longer than a handshake lasts, and meet again.
    void LateMeeting()
    {
        for (const std::string routing : {"aodv", "olsr"})
        {
            const auto deliver = [&routing](const std::string& security) {
                Manet manet(Manet::Stand(2, 2, 1000), routing, security);
                manet.Move(1, Seconds(60), 50);
                manet.Move(1, Seconds(80), 1000);
                manet.Move(1, Seconds(130), 50);
                manet.AddFlow(0, 1, Seconds(70));
                RunFor(Seconds(160));
                return manet.CountDelivered();
            };
            const uint64_t twin = deliver("stock");
            NS_TEST_EXPECT_MSG_GT(twin, 4 * 30, routing);
            NS_TEST_EXPECT_MSG_EQ_TOL(deliver("ccmp"), twin, twin / 20, routing);
        }
    }

    /// Without hellos, the first that a node hears of the other is the request for its address.
    void FirstBroadcast()
    {
        Manet manet(Manet::Stand(2, 2, 1000), "none", "ccmp");
        manet.Move(1, Seconds(5), 50);
        manet.AddFlow(0, 1, Seconds(10));
        RunFor(Seconds(10.2));
        NS_TEST_EXPECT_MSG_EQ(manet.CountDelivered(), 1, "long before ARP asks again");
    }

    void Chain()
    {
        Manet manet(Manet::Stand(20, 20), "aodv", "ccmp");
        manet.AddFlow(0, 19, Seconds(5));
        RunFor(Seconds(4));
        // Two 4-way handshakes for each of 19 links, and none between the other 171 pairs.
        NS_TEST_EXPECT_MSG_EQ(manet.handshakeFrames, 19 * 8, "handshake frames");
        RunFor(Seconds(16));
        NS_TEST_EXPECT_MSG_GT(manet.CountDelivered(), 50, "of 60");
    }

    /// The pairs that come within range are counted from the positions alone.
    void HandshakesFollowNeighbors()
    {
        for (int length : {500, 2000})
        {
            const Manet manet(Manet::Roam(20, length, 200, 5), "aodv", "ccmp");
            const auto place = [&manet](uint32_t i) {
                return manet.nodes.Get(i)->GetObject<MobilityModel>();
            };
            std::set<std::pair<uint32_t, uint32_t>> met;
            for (int step = 0; step < 40; ++step)
            {
                RunFor(MilliSeconds(500));
                for (uint32_t i = 0; i < 20; ++i)
                {
                    for (uint32_t j = 0; j < i; ++j)
                    {
                        if (place(i)->GetDistanceFrom(place(j)) < 100)
                        {
                            met.emplace(i, j);
                        }
                    }
                }
            }
            NS_TEST_EXPECT_MSG_LT(met.size(), 190 * 2 / 3, "far from all pairs meet");
            NS_TEST_EXPECT_MSG_EQ_TOL(static_cast<double>(manet.handshakeFrames) /
                                          static_cast<double>(met.size()),
                                      8,
                                      1.5,
                                      "frames for each of " << met.size() << " pairs");
        }
    }

    /// A neighbour with another passphrase sends hellos for ever.
    void Backoff()
    {
        const NetDeviceContainer radios = MakeTestWifi(2);
        NetDeviceContainer devices =
            WifiSecurityHelper("ccmp", "passphrase").Install(radios.Get(0));
        devices.Add(WifiSecurityHelper("ccmp", "another one").Install(radios.Get(1)));

        struct Failure
        {
            double timeS;
            bool timedOut; ///< then the peer's next attempt may end the pause
        };

        std::vector<std::vector<Failure>> ends(2);
        for (uint32_t end = 0; end < ends.size(); ++end)
        {
            Watch<Mac48Address, const std::string&>(
                devices.Get(end),
                "Failed",
                [&failures = ends[end]](Mac48Address, const std::string& reason) {
                    failures.push_back({Simulator::Now().GetSeconds(),
                                        reason.find("silent") != std::string::npos});
                });
        }
        InternetStackHelper stack;
        stack.SetRoutingHelper(AodvHelper());
        stack.Install(NodeContainer::GetGlobal());
        Ipv4AddressHelper("10.0.0.0", "255.255.255.0").Assign(devices);
        RunFor(Seconds(600));
        size_t pauses = 0;
        for (const auto& failures : ends)
        {
            NS_TEST_ASSERT_MSG_GT(failures.size(), 6, "it goes on trying");
            NS_TEST_EXPECT_MSG_LT(failures.size(), 15, "steady pauses of 5 s would allow 120");
            for (size_t i = 1; i < 5; ++i)
            {
                if (!failures[i - 1].timedOut)
                {
                    ++pauses;
                    NS_TEST_EXPECT_MSG_GT_OR_EQ(failures[i].timeS - failures[i - 1].timeS,
                                                (5 << (i - 1)),
                                                "pause " << i);
                }
            }
        }
        NS_TEST_EXPECT_MSG_GT(pauses, 0, "some pauses are sat out");
    }

    /// As after deep sleep.
    void Forgetting()
    {
        Manet manet(Manet::Stand(2, 2), "none", "ccmp");
        manet.AddFlow(0, 1, Seconds(1.1));
        RunFor(Seconds(1));
        for (uint32_t round = 0; round < 20; ++round)
        {
            RunFor(Seconds(1));
            DynamicCast<WifiSecureDevice>(manet.devices.Get(round % 2))
                ->GetKeyManager()
                ->Stop(Mac48Address::ConvertFrom(manet.devices.Get(1 - round % 2)->GetAddress()));
        }
        RunFor(Seconds(1));
        NS_TEST_EXPECT_MSG_EQ(manet.handshakeFrames, 21 * 8, "one handshake each time");
        NS_TEST_EXPECT_MSG_EQ(manet.CountDelivered(), 84 - 10, "a receiver that forgot loses one");
    }

    /// In a chain from node 0 to node 3, node 4 takes the place of node 2. No hello tells of that.
    void AodvHearsOfBrokenLinks()
    {
        Config::SetDefault("ns3::aodv::RoutingProtocol::EnableHello", BooleanValue(false));
        for (const std::string security : {"stock", "wep104", "ccmp", "ipsec"})
        {
            Manet manet(Manet::Stand(5, 5), "aodv", security);
            manet.Move(4, Seconds(0), 1000);
            manet.Move(2, Seconds(10), 2000);
            manet.Move(4, Seconds(10), 160);
            manet.AddFlow(0, 3, Seconds(5));
            RunFor(Seconds(20));
            NS_TEST_EXPECT_MSG_GT(manet.CountDelivered(), 50, "of 60, under " << security);
        }
    }

    /// AODV floods an application's broadcasts, and knows its duplicates by their UID.
    void FloodEnds()
    {
        const Manet manet(Manet::Stand(3, 3), "aodv", "ccmp");
        OnOffHelper source(TestNetwork::UDP, InetSocketAddress("10.0.0.255", 9));
        source.SetConstantRate(DataRate("8kb/s"), 100);
        source.SetAttribute("MaxBytes", UintegerValue(100));
        source.Install(manet.nodes.Get(0)).Start(Seconds(3));
        const auto sink =
            PacketSinkHelper(TestNetwork::UDP, InetSocketAddress(Ipv4Address::GetAny(), 9))
                .Install(manet.nodes.Get(2));
        RunFor(Seconds(6));
        NS_TEST_EXPECT_MSG_EQ(DynamicCast<PacketSink>(sink.Get(0))->GetTotalRx(), 100, "once");
    }

    void StockDeviceInUse()
    {
        const WifiSecurityHelper security("ccmp", "passphrase");
        NetDeviceContainer radios = MakeTestWifi(2);
        security.Install(radios);
        const TestNetwork network(radios, false);
        CE_EXPECT_CONFIG_ERROR(
            RunFor(Seconds(1)),
            "assign the addresses to the devices that WifiSecurityHelper::Install returns");
        NS_TEST_EXPECT_MSG_EQ(Simulator::Now(), Time(), "before the run");
        Simulator::Destroy();

        radios = MakeTestWifi(2);
        security.Install(radios);
        RunFor(Seconds(1));
        CE_EXPECT_CONFIG_ERROR(
            radios.Get(0)->Send(Create<Packet>(10), radios.Get(1)->GetAddress(), 0x88b5),
            "would bypass its security");
    }

    void NixVectorRouting()
    {
        const NetDeviceContainer secured =
            WifiSecurityHelper("ccmp", "passphrase").Install(MakeTestWifi(1));
        InternetStackHelper stack;
        stack.SetRoutingHelper(Ipv4NixVectorHelper());
        stack.Install(secured.Get(0)->GetNode());
        CE_EXPECT_CONFIG_ERROR(RunFor(Seconds(1)), "nix-vector routing would crash");
    }

    void DsrAfterIpsec()
    {
        Manet manet(Manet::Stand(2, 2), "none", "ipsec");
        manet.AddFlow(0, 1, Seconds(1));
        DsrHelper dsr;
        DsrMainHelper().Install(dsr, manet.nodes);
        CE_EXPECT_CONFIG_ERROR(RunFor(Seconds(2)), "IPsec cannot work with DSR");
    }

    /// DSR cannot stand it.
    void NothingJoinsDuringRun()
    {
        Manet manet(Manet::Stand(2, 2), "aodv", "ccmp");
        const TlsHelper dtls("dtls1.3");
        dtls.Install(manet.nodes);
        const InetSocketAddress server(manet.addresses.GetAddress(1), 5684);
        OnOffHelper source(dtls.GetProtocol(), server);
        source.SetConstantRate(DataRate("8kbps"));
        source.Install(manet.nodes.Get(0));
        const auto sink = PacketSinkHelper(dtls.GetProtocol(), server).Install(manet.nodes.Get(1));
        const auto listParts = [&manet] {
            std::multiset<std::string> names;
            for (auto node = manet.nodes.Begin(); node != manet.nodes.End(); ++node)
            {
                for (auto part = (*node)->GetAggregateIterator(); part.HasNext();)
                {
                    names.insert(part.Next()->GetInstanceTypeId().GetName());
                }
            }
            return Join({names.begin(), names.end()});
        };
        const std::string before = listParts();
        RunFor(Seconds(5));
        NS_TEST_EXPECT_MSG_GT(DynamicCast<PacketSink>(sink.Get(0))->GetTotalRx(), 0, "delivered");
        NS_TEST_EXPECT_MSG_EQ(listParts(), before, "the objects of the nodes");
    }

    /// An echo request and a packet of an experimental protocol, with and without protection.
    void IcmpAndRawPackets()
    {
        for (bool bypass : {false, true})
        {
            const auto network = TestNetwork::MakeWire();
            const Ptr<Node> from = network.nodes.Get(0);
            const Ptr<Node> to = network.nodes.Get(1);
            if (bypass)
            {
                IpsecHelper::Bypass(from, {});
            }
            IpsecHelper("aes-128-gcm")
                .Protect({from, Ipv4Address("10.0.0.1")}, {to, Ipv4Address("10.0.0.2")});
            const auto open = [](Ptr<Node> node, uint8_t protocol) {
                const auto socket = Socket::CreateSocket(node, Ipv4RawSocketFactory::GetTypeId());
                socket->SetAttribute("Protocol", UintegerValue(protocol));
                return socket;
            };
            const std::array senders{open(from, 1), open(from, 253)};
            const std::array receivers{open(to, 1), open(to, 253)};
            for (const Ptr<Socket>& sender : senders)
            {
                Simulator::ScheduleWithContext(from->GetId(), Seconds(1), [sender] {
                    sender->SendTo(ToPacket(Hex("0800f7ff 00000000")),
                                   0,
                                   InetSocketAddress("10.0.0.2"));
                });
            }
            RunFor(Seconds(2));
            for (const Ptr<Socket>& socket : {receivers[0], receivers[1], senders[0]})
            {
                NS_TEST_EXPECT_MSG_EQ(socket->GetRxAvailable(),
                                      (bypass ? 0 : 28),
                                      "the two packets, and the echo; in the clear: " << bypass);
            }
            NS_TEST_EXPECT_MSG_EQ(Ipsec::Of(to)->GetDrops().Get(DropReason::Unprotected),
                                  (bypass ? 2 : 0),
                                  "drops");
            Simulator::Destroy();
        }
    }

    void PortsBehindExtensionHeaders()
    {
        // Hop-by-hop options, 16 bytes of destination options, a first fragment, and UDP.
        const std::string header = "60000000 0028 00 40" + std::string(64, '1');
        const auto flow = IpFlow::Read(
            *ToPacket(Hex(header + "3c00 010400000000 2c01 010c" + std::string(24, '0') +
                          "1100 0001 00000001 1234 0009 0008 0000")));
        NS_TEST_EXPECT_MSG_EQ(+flow.value().protocol, 17, "protocol");
        NS_TEST_EXPECT_MSG_EQ(flow.value().destinationPort.value_or(0), 9, "port");
    }
};

class ManetTestSuite : public TestSuite
{
  public:
    ManetTestSuite()
        : TestSuite("crypto-energy-manet", Type::SYSTEM)
    {
        using T = ManetTest;
        AddTestCase(new T("nodes that meet late, and again", &T::LateMeeting));
        AddTestCase(new T("a stranger's first broadcast", &T::FirstBroadcast));
        AddTestCase(new T("a chain of 20 nodes", &T::Chain));
        AddTestCase(new T("handshakes grow with neighbours", &T::HandshakesFollowNeighbors));
        AddTestCase(new T("failed handshakes back off", &T::Backoff));
        AddTestCase(new T("either end forgets its keys", &T::Forgetting));
        AddTestCase(new T("AODV hears of broken links", &T::AodvHearsOfBrokenLinks));
        AddTestCase(new T("AODV's floods end", &T::FloodEnds));
        AddTestCase(new T("the stock device is used under security", &T::StockDeviceInUse));
        AddTestCase(new T("nix-vector routing is refused", &T::NixVectorRouting));
        AddTestCase(new T("DSR is installed after IPsec", &T::DsrAfterIpsec));
        AddTestCase(new T("nothing joins a node during the run", &T::NothingJoinsDuringRun));
        AddTestCase(new T("IPsec's policy for ICMP and raw sockets", &T::IcmpAndRawPackets));
        AddTestCase(new T("ports behind IPv6 extension headers", &T::PortsBehindExtensionHeaders));
    }
};

ManetTestSuite g_manetTestSuite;

} // namespace
} // namespace ns3::cryptoenergy
