// SPDX-License-Identifier: GPL-2.0-only

#include "ce-test-network.h"

#include "ns3/ce-energy-ledger.h"
#include "ns3/ce-stack-cost.h"
#include "ns3/flow-id-tag.h"
#include "ns3/flow-monitor-helper.h"
#include "ns3/udp-socket-factory.h"

namespace ns3::cryptoenergy
{

namespace
{

/// Adds a byte in 1 ms, and refuses an empty packet.
struct Growing : PacketTransform
{
    Outcome Protect(Ptr<Packet> packet) override
    {
        const WorkList work{{Activity::Encrypt, 100e3}};
        return {packet->GetSize() == 0 ? nullptr : Create<Packet>(packet->GetSize() + 1),
                work,
                DropReason::Malformed};
    }

    Outcome Unprotect(Ptr<Packet> packet) override
    {
        return {packet, {}};
    }

    uint32_t GetOverhead() const override
    {
        return 1;
    }
};

class PipelineTest : public MethodTest<PipelineTest>
{
  public:
    using MethodTest::MethodTest;

    void Replay()
    {
        ReplayWindow window(32);
        std::string verdicts;
        for (uint64_t sequence : {0, 0, 5, 3, 3, 36, 5, 4, 6, 1000, 969, 968, 36})
        {
            const bool fresh = window.IsFresh(sequence);
            verdicts += fresh ? 'y' : 'n';
            if (fresh)
            {
                window.Accept(sequence);
            }
        }
        NS_TEST_EXPECT_MSG_EQ(verdicts, "ynyynynnyyynn", "which were fresh");
    }

    /// Any ASCII trace enables printing, which ns-3 allows only before the first packet.
    void UidWhilePrinting()
    {
        Packet::EnablePrinting();
        const Packet plain(10);
        const Ptr<Packet> sealed = ToPacket(AsBytes("sealed"));
        CopyTags(plain, *sealed);
        NS_TEST_EXPECT_MSG_EQ(sealed->GetUid(), plain.GetUid(), "uid");
        NS_TEST_EXPECT_MSG_EQ(ToHex(ToBytes(*sealed)), ToHex(AsBytes("sealed")), "content");
        NS_TEST_EXPECT_MSG_EQ(sealed->ToString(), "Payload (size=6)", "as it is printed");
    }

    void Stage()
    {
        const auto node = CreateObject<Node>();
        Cpu::Install(node, MakeTestProfile(0));
        const auto stage = CreateObject<CpuStage>(node, Layer::Link, CpuStage::Direction::Protect);
        stage->SetAttribute("MaxPackets", UintegerValue(3));
        std::ostringstream log;
        Watch<Ptr<const Packet>, DropReason>(stage,
                                             "Drop",
                                             [&log](Ptr<const Packet>, DropReason reason) {
                                                 log << ToString(reason) << '@'
                                                     << Simulator::Now().GetMilliSeconds() << ' ';
                                             });
        for (uint32_t size : {10, 0, 30, 40})
        {
            const auto packet = Create<Packet>(size);
            packet->AddPacketTag(FlowIdTag(size + 1));
            packet->AddByteTag(FlowIdTag(size + 2));
            stage->Enqueue(packet, Create<Growing>(), [&log](Ptr<Packet> out) {
                FlowIdTag packetTag(0);
                FlowIdTag byteTag(0);
                out->PeekPacketTag(packetTag);
                out->FindFirstMatchingByteTag(byteTag);
                log << out->GetSize() << '/' << packetTag.GetFlowId() << '/' << byteTag.GetFlowId()
                    << '@' << Simulator::Now().GetMilliSeconds() << ' ';
            });
        }
        NS_TEST_EXPECT_MSG_EQ(NodeBacklog::Of(node)->GetPackets(), 3, "backlog");
        stage->SetPaused(true);
        Simulator::Schedule(MilliSeconds(10), &CpuStage::SetPaused, stage, false);
        RunFor(Seconds(1));
        NS_TEST_EXPECT_MSG_EQ(log.str(),
                              "queue-full@0 11/11/12@1 malformed@11 31/31/32@12 ",
                              "size/tags@ms");
        NS_TEST_EXPECT_MSG_EQ(NodeBacklog::Of(node)->GetPackets(), 0, "backlog");
    }

    void Stack()
    {
        for (bool ipv6 : {false, true})
        {
            Config::SetDefault("ns3::Icmpv6L4Protocol::DAD", BooleanValue(false));
            const auto network = TestNetwork::MakeWire(ipv6);
            auto profile = std::make_shared<DeviceProfile>(*MakeTestProfile(0, 1000));
            profile->stackSend->bands[0].cyclesPerByte = 100;
            profile->stackReceive->bands[0].cyclesPerByte = 200;
            HardwareHelper(profile).Install(network.nodes);
            FlowMonitorHelper flows;
            const auto monitor = flows.InstallAll();

            const auto receiver =
                Socket::CreateSocket(network.nodes.Get(1), UdpSocketFactory::GetTypeId());
            receiver->Bind(network.local);
            const auto sender =
                Socket::CreateSocket(network.nodes.Get(0), UdpSocketFactory::GetTypeId());
            const auto ledger = EnergyLedger::Of(network.nodes.Get(1));
            EnergyAccount before; // IPv6 has solicited routers by then
            Simulator::Schedule(Seconds(5), [&] {
                before = ledger->GetAccount();
                sender->SendTo(Create<Packet>(ipv6 ? 952 : 972), 0, network.remote);
            });
            RunFor(Seconds(5.01));

            // 1000 bytes of IP: 1010 us to send, 1002 us on the wire, 2010 us to receive.
            NS_TEST_ASSERT_MSG_EQ(monitor->GetFlowStats().size(), 1, "flows");
            NS_TEST_EXPECT_MSG_EQ_TOL(monitor->GetFlowStats().begin()->second.delaySum.GetSeconds(),
                                      4022e-6,
                                      2e-9,
                                      "delay");
            const auto row = ledger->GetAccount().Since(before).Get(
                {Component::Cpu, Layer::Network, Activity::Stack});
            NS_TEST_EXPECT_MSG_EQ_TOL(row.energyJ, 2010e-6 * 0.3, 1e-12, "joules to receive");
            Simulator::Destroy();
        }
    }
};

class PipelineTestSuite : public TestSuite
{
  public:
    PipelineTestSuite()
        : TestSuite("crypto-energy-pipeline", Type::UNIT)
    {
        AddTestCase(new PipelineTest("a packet keeps its uid", &PipelineTest::UidWhilePrinting));
        AddTestCase(new PipelineTest("replay window", &PipelineTest::Replay));
        AddTestCase(
            new PipelineTest("a stage is bounded, in order and keeps tags", &PipelineTest::Stage));
        AddTestCase(new PipelineTest("the stack's cost, IPv4 and IPv6", &PipelineTest::Stack));
    }
};

PipelineTestSuite g_pipelineTestSuite;

} // namespace

} // namespace ns3::cryptoenergy
