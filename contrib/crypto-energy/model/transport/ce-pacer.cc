// SPDX-License-Identifier: GPL-2.0-only

#include "ce-pacer-private.h"

#include "ns3/arp-cache.h"
#include "ns3/ce-trace.h"
#include "ns3/inet-socket-address.h"
#include "ns3/inet6-socket-address.h"
#include "ns3/ipv4-interface.h"
#include "ns3/ipv4-l3-protocol.h"
#include "ns3/ipv4-route.h"
#include "ns3/ipv4-routing-protocol.h"
#include "ns3/ipv6-interface.h"
#include "ns3/ipv6-l3-protocol.h"
#include "ns3/ipv6-route.h"
#include "ns3/ipv6-routing-protocol.h"
#include "ns3/ndisc-cache.h"
#include "ns3/simulator.h"

namespace ns3::cryptoenergy
{

namespace
{
/// Twice the frames in an 802.11n aggregate.
constexpr uint32_t MAX_LIMIT = 128;
/// Queues that other traffic keeps busy hold a probe back for no longer than this.
constexpr uint32_t MAX_PROBE_GAP_S = 30;
} // namespace

Pacer::Pacer(Ptr<Node> node,
             const Address& remote,
             const std::vector<Ptr<Node>>& others,
             std::function<void()> wake)
    : m_node(node),
      m_remote(remote),
      m_backlogs{NodeBacklog::Of(node)},
      m_wake(std::move(wake))
{
    for (const auto& other : others)
    {
        m_backlogs.push_back(NodeBacklog::Of(other));
    }
    for (const auto& backlog : m_backlogs)
    {
        ConnectTrace(*backlog, "Packets", MakeCallback(&Pacer::BacklogChanged, this));
    }
}

Pacer::~Pacer()
{
    m_event.Cancel();
    for (const auto& backlog : m_backlogs)
    {
        backlog->TraceDisconnectWithoutContext("Packets",
                                               MakeCallback(&Pacer::BacklogChanged, this));
    }
}

bool
Pacer::MaySend()
{
    m_waiting = GetBacklog() >= m_limit;
    if (m_waiting)
    {
        return false;
    }
    return !IsResolving() || Postpone();
}

bool
Pacer::MayRest()
{
    return (!IsResolving() && !IsDiscovering()) || Postpone();
}

bool
Pacer::MayProbe()
{
    if (--m_secondsToProbe != 0 && GetBacklog() != 0)
    {
        return false;
    }
    m_secondsToProbe = MAX_PROBE_GAP_S;
    return true;
}

bool
Pacer::Postpone()
{
    m_event.Cancel();
    m_event = Simulator::Schedule(MilliSeconds(1), &Pacer::Wake, this);
    return false;
}

uint32_t
Pacer::GetLimit() const
{
    return m_limit;
}

uint32_t
Pacer::GetBacklog() const
{
    uint32_t packets = 0;
    for (const auto& backlog : m_backlogs)
    {
        packets += backlog->GetPackets();
    }
    return packets;
}

bool
Pacer::IsResolving() const
{
    if (!InetSocketAddress::IsMatchingType(m_remote))
    {
        return false; // IPv6 goes on using a stale entry
    }
    const auto ip = m_node->GetObject<Ipv4L3Protocol>();
    Ipv4Header header;
    header.SetDestination(InetSocketAddress::ConvertFrom(m_remote).GetIpv4());
    Socket::SocketErrno error{};
    const auto route = ip->GetRoutingProtocol()->RouteOutput(nullptr, header, nullptr, error);
    if (!route)
    {
        return false;
    }
    const auto cache =
        ip->GetInterface(ip->GetInterfaceForDevice(route->GetOutputDevice()))->GetArpCache();
    auto* entry = cache ? cache->Lookup(route->GetGateway().IsAny() ? header.GetDestination()
                                                                    : route->GetGateway())
                        : nullptr;
    return entry && entry->IsWaitReply();
}

bool
Pacer::IsDiscovering() const
{
    if (!Inet6SocketAddress::IsMatchingType(m_remote))
    {
        return false;
    }
    const auto ip = m_node->GetObject<Ipv6L3Protocol>();
    Ipv6Header header;
    header.SetDestination(Inet6SocketAddress::ConvertFrom(m_remote).GetIpv6());
    if (header.GetDestination().IsMulticast() || header.GetDestination().IsLinkLocal())
    {
        return false; // there is no route to ask for
    }
    Socket::SocketErrno error{};
    const auto route = ip->GetRoutingProtocol()->RouteOutput(nullptr, header, nullptr, error);
    if (!route)
    {
        return false;
    }
    const auto cache =
        ip->GetInterface(ip->GetInterfaceForDevice(route->GetOutputDevice()))->GetNdiscCache();
    auto* entry = cache ? cache->Lookup(route->GetGateway().IsAny() ? header.GetDestination()
                                                                    : route->GetGateway())
                        : nullptr;
    return entry && entry->IsIncomplete();
}

void
Pacer::BacklogChanged(uint32_t before, uint32_t after)
{
    // Never send from within the queue that is calling.
    if (m_waiting && after < before && m_event.IsExpired())
    {
        m_event = Simulator::ScheduleNow(&Pacer::Wake, this);
    }
}

void
Pacer::Wake()
{
    if (m_waiting && GetBacklog() == 0)
    {
        m_limit = std::min(2 * m_limit, MAX_LIMIT);
    }
    m_wake();
}

} // namespace ns3::cryptoenergy
