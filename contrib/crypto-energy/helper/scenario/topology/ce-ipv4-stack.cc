// SPDX-License-Identifier: GPL-2.0-only

#include "../options/ce-ns3-settings-private.h"
#include "ce-ipv4-stack-private.h"

#include "ns3/internet-stack-helper.h"
#include "ns3/ipv4-list-routing-helper.h"
#include "ns3/ipv4-static-routing-helper.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

namespace ns3::cryptoenergy
{

void
InstallIpv4Stack(const TransferOptions& options,
                 const NodeContainer& nodes,
                 Time sleep,
                 Time farTrip)
{
    // ns-3 drops a burst that meets an expired entry, and gives up on a neighbour for 100 s.
    SuggestDefault(options, "ns3::ArpCache::AliveTimeout", TimeValue(Time::Max()));
    SuggestDefault(options, "ns3::ArpCache::DeadTimeout", TimeValue(Seconds(1)));
    if (options.session != "none")
    {
        // ns-3 holds three packets for an unknown neighbour, and would drop the rest of a flight.
        SuggestDefault(options, "ns3::ArpCache::PendingQueueSize", UintegerValue(128));
    }
    if (options.sleep == SleepMode::Deep)
    {
        // Each wake-up may be a new connection, and ns-3 keeps a queue for good for each of up to
        // 1,024. A sender has one connection at a time.
        SuggestDefault(options,
                       "ns3::FqCoDelQueueDisc::Flows",
                       UintegerValue(16 * options.senders));
    }
    // ns-3 delays a request by up to 10 whole milliseconds, which real stacks do not. That puts the
    // requests of senders that start apart into one instant, where they collide and cost a second;
    // and a device that wakes would pay for the delay each time. A lone sender keeps the delay,
    // from one variable for all nodes, as the profiles were fitted with those random numbers.
    const bool atOnce = options.senders > 1 || options.sleep == SleepMode::Deep;
    SuggestDefault(options,
                   "ns3::ArpL3Protocol::RequestJitter",
                   StringValue(atOnce ? "ns3::ConstantRandomVariable[Constant=0]"
                                      : "ns3::UniformRandomVariable[Min=0|Max=10]"));
    // A request and its answer may each wait for a sleeper; a SYN also waits for ARP.
    const Time nearTrip = 2 * sleep;
    SuggestDefault(options, "ns3::ArpCache::WaitReplyTimeout", TimeValue(Seconds(1) + nearTrip));
    SuggestDefault(options,
                   "ns3::TcpSocket::ConnTimeout",
                   TimeValue(Seconds(3) + 3 * nearTrip + farTrip));
    // Until it has measured the round trip, TCP takes this for it.
    SuggestDefault(options,
                   "ns3::RttEstimator::InitialEstimation",
                   TimeValue(Seconds(1) + farTrip));

    Ipv4ListRoutingHelper routing; // IPsec adds itself to the list
    routing.Add(Ipv4StaticRoutingHelper(), 0);
    InternetStackHelper stack;
    stack.SetIpv6StackInstall(false);
    stack.SetRoutingHelper(routing);
    stack.Install(nodes);
}

Ipv4Address
GetIpv4Address(Ptr<Node> node)
{
    return node->GetObject<Ipv4>()->GetAddress(IPV4_INTERFACE, 0).GetLocal();
}

} // namespace ns3::cryptoenergy
