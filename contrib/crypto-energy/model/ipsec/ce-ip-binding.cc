// SPDX-License-Identifier: GPL-2.0-only

#include "ce-ip-binding-private.h"
#include "ce-ip-families-private.h"

#include "ns3/ce-ns3-compat.h"
#include "ns3/ip-l4-protocol.h"
#include "ns3/tcp-l4-protocol.h"
#include "ns3/udp-l4-protocol.h"
#include "ns3/virtual-net-device.h"

namespace ns3::cryptoenergy
{

namespace
{

template <typename IpHeader>
Ptr<Packet>
Assemble(const Packet& payload, const IpHeader& header)
{
    const Ptr<Packet> packet = payload.Copy();
    packet->AddHeader(header);
    return packet;
}

/// Takes an IP protocol: one of IPsec's own, or one whose \p guarded owner gets what is admitted.
class Receiver : public IpL4Protocol
{
  public:
    Receiver(uint8_t number,
             IpBinding::Hooks hooks,
             const bool& injecting,
             Ptr<IpL4Protocol> guarded)
        : m_number(number),
          m_hooks(std::move(hooks)),
          m_injecting(injecting),
          m_guarded(guarded)
    {
    }

    int GetProtocolNumber() const override
    {
        return m_number;
    }

    RxStatus Receive(Ptr<Packet> payload,
                     const Ipv4Header& header,
                     Ptr<Ipv4Interface> from) override
    {
        return Take<Ipv4Family>(payload, header, from);
    }

    RxStatus Receive(Ptr<Packet> payload,
                     const Ipv6Header& header,
                     Ptr<Ipv6Interface> from) override
    {
        return Take<Ipv6Family>(payload, header, from);
    }

    void SetDownTarget(DownTargetCallback) override
    {
    }

    void SetDownTarget6(DownTargetCallback6) override
    {
    }

    DownTargetCallback GetDownTarget() const override
    {
        return {};
    }

    DownTargetCallback6 GetDownTarget6() const override
    {
        return {};
    }

  private:
    template <typename Family, typename Interface>
    RxStatus Take(Ptr<Packet> payload, const typename Family::IpHeader& header, Ptr<Interface> from)
    {
        const auto assemble = [&] {
            return Assemble(*payload, Family::Reassembled(header, m_number, payload->GetSize()));
        };
        if (!m_guarded)
        {
            m_hooks.inbound(assemble(), from->GetDevice());
        }
        else if (m_injecting || m_hooks.admit(assemble()))
        {
            return m_guarded->Receive(payload, header, from);
        }
        return RX_OK;
    }

    uint8_t m_number;
    IpBinding::Hooks m_hooks;
    const bool& m_injecting;
    Ptr<IpL4Protocol> m_guarded;
};

template <typename Family>
class Binding : public IpBinding
{
    using IpHeader = typename Family::IpHeader;
    using Route = typename Family::Route;

  public:
    Binding(Ptr<Node> node, Hooks hooks)
        : m_ip(node->GetObject<typename Family::Protocol>()),
          m_hooks(std::move(hooks)),
          m_device(CreateObject<VirtualNetDevice>())
    {
        const auto routing = m_ip->GetRoutingProtocol();
        if (const auto list = DynamicCast<typename Family::ListRouting>(routing))
        {
            list->AddRoutingProtocol(CreateObject<Diversion>(*this, nullptr), INT16_MAX);
        }
        else
        {
            m_ip->SetRoutingProtocol(CreateObject<Diversion>(*this, routing));
        }

        for (uint8_t number : {ESP, AH, IPCOMP})
        {
            Family::Free(*node, number);
            m_ip->Insert(CreateObject<Receiver>(number, m_hooks, m_injecting, nullptr));
        }
        // A protocol for one interface takes precedence over the node's. The first is loopback.
        for (uint8_t number : {TcpL4Protocol::PROT_NUMBER, UdpL4Protocol::PROT_NUMBER})
        {
            for (uint32_t i = 1; i < m_ip->GetNInterfaces(); ++i)
            {
                m_ip->Insert(
                    CreateObject<Receiver>(number, m_hooks, m_injecting, m_ip->GetProtocol(number)),
                    i);
            }
        }

        m_device->SetAddress(Mac48Address("02:00:00:00:00:00"));
        m_device->SetMtu(UINT16_MAX);
        m_device->SetNeedsArp(false);
        m_device->SetSendCallback(MakeCallback(&Binding::Diverted, this));
        node->AddDevice(m_device);
        m_ip->SetUp(m_ip->AddInterface(m_device));
    }

    size_t GetAddressSize() const override
    {
        return Family::ADDRESS_SIZE;
    }

    bool Send(Ptr<Packet> packet) override
    {
        IpHeader header;
        packet->RemoveHeader(header);
        Socket::SocketErrno error{};
        const auto route = FindOrdinaryRoute(packet, header, nullptr, error);
        if (route)
        {
            Family::Send(*m_ip, packet, header, route);
        }
        return route != nullptr;
    }

    void Inject(Ptr<Packet> packet, Ptr<NetDevice> device) override
    {
        m_injecting = true;
        m_ip->Receive(device,
                      packet,
                      Family::Protocol::PROT_NUMBER,
                      device->GetBroadcast(),
                      device->GetAddress(),
                      NetDevice::PACKET_HOST);
        m_injecting = false;
    }

  private:
    /**
     * The routing protocol that leads to the virtual device. It heads the node's list or, on a node
     * without one, is the list around the \p ordinary protocol, where ns-3's helpers still find it.
     */
    class Diversion : public Family::Routing
    {
        using Base = typename Family::RoutingProtocol;

      public:
        Diversion(Binding& binding, Ptr<Base> ordinary)
            : m_binding(binding),
              m_ordinary(ordinary)
        {
            if (ordinary)
            {
                this->AddRoutingProtocol(ordinary, 0);
            }
        }

        Ptr<Route> RouteOutput(Ptr<Packet> payload,
                               const IpHeader& header,
                               Ptr<NetDevice> device,
                               Socket::SocketErrno& error) override
        {
            const auto route = m_binding.DivertOutput(payload, header, device, error);
            return route || !m_ordinary ? route
                                        : m_ordinary->RouteOutput(payload, header, device, error);
        }

        bool RouteInput(Ptr<const Packet> payload,
                        const IpHeader& header,
                        Ptr<const NetDevice> device,
                        RouteInputCallback<typename Base::UnicastForwardCallback> forward,
                        RouteInputCallback<typename Base::MulticastForwardCallback> multicast,
                        RouteInputCallback<typename Base::LocalDeliverCallback> deliver,
                        RouteInputCallback<typename Base::ErrorCallback> fail) override
        {
            return m_binding.DivertInput(payload, header, device, forward) ||
                   (m_ordinary &&
                    m_ordinary
                        ->RouteInput(payload, header, device, forward, multicast, deliver, fail));
        }

        void PrintRoutingTable(Ptr<OutputStreamWrapper> stream, Time::Unit unit) const override
        {
            if (m_ordinary)
            {
                m_ordinary->PrintRoutingTable(stream, unit);
            }
        }

      private:
        Binding& m_binding;
        Ptr<Base> m_ordinary;
    };

    /// \return whether IPsec has taken or dropped a packet that the node would forward
    template <typename Forward>
    bool DivertInput(Ptr<const Packet> payload,
                     const IpHeader& header,
                     Ptr<const NetDevice> device,
                     const Forward& forward)
    {
        const uint32_t from = m_ip->GetInterfaceForDevice(device);
        if (!Family::IsUnicast(header) || Family::IsLocal(*m_ip, header, from) ||
            !m_ip->IsForwarding(from))
        {
            return false;
        }
        const auto packet = Assemble(*payload, header);
        if (!m_injecting && !m_hooks.admit(packet))
        {
            return true;
        }
        if (!m_hooks.claims(*packet))
        {
            return false;
        }
        const auto route = MakeRoute(header.GetSource(), header);
        if constexpr (std::is_same_v<Family, Ipv6Family>)
        {
            forward(device, route, payload, header);
        }
        else
        {
            forward(route, payload, header);
        }
        return true;
    }

    Ptr<Route> FindOrdinaryRoute(Ptr<Packet> payload,
                                 const IpHeader& header,
                                 Ptr<NetDevice> device,
                                 Socket::SocketErrno& error)
    {
        m_asking = true;
        const auto route = m_ip->GetRoutingProtocol()->RouteOutput(payload, header, device, error);
        m_asking = false;
        return route;
    }

    Ptr<Route> DivertOutput(Ptr<Packet> payload,
                            const IpHeader& header,
                            Ptr<NetDevice> device,
                            Socket::SocketErrno& error)
    {
        std::array<uint8_t, Family::ADDRESS_SIZE> destination{};
        header.GetDestination().Serialize(destination.data());
        if (m_asking || !Family::IsUnicast(header) || !m_hooks.concerns(destination) ||
            m_ip->GetInterfaceForAddress(header.GetDestination()) >= 0)
        {
            return nullptr;
        }
        // The ordinary route still chooses the source address.
        const auto ordinary = FindOrdinaryRoute(payload, header, device, error);
        return ordinary ? MakeRoute(ordinary->GetSource(), header) : nullptr;
    }

    template <typename IpAddress>
    Ptr<Route> MakeRoute(const IpAddress& source, const IpHeader& header) const
    {
        const auto route = Create<Route>();
        route->SetSource(source);
        route->SetDestination(header.GetDestination());
        route->SetGateway(IpAddress::GetAny());
        route->SetOutputDevice(m_device);
        return route;
    }

    bool Diverted(Ptr<Packet> packet, const Address&, const Address&, uint16_t)
    {
        IpHeader header;
        packet->PeekHeader(header);
        // IPv6 looks for neighbours and routers on the virtual device too.
        if (Family::IsUnicast(header))
        {
            m_hooks.outbound(*this, packet);
        }
        return true;
    }

    Ptr<typename Family::Protocol> m_ip;
    Hooks m_hooks;
    Ptr<VirtualNetDevice> m_device;
    bool m_injecting{false}; ///< the packet that IP is handling has come from Inject
    bool m_asking{false};    ///< the other routing protocols are being asked
};

} // namespace

std::vector<std::unique_ptr<IpBinding>>
IpBinding::BindAll(Ptr<Node> node, const Hooks& hooks)
{
    std::vector<std::unique_ptr<IpBinding>> bindings;
    if (node->GetObject<Ipv4L3Protocol>())
    {
        bindings.push_back(std::make_unique<Binding<Ipv4Family>>(node, hooks));
    }
    if (node->GetObject<Ipv6L3Protocol>())
    {
        bindings.push_back(std::make_unique<Binding<Ipv6Family>>(node, hooks));
    }
    return bindings;
}

} // namespace ns3::cryptoenergy
