// SPDX-License-Identifier: GPL-2.0-only

#include "ce-ipsec.h"

#include "ce-ip-binding-private.h"
#include "ce-ipsec-ipcomp-auto-private.h"

#include "ns3/ce-config-error.h"
#include "ns3/ce-ip-ingress.h"
#include "ns3/ce-trace.h"
#include "ns3/icmpv6-header.h"
#include "ns3/icmpv6-l4-protocol.h"
#include "ns3/ipv4.h"
#include "ns3/log.h"
#include "ns3/pointer.h"

#include <algorithm>

namespace ns3::cryptoenergy
{

NS_LOG_COMPONENT_DEFINE("Ipsec");
NS_OBJECT_ENSURE_REGISTERED(Ipsec);

namespace
{

using Action = IpsecPolicy::Action;

/// Without it, no protected packet could find its way.
bool
IsNeighborDiscovery(const Packet& packet, const IpFlow& flow)
{
    if (flow.protocol != Icmpv6L4Protocol::PROT_NUMBER)
    {
        return false;
    }
    const Bytes type = flow.PeekPayload(packet, 0, 1);
    return !type.empty() && type[0] >= Icmpv6Header::ICMPV6_ND_ROUTER_SOLICITATION &&
           type[0] <= Icmpv6Header::ICMPV6_ND_REDIRECTION;
}

/// \return whether the fate of a packet for this node, which \p selector matches, is still open
bool
IsCheckedLater(const IpFlow& flow, const IpsecSelector& selector)
{
    // A later fragment shows no ports, and is of no use unless the first one is admitted.
    return flow.protocol == IpBinding::ESP || flow.protocol == IpBinding::AH ||
           flow.protocol == IpBinding::IPCOMP ||
           (flow.laterFragment && (selector.sourcePort || selector.destinationPort));
}

/// \throws ConfigError if \p node has DSR
void
RefuseDsr(const Node& node)
{
    constexpr uint8_t dsr = 48;
    if (const auto ip = node.GetObject<Ipv4>(); ip && ip->GetProtocol(dsr))
    {
        throw ConfigError("IPsec cannot work with DSR, which node " + std::to_string(node.GetId()) +
                          " has: DSR takes packets from TCP and UDP before IP sees them; route "
                          "with AODV, OLSR or DSDV, or protect the links with WifiSecurityHelper");
    }
}

/// \return the IP protocol of the packets that \p suite makes
uint8_t
GetOuterProtocol(const IpsecSuite& suite)
{
    if (suite.ahMac)
    {
        return IpBinding::AH;
    }
    return suite.esp ? IpBinding::ESP : IpBinding::IPCOMP;
}

} // namespace

TypeId
Ipsec::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::cryptoenergy::Ipsec")
            .SetParent<Object>()
            .SetGroupName("CryptoEnergy")
            .AddConstructor<Ipsec>()
            .AddAttribute("IpcompPolicy",
                          "Decides on the packets that this node sends under automatic IPComp. If "
                          "null, a CostPolicy, or a BackOffPolicy if the profile has no battery.",
                          PointerValue(),
                          MakePointerAccessor(&Ipsec::m_ipcompPolicy),
                          MakePointerChecker<EncodingPolicy>())
            .AddTraceSource("IpcompChosen",
                            "The policy has decided on a packet.",
                            MakeTraceSourceAccessor(&Ipsec::m_ipcompChosen),
                            "ns3::cryptoenergy::EncodingChoice::TracedCallback")
            .AddTraceSource("Drop",
                            "A packet was dropped, for this reason.",
                            MakeTraceSourceAccessor(&Ipsec::m_drops),
                            "ns3::cryptoenergy::CpuStage::DropCallback");
    return tid;
}

Ptr<Ipsec>
Ipsec::Of(Ptr<Node> node)
{
    if (!node->GetObject<Ipsec>())
    {
        node->AggregateObject(CreateObject<Ipsec>());
    }
    return node->GetObject<Ipsec>();
}

Ipsec::Ipsec() = default;
Ipsec::~Ipsec() = default;

void
Ipsec::AddOutbound(IpsecPolicy policy)
{
    Add(m_outbound, std::move(policy));
}

void
Ipsec::AddInbound(IpsecPolicy policy)
{
    Add(m_inbound, std::move(policy));
}

uint32_t
Ipsec::GetFreeSpi() const
{
    uint32_t highest = 255; // the last reserved one
    for (const Entry& entry : m_inbound)
    {
        highest = std::max(highest, entry.policy.association.spi);
    }
    return highest + 1;
}

std::vector<IpsecAssociationConfig>
Ipsec::GetOutboundAssociations() const
{
    std::vector<IpsecAssociationConfig> associations;
    for (const Entry& entry : m_outbound)
    {
        if (entry.policy.action == Action::Protect)
        {
            associations.push_back(entry.policy.association);
        }
    }
    return associations;
}

const DropCounter&
Ipsec::GetDrops() const
{
    return m_drops;
}

void
Ipsec::DoInitialize()
{
    // Only now is the node sure to have its hardware and its routing.
    const auto node = GetObject<Node>();
    RefuseDsr(*node);
    m_protecting = CreateObject<CpuStage>(node, Layer::Ipsec, CpuStage::Direction::Protect);
    m_unprotecting = CreateObject<CpuStage>(node, Layer::Ipsec, CpuStage::Direction::Unprotect);
    for (const auto& stage : {m_protecting, m_unprotecting})
    {
        ConnectTrace(*stage, "Drop", MakeCallback(&DropCounter::Add, &m_drops));
    }
    const auto warn = [costs = &Cpu::Of(node)->GetCosts()](Ptr<const Packet>, DropReason reason) {
        if (reason == DropReason::Replay)
        {
            costs->Warn("IPsec dropped packets that came twice, or after 64 later ones; "
                        "if QoS reorders them, protect each flow by its own port");
        }
    };
    ConnectTrace(*m_unprotecting, "Drop", Callback<void, Ptr<const Packet>, DropReason>(warn));
    for (Database* database : {&m_outbound, &m_inbound})
    {
        for (Entry& entry : *database)
        {
            if (entry.policy.action == Action::Protect)
            {
                const IpsecAssociationConfig& config = entry.policy.association;
                entry.association = Create<IpsecAssociation>(
                    config,
                    Cpu::Of(node)->GetCosts(),
                    database == &m_outbound ? MakeChooser(config.suite) : nullptr);
            }
        }
    }

    IpBinding::Hooks hooks;
    hooks.concerns = [this](ByteView destination) { return Concerns(destination); };
    hooks.claims = [this](const Packet& packet) {
        const Entry* entry = Find(m_outbound, IpFlow::Read(packet).value());
        return entry && entry->policy.action != Action::Bypass;
    };
    hooks.outbound = [this](IpBinding& ip, Ptr<Packet> packet) { Send(ip, packet); };
    hooks.inbound = [this](Ptr<Packet> packet, Ptr<NetDevice> device) { Receive(packet, device); };
    IpIngress::Of(node)->SetFilter(
        [this](Ptr<const Packet> packet, Ptr<NetDevice> device) { return Admit(packet, device); });
    m_bindings = IpBinding::BindAll(node, hooks);
    Object::DoInitialize();
}

void
Ipsec::DoDispose()
{
    if (m_protecting)
    {
        m_protecting->Dispose();
        m_unprotecting->Dispose();
    }
    m_bindings.clear();
    m_outbound.clear();
    m_inbound.clear();
    m_ipcompAuto.reset();
    m_ipcompPolicy = nullptr;
    Object::DoDispose();
}

void
Ipsec::Add(Database& database, IpsecPolicy policy) const
{
    if (IsInitialized() || !GetObject<Node>() || GetObject<Node>()->IsInitialized())
    {
        throw ConfigError("IPsec policies must be added before the simulation starts");
    }
    RefuseDsr(*GetObject<Node>());
    database.push_back({std::move(policy), nullptr});
}

std::shared_ptr<EncodingChooser>
Ipsec::MakeChooser(const IpsecSuite& suite)
{
    if (!suite.ipcomp || !suite.ipcompAuto)
    {
        return nullptr;
    }
    if (!m_ipcompAuto)
    {
        m_ipcompAuto =
            std::make_unique<IpcompAuto>(GetObject<Node>(), m_protecting, m_unprotecting);
    }
    return m_ipcompAuto->MakeChooser(suite, m_ipcompPolicy, [this](const EncodingChoice& choice) {
        m_ipcompChosen(choice);
    });
}

const Ipsec::Entry*
Ipsec::Find(const Database& database, const IpFlow& flow)
{
    const auto found = std::find_if(database.begin(), database.end(), [&flow](const Entry& entry) {
        return entry.policy.Matches(flow);
    });
    return found == database.end() ? nullptr : &*found;
}

IpBinding*
Ipsec::FindBinding(ByteView address) const
{
    for (const auto& binding : m_bindings)
    {
        if (binding->GetAddressSize() == address.size())
        {
            return binding.get();
        }
    }
    return nullptr;
}

bool
Ipsec::Concerns(ByteView destination) const
{
    return std::any_of(m_outbound.begin(), m_outbound.end(), [destination](const Entry& entry) {
        return entry.policy.action != Action::Bypass &&
               entry.policy.selector.destination.Contains(destination);
    });
}

void
Ipsec::Send(IpBinding& ip, Ptr<Packet> packet)
{
    const IpFlow flow = IpFlow::Read(*packet).value();
    const Entry* entry = IsNeighborDiscovery(*packet, flow) ? nullptr : Find(m_outbound, flow);
    const auto transmit = [this, &ip](Ptr<Packet> ready) {
        if (m_ipcompAuto)
        {
            m_ipcompAuto->NoteSent(ready->GetSize());
        }
        if (!ip.Send(ready))
        {
            m_drops.Add(ready, DropReason::Undelivered);
        }
    };
    if (!entry || entry->policy.action == Action::Bypass)
    {
        NS_LOG_DEBUG("sends " << packet->GetSize() << " bytes in the clear");
        transmit(packet);
    }
    else if (entry->policy.action == Action::Discard)
    {
        m_drops.Add(packet, DropReason::Policy);
    }
    else
    {
        NS_LOG_DEBUG("protects " << packet->GetSize() << " bytes under SPI "
                                 << entry->policy.association.spi);
        m_protecting->Enqueue(packet, entry->association, transmit);
    }
}

void
Ipsec::Receive(Ptr<Packet> packet, Ptr<NetDevice> device)
{
    const IpFlow flow = IpFlow::Read(*packet).value();
    const Bytes spi = flow.PeekPayload(*packet, flow.protocol == IpBinding::AH ? 4 : 0, 4);
    const auto found = std::find_if(m_inbound.begin(), m_inbound.end(), [&](const Entry& entry) {
        const IpsecAssociationConfig& config = entry.policy.association;
        // IPComp has no SPI.
        return entry.association && config.destination == flow.destination &&
               GetOuterProtocol(config.suite) == flow.protocol &&
               (flow.protocol == IpBinding::IPCOMP ? config.source == flow.source
                                                   : config.spi == ReadBigEndian(spi));
    });
    if (found == m_inbound.end())
    {
        NS_LOG_INFO("no association for protocol " << +flow.protocol << " with SPI 0x"
                                                   << ToHex(spi));
        m_drops.Add(packet, spi.size() < 4 ? DropReason::Malformed : DropReason::NoKey);
        return;
    }
    NS_LOG_DEBUG("opens " << packet->GetSize() << " bytes under SPI "
                          << found->policy.association.spi);
    m_unprotecting->Enqueue(
        packet,
        found->association,
        [this, entry = &*found, device](Ptr<Packet> inner) { Deliver(inner, *entry, device); });
}

void
Ipsec::Deliver(Ptr<Packet> packet, const Entry& through, Ptr<NetDevice> device)
{
    const auto flow = IpFlow::Read(*packet);
    IpBinding* ip = flow ? FindBinding(flow->source) : nullptr;
    if (!ip)
    {
        m_drops.Add(packet, DropReason::Malformed);
        return;
    }
    // An association carries only what its policy is for: RFC 4301, section 5.2.
    const Entry* deciding = Find(m_inbound, *flow);
    if (!through.policy.Matches(*flow) ||
        (deciding->policy.action == Action::Discard && !flow->laterFragment))
    {
        m_drops.Add(packet, DropReason::Policy);
        return;
    }
    ip->Inject(packet, device);
}

bool
Ipsec::Admit(Ptr<const Packet> packet, Ptr<NetDevice> device)
{
    const auto flow = IpFlow::Read(*packet);
    const IpBinding* ip = flow ? FindBinding(flow->source) : nullptr;
    if (!ip)
    {
        m_drops.Add(packet, DropReason::Malformed);
        return false;
    }
    const Entry* entry = Find(m_inbound, *flow);
    if (!entry || entry->policy.action == Action::Bypass || IsNeighborDiscovery(*packet, *flow))
    {
        return true;
    }
    const bool discard = entry->policy.action == Action::Discard;
    const IpBinding::Recipient recipient = ip->GetRecipient(*packet, device);
    if (recipient == IpBinding::Recipient::Group
            ? !discard
            : recipient == IpBinding::Recipient::Node &&
                  IsCheckedLater(*flow, entry->policy.selector))
    {
        return true;
    }
    // Under IPComp alone, a packet that does not shrink comes as it is.
    if (!discard && GetOuterProtocol(entry->policy.association.suite) == IpBinding::IPCOMP)
    {
        return true;
    }
    NS_LOG_INFO("refused a packet in the clear");
    m_drops.Add(packet, discard ? DropReason::Policy : DropReason::Unprotected);
    return false;
}

} // namespace ns3::cryptoenergy
