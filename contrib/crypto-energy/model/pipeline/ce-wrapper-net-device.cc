// SPDX-License-Identifier: GPL-2.0-only

#include "ce-wrapper-net-device.h"

#include "ns3/channel.h"
#include "ns3/node.h"

namespace ns3::cryptoenergy
{

NS_OBJECT_ENSURE_REGISTERED(WrapperNetDevice);

/// A channel's devices, each as its wrapper if it has one. It is aggregated to that channel.
class WrapperNetDevice::ChannelView : public Channel
{
  public:
    static TypeId GetTypeId()
    {
        static TypeId tid = TypeId("ns3::cryptoenergy::WrapperNetDevice::ChannelView")
                                .SetParent<Channel>()
                                .SetGroupName("CryptoEnergy");
        return tid;
    }

    static Ptr<ChannelView> Of(Ptr<Channel> real)
    {
        if (!real->GetObject<ChannelView>())
        {
            real->AggregateObject(CreateObject<ChannelView>(*real));
        }
        return real->GetObject<ChannelView>();
    }

    explicit ChannelView(const Channel& real)
        : m_real(real)
    {
    }

    std::size_t GetNDevices() const override
    {
        return m_real.GetNDevices();
    }

    Ptr<NetDevice> GetDevice(std::size_t index) const override
    {
        const Ptr<NetDevice> device = m_real.GetDevice(index);
        const Ptr<Node> node = device->GetNode();
        for (uint32_t i = 0; i < node->GetNDevices(); ++i)
        {
            if (const auto wrapper = DynamicCast<WrapperNetDevice>(node->GetDevice(i));
                wrapper && wrapper->m_inner == device)
            {
                return wrapper;
            }
        }
        return device;
    }

  private:
    const Channel& m_real;
};

TypeId
WrapperNetDevice::GetTypeId()
{
    static TypeId tid = TypeId("ns3::cryptoenergy::WrapperNetDevice")
                            .SetParent<NetDevice>()
                            .SetGroupName("CryptoEnergy");
    return tid;
}

WrapperNetDevice::WrapperNetDevice(Ptr<NetDevice> inner)
    : m_inner(inner)
{
}

void
WrapperNetDevice::SetIfIndex(uint32_t index)
{
    m_index = index;
}

uint32_t
WrapperNetDevice::GetIfIndex() const
{
    return m_index;
}

Ptr<Channel>
WrapperNetDevice::GetChannel() const
{
    const Ptr<Channel> real = m_inner->GetChannel();
    return real && m_isSurveyed ? Ptr<Channel>(ChannelView::Of(real)) : real;
}

void
WrapperNetDevice::SetAddress(Address address)
{
    m_inner->SetAddress(address);
}

Address
WrapperNetDevice::GetAddress() const
{
    return m_inner->GetAddress();
}

bool
WrapperNetDevice::SetMtu(uint16_t mtu)
{
    return m_inner->SetMtu(mtu);
}

uint16_t
WrapperNetDevice::GetMtu() const
{
    return m_inner->GetMtu();
}

bool
WrapperNetDevice::IsLinkUp() const
{
    return m_inner->IsLinkUp();
}

void
WrapperNetDevice::AddLinkChangeCallback(Callback<void> callback)
{
    m_inner->AddLinkChangeCallback(callback);
}

bool
WrapperNetDevice::IsBroadcast() const
{
    return m_inner->IsBroadcast();
}

Address
WrapperNetDevice::GetBroadcast() const
{
    return m_inner->GetBroadcast();
}

bool
WrapperNetDevice::IsMulticast() const
{
    return m_inner->IsMulticast();
}

Address
WrapperNetDevice::GetMulticast(Ipv4Address group) const
{
    return m_inner->GetMulticast(group);
}

Address
WrapperNetDevice::GetMulticast(Ipv6Address group) const
{
    return m_inner->GetMulticast(group);
}

bool
WrapperNetDevice::IsBridge() const
{
    m_isSurveyed = true;
    return false;
}

bool
WrapperNetDevice::IsPointToPoint() const
{
    return m_inner->IsPointToPoint();
}

bool
WrapperNetDevice::Send(Ptr<Packet> packet, const Address& destination, uint16_t protocol)
{
    return SendFrom(packet, GetAddress(), destination, protocol);
}

Ptr<Node>
WrapperNetDevice::GetNode() const
{
    return m_inner->GetNode();
}

void
WrapperNetDevice::SetNode(Ptr<Node> node)
{
    NS_ABORT_MSG_UNLESS(node == GetNode(), "the two devices must be on one node");
}

bool
WrapperNetDevice::NeedsArp() const
{
    return m_inner->NeedsArp();
}

void
WrapperNetDevice::SetReceiveCallback(ReceiveCallback callback)
{
    m_receive = callback;
}

void
WrapperNetDevice::SetPromiscReceiveCallback(PromiscReceiveCallback callback)
{
    m_promiscuousReceive = callback;
}

bool
WrapperNetDevice::SupportsSendFrom() const
{
    return m_inner->SupportsSendFrom();
}

void
WrapperNetDevice::DoDispose()
{
    m_inner = nullptr;
    m_receive.Nullify();
    m_promiscuousReceive.Nullify();
    NetDevice::DoDispose();
}

Ptr<NetDevice>
WrapperNetDevice::GetInner() const
{
    return m_inner;
}

void
WrapperNetDevice::ForwardUp(Ptr<const Packet> packet,
                            uint16_t protocol,
                            const Address& from,
                            const Address& to,
                            PacketType type)
{
    if (type != PACKET_OTHERHOST)
    {
        m_receive(this, packet, protocol, from);
    }
    if (!m_promiscuousReceive.IsNull())
    {
        m_promiscuousReceive(this, packet, protocol, from, to, type);
    }
}

} // namespace ns3::cryptoenergy
