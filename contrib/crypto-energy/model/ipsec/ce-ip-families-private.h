// SPDX-License-Identifier: GPL-2.0-only

#ifndef CE_IP_FAMILIES_PRIVATE_H
#define CE_IP_FAMILIES_PRIVATE_H

#include "ns3/ce-bytes.h"
#include "ns3/ipv4-interface.h"
#include "ns3/ipv4-l3-protocol.h"
#include "ns3/ipv4-list-routing.h"
#include "ns3/ipv4-route.h"
#include "ns3/ipv6-extension-demux.h"
#include "ns3/ipv6-extension.h"
#include "ns3/ipv6-interface.h"
#include "ns3/ipv6-l3-protocol.h"
#include "ns3/ipv6-list-routing.h"
#include "ns3/ipv6-route.h"
#include "ns3/socket.h"

namespace ns3::cryptoenergy
{

/// What differs between ns-3's IPv4 and IPv6, for code that serves both.
struct Ipv4Family
{
    static constexpr size_t ADDRESS_SIZE = 4;
    using Protocol = Ipv4L3Protocol;
    using IpHeader = Ipv4Header;
    using Route = Ipv4Route;
    using RoutingProtocol = Ipv4RoutingProtocol;
    using ListRouting = Ipv4ListRouting;

    /// List routing that leaves its members tied to IP as they were.
    struct Routing : ListRouting
    {
        void SetIpv4(Ptr<Ipv4>) override
        {
        }
    };

    /// \return whether \p header is for one host that may be beyond this node
    static bool IsUnicast(const Protocol& ip, const IpHeader& header)
    {
        const Ipv4Address destination = header.GetDestination();
        return !destination.IsMulticast() && !destination.IsBroadcast() &&
               !IsSubnetBroadcast(ip, destination);
    }

    static bool IsSubnetBroadcast(const Protocol& ip, Ipv4Address address)
    {
        // A subnet with a broadcast address has at least two host bits, which are all set in it.
        if ((address.Get() & 3) != 3)
        {
            return false;
        }
        for (uint32_t i = 0; i < ip.GetNInterfaces(); ++i)
        {
            for (uint32_t j = 0; j < ip.GetNAddresses(i); ++j)
            {
                const Ipv4InterfaceAddress own = ip.GetAddress(i, j);
                if (address == own.GetBroadcast() && own.GetMask().GetPrefixLength() < 31)
                {
                    return true;
                }
            }
        }
        return false;
    }

    /// Give \p device an interface that takes no part in routing.
    static void AddHiddenInterface(Protocol& ip, Ptr<NetDevice> device)
    {
        // AODV, OLSR, DSDV and UDP read the first address of every interface, and skip this one.
        const Ptr<Ipv4Interface> interface = ip.GetInterface(ip.AddInterface(device));
        interface->AddAddress({Ipv4Address::GetLoopback(), Ipv4Mask::GetOnes()});
        interface->SetForwarding(false); // for global routing
        interface->SetUp();
    }

    /// \return whether a unicast packet from \p interface is for this node
    static bool IsLocal(const Protocol& ip, const IpHeader& header, uint32_t interface)
    {
        return ip.IsDestinationAddress(header.GetDestination(), interface);
    }

    /// \return \p header as it would be on the unfragmented packet of this \p protocol and \p size
    static IpHeader Reassembled(IpHeader header, uint8_t, uint32_t)
    {
        header.SetLastFragment();
        return header;
    }

    static void Send(Protocol& ip, Ptr<Packet> payload, const IpHeader& header, Ptr<Route> route)
    {
        ip.SendWithHeader(payload, header, route); // AH covers the Identification field
    }

    /// Let the protocol \p number reach an IpL4Protocol.
    static void Free(Node&, uint8_t)
    {
    }
};

/// \copydoc Ipv4Family
struct Ipv6Family
{
    static constexpr size_t ADDRESS_SIZE = 16;
    using Protocol = Ipv6L3Protocol;
    using IpHeader = Ipv6Header;
    using Route = Ipv6Route;
    using RoutingProtocol = Ipv6RoutingProtocol;
    using ListRouting = Ipv6ListRouting;

    /// \copydoc Ipv4Family::Routing
    struct Routing : ListRouting
    {
        void SetIpv6(Ptr<Ipv6>) override
        {
        }
    };

    static bool IsUnicast(const Protocol&, const IpHeader& header)
    {
        return !header.GetDestination().IsMulticast() && !header.GetDestination().IsLinkLocal();
    }

    static void AddHiddenInterface(Protocol& ip, Ptr<NetDevice> device)
    {
        ip.SetUp(ip.AddInterface(device));
    }

    static bool IsLocal(const Protocol& ip, const IpHeader& header, uint32_t)
    {
        return ip.GetInterfaceForAddress(header.GetDestination()) >= 0;
    }

    static IpHeader Reassembled(IpHeader header, uint8_t protocol, uint32_t size)
    {
        header.SetNextHeader(protocol);
        header.SetPayloadLength(size);
        return header;
    }

    static void Send(Protocol& ip, Ptr<Packet> payload, const IpHeader& header, Ptr<Route> route)
    {
        SocketIpv6HopLimitTag hopLimit;
        hopLimit.SetHopLimit(header.GetHopLimit());
        payload->ReplacePacketTag(hopLimit);
        SocketIpv6TclassTag trafficClass;
        trafficClass.SetTclass(header.GetTrafficClass());
        payload->ReplacePacketTag(trafficClass);
        ip.Send(payload,
                header.GetSource(),
                header.GetDestination(),
                header.GetNextHeader(),
                route);
    }

    static void Free(Node& node, uint8_t number)
    {
        // ns-3 has empty extension headers under the numbers of ESP and AH.
        const auto extensions = node.GetObject<Ipv6ExtensionDemux>();
        if (const auto stub = extensions->GetExtension(number))
        {
            extensions->Remove(stub);
            stub->Dispose();
        }
    }
};

} // namespace ns3::cryptoenergy

#endif // CE_IP_FAMILIES_PRIVATE_H
