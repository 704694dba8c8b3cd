// SPDX-License-Identifier: GPL-2.0-only

#ifndef CE_WRAPPER_NET_DEVICE_H
#define CE_WRAPPER_NET_DEVICE_H

#include "ns3/net-device.h"

namespace ns3::cryptoenergy
{

/**
 * \ingroup crypto-energy-pipeline
 * A device that passes for another on the same node. A subclass supplies the data path.
 *
 * ns-3's global routing looks for a neighbour's IP interface on the devices that a channel lists,
 * and those are the inner ones. It calls IsBridge before it walks a channel. From that call on,
 * GetChannel gives a stand-in that lists the wrappers instead; GetObject leads from it to the real
 * channel. Until then GetChannel gives the real one, which programs may cast.
 */
class WrapperNetDevice : public NetDevice
{
  public:
    static TypeId GetTypeId();

    explicit WrapperNetDevice(Ptr<NetDevice> inner);

    void SetIfIndex(uint32_t index) override;
    uint32_t GetIfIndex() const override;
    Ptr<Channel> GetChannel() const override;
    void SetAddress(Address address) override;
    Address GetAddress() const override;
    bool SetMtu(uint16_t mtu) override;
    uint16_t GetMtu() const override;
    bool IsLinkUp() const override;
    void AddLinkChangeCallback(Callback<void> callback) override;
    bool IsBroadcast() const override;
    Address GetBroadcast() const override;
    bool IsMulticast() const override;
    Address GetMulticast(Ipv4Address group) const override;
    Address GetMulticast(Ipv6Address group) const override;
    bool IsBridge() const override;
    bool IsPointToPoint() const override;
    bool Send(Ptr<Packet> packet, const Address& destination, uint16_t protocol) override;
    Ptr<Node> GetNode() const override;
    void SetNode(Ptr<Node> node) override;
    bool NeedsArp() const override;
    void SetReceiveCallback(ReceiveCallback callback) override;
    void SetPromiscReceiveCallback(PromiscReceiveCallback callback) override;
    bool SupportsSendFrom() const override;

  protected:
    void DoDispose() override;

    Ptr<NetDevice> GetInner() const;

    /// Hand a received packet to the node.
    void ForwardUp(Ptr<const Packet> packet,
                   uint16_t protocol,
                   const Address& from,
                   const Address& to,
                   PacketType type);

  private:
    class ChannelView;

    Ptr<NetDevice> m_inner;
    mutable bool m_isSurveyed{false}; ///< IsBridge has been called
    uint32_t m_index{0};
    ReceiveCallback m_receive;
    PromiscReceiveCallback m_promiscuousReceive;
};

} // namespace ns3::cryptoenergy

#endif // CE_WRAPPER_NET_DEVICE_H
