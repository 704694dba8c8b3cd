// SPDX-License-Identifier: GPL-2.0-only

#include "../internals/ce-wifi-internals-private.h"
#include "ce-wifi-mac-port-private.h"

#include "ns3/adhoc-wifi-mac.h"
#include "ns3/ap-wifi-mac.h"
#include "ns3/ce-config-error.h"
#include "ns3/ce-packet-transform.h"
#include "ns3/ce-trace.h"
#include "ns3/llc-snap-header.h"
#include "ns3/qos-txop.h"
#include "ns3/socket.h"
#include "ns3/sta-wifi-mac.h"
#include "ns3/wifi-mac-queue.h"

#include <numeric>

namespace ns3::cryptoenergy
{

namespace
{

// In the second byte of the Frame Control field: IEEE 802.11-2020, 9.2.4.1.
constexpr uint8_t MORE_DATA = 0x20;
constexpr uint8_t PROTECTED = 0x40;

/// Add \p flags to \p header, through its serialized form. \return all of its flags
uint8_t
EditFlags(WifiMacHeader& header, uint8_t flags)
{
    Buffer buffer;
    buffer.AddAtStart(header.GetSerializedSize());
    header.Serialize(buffer.Begin());
    const uint8_t all = buffer.PeekData()[1] | flags;
    if (flags != 0)
    {
        Buffer::Iterator second = buffer.Begin();
        second.Next();
        second.WriteU8(all);
        header.Deserialize(buffer.Begin());
    }
    return all;
}

/// \return a trace sink that calls \p function
template <typename... Args, typename Function>
Callback<void, Args...>
Sink(const Function& function)
{
    return Callback<void, Args...>(function);
}

} // namespace

WifiRole
WifiMacPort::GetRole(const WifiNetDevice& device)
{
    if (DynamicCast<AdhocWifiMac>(device.GetMac()))
    {
        return WifiRole::Adhoc;
    }
    if (DynamicCast<StaWifiMac>(device.GetMac()))
    {
        return WifiRole::Station;
    }
    if (DynamicCast<ApWifiMac>(device.GetMac()))
    {
        return WifiRole::AccessPoint;
    }
    throw ConfigError("Wi-Fi security needs an ad hoc, station or access point MAC");
}

WifiMacPort::WifiMacPort(Ptr<WifiNetDevice> device, Events events)
    : m_device(device),
      m_mac(device->GetMac()),
      m_role(GetRole(*device)),
      m_events(std::move(events))
{
    // The ForwardUpCallback lacks the header fields that CCMP covers, and by then an access point
    // has relayed the ciphertext as it is.
    InterceptFrames(*m_mac, MakeCallback(&WifiMacPort::Receive, this));
    m_mac->SetForwardUpCallback(Sink<Ptr<const Packet>, Mac48Address, Mac48Address>(
        [](Ptr<const Packet>, Mac48Address, Mac48Address) {}));

    for (AcIndex category : m_mac->GetQosSupported() ? std::vector{AC_BE, AC_BK, AC_VI, AC_VO}
                                                     : std::vector{AC_BE_NQOS})
    {
        const auto queue = m_mac->GetTxopQueue(category);
        ConnectTrace(*queue, "Enqueue", MakeCallback(&WifiMacPort::Mark, this));
        ConnectTrace(*queue,
                     "PacketsInQueue",
                     Sink<uint32_t, uint32_t>([this, category](uint32_t before, uint32_t after) {
                         m_queued.at(category == AC_BE_NQOS ? AC_BE : category) += after - before;
                         m_events.queueChanged();
                     }));
    }
    ConnectTrace(*m_mac, "AckedMpdu", Sink<Ptr<const WifiMpdu>>([this](Ptr<const WifiMpdu> mpdu) {
        m_events.concluded(*mpdu, true);
    }));
    ConnectTrace(*m_mac,
                 "DroppedMpdu",
                 Sink<WifiMacDropReason, Ptr<const WifiMpdu>>(
                     [this](WifiMacDropReason, Ptr<const WifiMpdu> mpdu) {
                         m_events.concluded(*mpdu, false);
                     }));
    ConnectTrace(*m_mac, "MacTxDrop", Sink<Ptr<const Packet>>(m_events.refused));
    for (bool associated : {true, false})
    {
        const auto report = [this, associated](Mac48Address peer) {
            m_events.association(peer, associated);
        };
        if (m_role == WifiRole::Station)
        {
            ConnectTrace(*m_mac, associated ? "Assoc" : "DeAssoc", Sink<Mac48Address>(report));
        }
        else if (m_role == WifiRole::AccessPoint)
        {
            ConnectTrace(*m_mac,
                         associated ? "AssociatedSta" : "DeAssociatedSta",
                         Sink<uint16_t, Mac48Address>(
                             [report](uint16_t, Mac48Address peer) { report(peer); }));
        }
    }
}

Ptr<WifiNetDevice>
WifiMacPort::GetDevice() const
{
    return m_device;
}

bool
WifiMacPort::IsAssociated(Mac48Address peer) const
{
    return m_mac->CanForwardPacketsTo(peer) &&
           (m_role != WifiRole::Station || peer == m_mac->GetBssid(0));
}

WifiFrameInfo
WifiMacPort::Describe(const Packet& msdu, Mac48Address source, Mac48Address destination) const
{
    WifiFrameInfo info;
    info.toDs = m_role == WifiRole::Station;
    info.fromDs = m_role == WifiRole::AccessPoint;
    info.receiver = info.toDs ? m_mac->GetBssid(0) : destination;
    info.transmitter = m_mac->GetAddress();
    info.address3 = info.toDs ? destination : (info.fromDs ? source : m_mac->GetBssid(0));
    info.tid = GetTid(msdu);
    return info;
}

std::optional<uint8_t>
WifiMacPort::GetTid(const Packet& msdu) const
{
    if (!m_mac->GetQosSupported())
    {
        return std::nullopt;
    }
    SocketPriorityTag tag;
    return msdu.PeekPacketTag(tag) && tag.GetPriority() < 8 ? tag.GetPriority() : 0;
}

void
WifiMacPort::SendData(const WifiFrame& frame)
{
    m_flags = (frame.isProtected ? PROTECTED : 0) | (frame.moreData ? MORE_DATA : 0);
    if (m_role == WifiRole::AccessPoint)
    {
        m_mac->Enqueue(frame.body, frame.info.GetDestination(), frame.info.GetSource());
    }
    else
    {
        m_mac->Enqueue(frame.body, frame.info.GetDestination());
    }
    m_flags = 0;
}

void
WifiMacPort::SendAuthentication(Mac48Address peer, ByteView body, bool isProtected)
{
    WifiMacHeader header(WIFI_MAC_MGT_AUTHENTICATION);
    header.SetDsNotTo();
    header.SetDsNotFrom();
    EditFlags(header, isProtected ? PROTECTED : 0);
    Queue(header, peer, ToPacket(body));
}

void
WifiMacPort::SendNull(Mac48Address peer)
{
    WifiMacHeader header(WIFI_MAC_DATA_NULL);
    m_role == WifiRole::Station ? header.SetDsTo() : header.SetDsNotTo();
    m_role == WifiRole::AccessPoint ? header.SetDsFrom() : header.SetDsNotFrom();
    // A stock ad hoc device in range reads an LLC header even from this, or fails an assert.
    Queue(header, peer, Create<Packet>(peer.IsGroup() ? LLC_SNAP_HEADER_LENGTH : 0));
}

uint32_t
WifiMacPort::GetQueued() const
{
    return std::accumulate(m_queued.begin(), m_queued.end(), uint32_t{0});
}

uint32_t
WifiMacPort::GetQueued(AcIndex category) const
{
    return m_queued.at(category);
}

void
WifiMacPort::Queue(WifiMacHeader header, Mac48Address peer, Ptr<Packet> body)
{
    header.SetAddr1(peer);
    header.SetAddr2(m_mac->GetAddress());
    header.SetAddr3(m_role == WifiRole::Station ? peer : m_mac->GetAddress());
    const Ptr<Txop> txop =
        m_mac->GetQosSupported() ? Ptr<Txop>(m_mac->GetQosTxop(AC_BE)) : m_mac->GetTxop();
    txop->Queue(Create<WifiMpdu>(body, header));
}

void
WifiMacPort::Mark(Ptr<const WifiMpdu> mpdu)
{
    if (m_flags != 0 && mpdu->GetHeader().IsData())
    {
        EditFlags(ConstCast<WifiMpdu>(mpdu)->GetHeader(), m_flags);
    }
}

void
WifiMacPort::Receive(Ptr<const WifiMpdu> mpdu, uint8_t linkId)
{
    m_events.heard(*mpdu);
    WifiMacHeader header = mpdu->GetHeader();
    if ((header.IsAssocReq() || header.IsReassocReq()) && m_role == WifiRole::AccessPoint &&
        header.GetAddr1() == m_mac->GetAddress() && IsAssociated(header.GetAddr2()))
    {
        // The MAC says nothing of a station that comes back before it was missed.
        m_events.association(header.GetAddr2(), true);
    }
    if (!header.IsAuthentication() && (!header.IsData() || m_role == WifiRole::Adhoc))
    {
        // An ad hoc MAC learns of its neighbours from their data, which it then passes to nobody.
        ReceiveAsUsual(*m_mac, mpdu, linkId);
    }
    if (!header.IsAuthentication() && !header.HasData())
    {
        return;
    }

    WifiFrame frame{{header.GetAddr1(),
                     header.GetAddr2(),
                     header.GetAddr3(),
                     header.IsToDs(),
                     header.IsFromDs(),
                     {}},
                    mpdu->GetPacket()->Copy(),
                    (EditFlags(header, 0) & PROTECTED) != 0};
    if (header.IsQosData())
    {
        frame.info.tid = header.GetQosTid();
    }
    if (header.IsAuthentication() && frame.info.receiver == m_mac->GetAddress())
    {
        m_events.authentication(frame);
    }
    else if (header.IsData() && IsForUs(frame.info))
    {
        m_events.data(frame);
    }
}

bool
WifiMacPort::IsForUs(const WifiFrameInfo& info) const
{
    const Mac48Address self = m_mac->GetAddress();
    const bool addressed = info.receiver == self || (info.receiver.IsGroup() && !info.toDs);
    // A station hears its own group frames again from the access point.
    return addressed && info.GetSource() != self &&
           info.toDs == (m_role == WifiRole::AccessPoint) &&
           info.fromDs == (m_role == WifiRole::Station) && IsAssociated(info.transmitter);
}

} // namespace ns3::cryptoenergy
