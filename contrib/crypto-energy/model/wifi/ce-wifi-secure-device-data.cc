// SPDX-License-Identifier: GPL-2.0-only

/**
 * \file
 * The path of an MSDU through a WifiSecureDevice, in both directions.
 */

#include "ce-wifi-mac-port-private.h"
#include "ce-wifi-power-save-private.h"
#include "ce-wifi-secure-device.h"

#include "ns3/llc-snap-header.h"
#include "ns3/socket.h"

#include <utility>

namespace ns3::cryptoenergy
{

namespace
{

constexpr uint16_t ETHERTYPE_EAPOL = 0x888e;

/// \return \p packet, made an MSDU
Ptr<Packet>
Encapsulate(Ptr<Packet> packet, uint16_t protocol)
{
    LlcSnapHeader llc;
    llc.SetType(protocol);
    packet->AddHeader(llc);
    return packet;
}

} // namespace

/// Protects or opens one frame, with the key that is installed when its turn comes.
class WifiSecureDevice::Cipher : public PacketTransform
{
  public:
    Cipher(const WifiSecureDevice& device,
           const WifiFrameInfo& info,
           bool active,
           bool kept = false)
        : m_device(device),
          m_info(info),
          m_active(active),
          m_kept(kept)
    {
    }

    Outcome Protect(Ptr<Packet> packet) override
    {
        if (!m_active)
        {
            return {packet, {}};
        }
        const auto key = m_device.m_keys->GetTransmitKey(m_info.receiver);
        if (!key)
        {
            return {nullptr, {}, DropReason::NoKey};
        }
        return {ToPacket(key->Seal(m_info, ToBytes(*packet))),
                m_device.m_cost->Seal(packet->GetSize())};
    }

    Outcome Unprotect(Ptr<Packet> packet) override
    {
        if (!m_active)
        {
            return {packet, {}};
        }
        const auto key =
            m_device.m_keys->GetReceiveKey(m_info.transmitter, m_info.receiver.IsGroup());
        if (!key)
        {
            return {nullptr, {}, DropReason::NoKey};
        }
        const Bytes body = ToBytes(*packet);
        const auto opened = m_kept ? key->OpenKept(m_info, body) : key->Open(m_info, body);
        WorkList work =
            m_device.m_cost->Open(packet->GetSize() - std::min(packet->GetSize(), GetOverhead()));
        if (const auto* reason = std::get_if<DropReason>(&opened))
        {
            return {nullptr, std::move(work), *reason};
        }
        return {ToPacket(std::get<Bytes>(opened)), std::move(work)};
    }

    uint32_t GetOverhead() const override
    {
        return cryptoenergy::GetOverhead(m_device.m_config.mode);
    }

  private:
    const WifiSecureDevice& m_device;
    WifiFrameInfo m_info;
    bool m_active; ///< if not, the frame only keeps its place in the order
    bool m_kept;   ///< the frame has waited for its key
};

bool
WifiSecureDevice::SendFrom(Ptr<Packet> packet,
                           const Address& source,
                           const Address& destination,
                           uint16_t protocol)
{
    m_notifying = true;
    GetWifiDevice()->GetMac()->NotifyTx(Encapsulate(packet, protocol));
    m_notifying = false;
    Submit({packet, Mac48Address::ConvertFrom(source), Mac48Address::ConvertFrom(destination)});
    return true;
}

void
WifiSecureDevice::SendEapol(Mac48Address peer, ByteView eapol, bool protect)
{
    Transmit({Encapsulate(ToPacket(eapol), ETHERTYPE_EAPOL),
              Mac48Address::ConvertFrom(GetAddress()),
              peer},
             protect);
}

void
WifiSecureDevice::Submit(const Msdu& msdu)
{
    if (MayTransmit(msdu.destination))
    {
        if (!IsFull(m_port->GetTid(*msdu.packet)))
        {
            Transmit(msdu, m_config.mode != WifiSecurityMode::Open);
        }
        else
        {
            m_drops.Add(msdu.packet, DropReason::QueueFull);
        }
    }
    else if (m_role == WifiRole::AccessPoint && !m_port->IsAssociated(msdu.destination))
    {
        m_drops.Add(msdu.packet, DropReason::Undelivered);
    }
    else if (m_held.size() >= m_maxPackets)
    {
        m_drops.Add(msdu.packet, DropReason::QueueFull);
    }
    else
    {
        m_held.push_back(msdu);
        NodeBacklog::Of(GetNode())->Report(0, 1);
        Approach(msdu.destination, false);
    }
}

void
WifiSecureDevice::Transmit(const Msdu& msdu, bool protect)
{
    const WifiFrameInfo info = m_port->Describe(*msdu.packet, msdu.source, msdu.destination);
    m_sealing->Enqueue(
        msdu.packet,
        Create<Cipher>(*this, info, protect),
        [this, info, protect](Ptr<Packet> body) { m_powerSave->Send({info, body, protect}); });
}

bool
WifiSecureDevice::MayTransmit(Mac48Address destination) const
{
    if (m_role == WifiRole::Station)
    {
        return IsAuthorized(GetWifiDevice()->GetMac()->GetBssid(0));
    }
    return destination.IsGroup() ? m_awaited.empty() : IsAuthorized(destination);
}

void
WifiSecureDevice::ReviewHeld(std::optional<Mac48Address> failed)
{
    for (const Msdu& msdu : std::exchange(m_held, {}))
    {
        const bool ready = MayTransmit(msdu.destination);
        if (ready)
        {
            Submit(msdu);
        }
        else if (failed && (m_role == WifiRole::Station || failed == msdu.destination))
        {
            m_drops.Add(msdu.packet, DropReason::NoKey);
        }
        else
        {
            m_held.push_back(msdu);
            continue;
        }
        NodeBacklog::Of(GetNode())->Report(1, 0);
    }
}

void
WifiSecureDevice::Receive(const WifiFrame& frame)
{
    if (!Meet(frame))
    {
        Open(frame, false);
    }
}

void
WifiSecureDevice::Open(const WifiFrame& frame, bool kept)
{
    m_opening->Enqueue(
        frame.body,
        Create<Cipher>(*this, frame.info, frame.isProtected, kept),
        [this, frame](Ptr<Packet> msdu) { Accept({frame.info, msdu, frame.isProtected}); });
}

void
WifiSecureDevice::Accept(const WifiFrame& frame)
{
    LlcSnapHeader llc;
    if (frame.body->GetSize() < llc.GetSerializedSize())
    {
        m_drops.Add(frame.body, DropReason::Malformed);
        return;
    }
    const Ptr<Packet> payload = frame.body->Copy();
    payload->RemoveHeader(llc);
    const Mac48Address peer = frame.info.transmitter;
    const Mac48Address destination = frame.info.GetDestination();
    const bool toUs = destination == Mac48Address::ConvertFrom(GetAddress());
    if (llc.GetType() == ETHERTYPE_EAPOL && toUs)
    {
        Approach(peer, true);
        m_keys->ReceiveEapol(peer, ToBytes(*payload));
        return;
    }
    if (!frame.isProtected && m_config.mode != WifiSecurityMode::Open)
    {
        m_drops.Add(frame.body, DropReason::Unprotected);
        return;
    }

    if (m_role == WifiRole::AccessPoint && !toUs && m_port->IsAssociated(destination))
    {
        const Ptr<Packet> relayed = frame.body->Copy();
        SocketPriorityTag priority;
        priority.SetPriority(frame.info.tid.value_or(0));
        relayed->ReplacePacketTag(priority);
        Submit({relayed, frame.info.GetSource(), destination});
    }
    const PacketType type = toUs                        ? PACKET_HOST
                            : destination.IsBroadcast() ? PACKET_BROADCAST
                            : destination.IsGroup()     ? PACKET_MULTICAST
                                                        : PACKET_OTHERHOST;
    if (type != PACKET_OTHERHOST)
    {
        GetWifiDevice()->GetMac()->NotifyRx(frame.body);
    }
    ForwardUp(payload, llc.GetType(), frame.info.GetSource(), destination, type);
}

} // namespace ns3::cryptoenergy
