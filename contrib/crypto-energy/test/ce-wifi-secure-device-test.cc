// SPDX-License-Identifier: GPL-2.0-only

#include "ce-test.h"
#include "ce-wifi-secure-test.h"

#include "ns3/ce-energy-ledger.h"
#include "ns3/ce-energy-report.h"
#include "ns3/ce-ipsec-helper.h"
#include "ns3/ce-stack-cost.h"
#include "ns3/flow-monitor-helper.h"
#include "ns3/ipv4-global-routing-helper.h"
#include "ns3/mobility-model.h"
#include "ns3/queue-disc.h"
#include "ns3/traffic-control-layer.h"
#include "ns3/wifi-phy.h"
#include "ns3/wifi-psdu.h"

namespace ns3::cryptoenergy
{

namespace
{

class SecureDeviceTest : public MethodTest<SecureDeviceTest>
{
  public:
    using MethodTest::MethodTest;

    /// The sender starts before there is an association or a key.
    void EveryMode()
    {
        const std::map<std::string, uint32_t> overheads{{"open", 0},
                                                        {"wep40", 8},
                                                        {"wep104", 8},
                                                        {"tkip", 20},
                                                        {"ccmp", 16}};
        for (const auto& [mode, overhead] : overheads)
        {
            for (WifiStandard standard : {WIFI_STANDARD_80211a,
                                          WIFI_STANDARD_80211b,
                                          WIFI_STANDARD_80211g,
                                          WIFI_STANDARD_80211n})
            {
                for (bool bss : {false, true})
                {
                    if (standard == WIFI_STANDARD_80211n && overhead != 0 && mode != "ccmp")
                    {
                        continue;
                    }
                    const SecureNetwork network(SecureNetwork::MakeHelper(mode),
                                                bss,
                                                standard,
                                                standard == WIFI_STANDARD_80211g);
                    HardwareHelper("raspberry-pi-2").Install(network.nodes);
                    uint32_t largest = 0;
                    WatchFrames(network.Get(0), [&largest](const WifiMpdu& mpdu) {
                        largest = std::max(largest, mpdu.GetPacketSize());
                    });
                    const TransferLog log(network.AddSender(TestNetwork::TCP, 100000),
                                          network.AddSink(TestNetwork::TCP));
                    RunFor(Seconds(12));
                    NS_TEST_EXPECT_MSG_EQ(log.IsIntact(100000),
                                          true,
                                          mode << ", " << standard << ", BSS " << bss);
                    NS_TEST_EXPECT_MSG_EQ(largest, 8 + 1500 + overhead, "LLC, IP and " << mode);
                    Simulator::Destroy();
                }
            }
        }
    }

    /// As in ns-3's tutorial: a station sends to a host that is wired to the access point.
    void GlobalRouting()
    {
        SecureNetwork network(SecureNetwork::MakeHelper("ccmp"), true);
        const Ptr<Channel> air = network.Get(0)->GetWifiDevice()->GetChannel();
        NS_TEST_EXPECT_MSG_EQ(network.Get(0)->GetChannel(), air, "the real channel, at first");
        const auto host = CreateObject<Node>();
        InternetStackHelper().Install(host);
        const auto wire = Ipv4AddressHelper("10.0.1.0", "255.255.255.0")
                              .Assign(PointToPointHelper().Install(network.nodes.Get(2), host));
        Ipv4GlobalRoutingHelper::PopulateRoutingTables();
        NS_TEST_EXPECT_MSG_EQ(network.Get(0)->GetChannel()->GetObject<YansWifiChannel>(),
                              air,
                              "the real channel, from its stand-in");

        network.remote = InetSocketAddress(wire.GetAddress(1), TestNetwork::PORT);
        network.AddStockFlow("16kb/s", 5);
        const auto sink = PacketSinkHelper(TestNetwork::UDP, network.local).Install(host);
        RunFor(Seconds(8));
        NS_TEST_EXPECT_MSG_EQ(DynamicCast<PacketSink>(sink.Get(0))->GetTotalRx(), 5000, "bytes");
    }

    void RelayPays()
    {
        const SecureNetwork network(SecureNetwork::MakeHelper("ccmp"), true);
        HardwareHelper(MakeTestProfile(10)).Install(network.nodes);
        FlowMonitorHelper flows;
        const auto monitor = flows.InstallAll();
        network.AddStockFlow("100kb/s", 50);
        RunFor(Seconds(10));
        // 50 MSDUs of 1036 bytes and four of ARP's 36, at 0.1 us a byte.
        const auto account = EnergyLedger::Of(network.nodes.Get(2))->GetAccount();
        for (Activity activity : {Activity::Decrypt, Activity::Encrypt})
        {
            NS_TEST_EXPECT_MSG_EQ_TOL(account.Get({Component::Cpu, Layer::Link, activity}).timeS,
                                      5.18e-3 + 1e-5,
                                      1e-5,
                                      ToString(activity));
        }
        NS_TEST_ASSERT_MSG_EQ(monitor->GetFlowStats().size(), 1, "FlowMonitor's flows");
        NS_TEST_EXPECT_MSG_EQ(monitor->GetFlowStats().begin()->second.rxPackets, 50, "its packets");
    }

    /// A third radio sends what it has overheard: as it was, altered, and without protection.
    void Forgeries()
    {
        for (const std::string mode : {"wep104", "tkip", "ccmp"})
        {
            const NetDeviceContainer radios = MakeTestWifi(3);
            const TestNetwork network(SecureNetwork::MakeHelper(mode).Install(
                                          {radios.Get(0), NetDeviceContainer(radios.Get(1))}),
                                      false);
            const auto receiver = DynamicCast<WifiSecureDevice>(network.devices.Get(1));
            Ptr<const WifiMpdu> last;
            WatchFrames(DynamicCast<WifiSecureDevice>(network.devices.Get(0)),
                        [&last](const WifiMpdu& mpdu) {
                            if (mpdu.GetPacketSize() > 1000)
                            {
                                last = Create<WifiMpdu>(mpdu.GetPacket()->Copy(), mpdu.GetHeader());
                            }
                        });
            network.AddSender(TestNetwork::UDP, 1000);
            const auto sink = network.AddSink(TestNetwork::UDP);
            uint32_t datagrams = 0;
            Watch<Ptr<const Packet>, const Address&>(
                sink,
                "Rx",
                [&datagrams](Ptr<const Packet>, const Address&) { ++datagrams; });
            RunFor(Seconds(5));

            const auto inject = [&](const WifiMacHeader& header, const Bytes& body) {
                WifiTxVector vector;
                vector.SetMode(WifiMode("DsssRate11Mbps"));
                vector.SetPreambleType(WIFI_PREAMBLE_LONG);
                vector.SetChannelWidth(22);
                vector.SetTxPowerLevel(1);
                DynamicCast<WifiNetDevice>(radios.Get(2))
                    ->GetPhy()
                    ->Send(Create<WifiPsdu>(ToPacket(body), header), vector);
                RunFor(Seconds(1));
            };
            Bytes body = ToBytes(*last->GetPacket());
            inject(last->GetHeader(), body);
            // WEP has no defence against replay.
            NS_TEST_EXPECT_MSG_EQ(receiver->GetDrops().Get(DropReason::Replay),
                                  (mode == "wep104" ? 0 : 1),
                                  mode);
            body[mode == "wep104" ? 100 : 7] ^= 1; // else a fresh packet number
            inject(last->GetHeader(), body);
            NS_TEST_EXPECT_MSG_EQ(receiver->GetDrops().Get(DropReason::Integrity), 1, mode);
            WifiMacHeader plain(WIFI_MAC_DATA);
            plain.SetDsNotTo();
            plain.SetDsNotFrom();
            plain.SetAddr1(last->GetHeader().GetAddr1());
            plain.SetAddr2(last->GetHeader().GetAddr2());
            inject(plain, Bytes(100));
            NS_TEST_EXPECT_MSG_EQ(receiver->GetDrops().Get(DropReason::Unprotected), 1, mode);
            NS_TEST_EXPECT_MSG_EQ(datagrams, (mode == "wep104" ? 2 : 1), mode);
            Simulator::Destroy();
        }
    }

    /// Four times what the air carries, and then also far more than the CPUs can encrypt.
    void Overload()
    {
        for (double cyclesPerByte : {0, 1000})
        {
            // A frame that expires while it is on the air would count as dropped, and arrive.
            Config::SetDefault("ns3::WifiMacQueue::MaxDelay", TimeValue(Hours(1)));
            WifiSecurityHelper security = SecureNetwork::MakeHelper("ccmp");
            security.SetCachedPmk(true);
            const SecureNetwork network(security, true);
            HardwareHelper(MakeTestProfile(cyclesPerByte)).Install(network.nodes);
            network.AddStockFlow("100kb/s", 1); // for ARP
            RunFor(Seconds(4));
            OnOffHelper source(TestNetwork::UDP, network.remote);
            source.SetConstantRate(DataRate("20Mb/s"), 1000);
            source.SetAttribute("MaxBytes", UintegerValue(5000 * 1000));
            source.Install(network.nodes.Get(0));
            uint32_t most = 0;
            for (int i = 0; i < 600; ++i)
            {
                RunFor(MilliSeconds(100));
                most = std::max({most, network.Get(0)->GetBacklog(), network.Get(2)->GetBacklog()});
            }
            NS_TEST_EXPECT_MSG_LT_OR_EQ(most, 500, "the backlog");
            const auto disc =
                network.nodes.Get(0)->GetObject<TrafficControlLayer>()->GetRootQueueDiscOnDevice(
                    network.Get(0));
            const uint64_t received =
                DynamicCast<PacketSink>(network.nodes.Get(1)->GetApplication(0))->GetTotalRx() /
                1000;
            const uint64_t dropped = disc->GetStats().nTotalDroppedPackets +
                                     network.nodes.Get(0)->GetObject<StackCost>()->GetDrops().Get(
                                         DropReason::QueueFull) +
                                     network.CountDrops(DropReason::QueueFull) +
                                     network.CountDrops(DropReason::Undelivered);
            NS_TEST_EXPECT_MSG_GT(dropped, 0, "dropped");
            NS_TEST_EXPECT_MSG_EQ(received + dropped, 5001, "every packet is received or counted");
            Simulator::Destroy();
        }
    }

    void Reassociation()
    {
        for (bool powerSave : {false, true})
        {
            WifiSecurityHelper security = SecureNetwork::MakeHelper("ccmp");
            security.SetAttribute("PowerSave", BooleanValue(powerSave));
            const SecureNetwork network(security, true);
            uint32_t handshakes = 0;
            Watch<Mac48Address>(network.Get(0), "Authorized", [&handshakes](Mac48Address) {
                ++handshakes;
            });
            const auto place = network.nodes.Get(0)->GetObject<MobilityModel>();
            Simulator::Schedule(Seconds(3), &MobilityModel::SetPosition, place, Vector(5000, 0, 0));
            Simulator::Schedule(Seconds(8), &MobilityModel::SetPosition, place, Vector());
            uint32_t received = 0;
            network.CountRaw(received);
            for (double seconds : {2.0, 3.5, 6.0, 7.0, 10.0})
            {
                network.SendRaw(0, Seconds(seconds));
            }
            RunFor(Seconds(15));
            NS_TEST_EXPECT_MSG_EQ(handshakes, 2, "handshakes");
            NS_TEST_EXPECT_MSG_EQ(network.CountDrops(DropReason::Undelivered),
                                  1,
                                  "sent before it had missed ten beacons");
            NS_TEST_EXPECT_MSG_EQ(received, 4, "those after that were held");
            Simulator::Destroy();
        }
    }

    void Priorities()
    {
        const auto makeStock = [] {
            return TestNetwork(MakeTestWifi(3, WIFI_STANDARD_80211n, true), false);
        };
        NS_TEST_EXPECT_MSG_GT(GetVoiceShare(makeStock()), 0.7, "voice goes first");
        Simulator::Destroy();
        const SecureNetwork secured(SecureNetwork::MakeHelper("ccmp"), true, WIFI_STANDARD_80211n);
        NS_TEST_EXPECT_MSG_GT(GetVoiceShare(secured), 0.7, "and does so under CCMP");
        Simulator::Destroy();

        const TestNetwork network = makeStock();
        IpsecHelper("aes-128-gcm")
            .Protect({network.nodes.Get(0), Ipv4Address("10.0.0.1")},
                     {network.nodes.Get(1), Ipv4Address("10.0.0.2")});
        NS_TEST_EXPECT_MSG_GT(GetVoiceShare(network), 0.7, "and under IPsec");
        RunFor(Seconds(1)); // Best effort may get no turn until voice has ended.
        NS_TEST_EXPECT_MSG_NE(Join(CollectWarnings(network.nodes)).find("if QoS reorders them"),
                              std::string::npos,
                              "what voice overtakes falls behind IPsec's window");
    }

    void Refusals()
    {
        CE_EXPECT_CONFIG_ERROR(
            SecureNetwork::MakeHelper("tkip").Install(MakeTestWifi(1, WIFI_STANDARD_80211n)),
            "802.11n allows ccmp only");
        const auto ccmp = SecureNetwork::MakeHelper("ccmp");
        const auto radios = MakeTestWifi(1);
        ccmp.Install(radios);
        CE_EXPECT_CONFIG_ERROR(ccmp.Install(radios), "already secured");
        CE_EXPECT_CONFIG_ERROR(ccmp.Install(TestNetwork(MakeTestWifi(2), false).devices),
                               "already has an IP address");
        Config::SetDefault("ns3::WifiRemoteStationManager::FragmentationThreshold",
                           UintegerValue(1000));
        CE_EXPECT_CONFIG_ERROR(ccmp.Install(MakeTestWifi(1)), "fragments");
        Config::SetDefault("ns3::WifiMac::BE_MaxAmsduSize", UintegerValue(3000));
        CE_EXPECT_CONFIG_ERROR(ccmp.Install(MakeTestWifi(1, WIFI_STANDARD_80211n)), "A-MSDU");
    }

  private:
    /// Best effort and voice each offer more than the link carries. \return voice's share of that
    static double GetVoiceShare(const TestNetwork& network)
    {
        std::vector<Ptr<PacketSink>> sinks;
        for (const uint8_t tos : {0x00, 0xc0})
        {
            const InetSocketAddress to("10.0.0.2", TestNetwork::PORT + tos);
            PacketSinkHelper sink(TestNetwork::UDP, to);
            sinks.push_back(DynamicCast<PacketSink>(sink.Install(network.nodes.Get(1)).Get(0)));
            const auto socket =
                Socket::CreateSocket(network.nodes.Get(0), TypeId::LookupByName(TestNetwork::UDP));
            socket->Connect(to);
            socket->SetIpTos(tos);
            for (int i = 0; i < 3000; ++i)
            {
                Simulator::Schedule(Seconds(2) + MicroSeconds(100 * i),
                                    [socket] { socket->Send(Create<Packet>(1000)); });
            }
        }
        RunFor(Seconds(2.3));
        const auto voice = static_cast<double>(sinks[1]->GetTotalRx());
        return voice / (voice + static_cast<double>(sinks[0]->GetTotalRx()));
    }

    /// Call \p function for each frame that \p device sends.
    static void WatchFrames(Ptr<WifiSecureDevice> device,
                            const std::function<void(const WifiMpdu&)>& function)
    {
        Watch<WifiConstPsduMap, WifiTxVector, double>(
            device->GetWifiDevice()->GetPhy(),
            "PhyTxPsduBegin",
            [function](const WifiConstPsduMap& psdus, const WifiTxVector&, double) {
                for (const auto& mpdu : *psdus.begin()->second)
                {
                    function(*mpdu);
                }
            });
    }
};

class SecureDeviceTestSuite : public TestSuite
{
  public:
    SecureDeviceTestSuite()
        : TestSuite("crypto-energy-wifi-secure-device", Type::UNIT)
    {
        using T = SecureDeviceTest;
        AddTestCase(new T("every mode and standard, ad hoc and BSS", &T::EveryMode));
        AddTestCase(new T("ns-3's global routing", &T::GlobalRouting));
        AddTestCase(new T("the access point pays for what it relays", &T::RelayPays));
        AddTestCase(new T("replayed, altered and unprotected frames", &T::Forgeries));
        AddTestCase(new T("overload", &T::Overload));
        AddTestCase(new T("overload keeps the priorities of QoS", &T::Priorities));
        AddTestCase(new T("a new handshake after reassociation", &T::Reassociation));
        AddTestCase(new T("settings that cannot work", &T::Refusals));
    }
};

SecureDeviceTestSuite g_secureDeviceTestSuite;

} // namespace

} // namespace ns3::cryptoenergy
