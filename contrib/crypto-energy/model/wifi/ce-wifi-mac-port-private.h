// SPDX-License-Identifier: GPL-2.0-only

#ifndef CE_WIFI_MAC_PORT_PRIVATE_H
#define CE_WIFI_MAC_PORT_PRIVATE_H

#include "ce-wifi-frame.h"

#include "ns3/ce-bytes.h"
#include "ns3/ce-node-backlog.h"
#include "ns3/wifi-mac.h"
#include "ns3/wifi-mpdu.h"
#include "ns3/wifi-net-device.h"

#include <array>
#include <functional>

namespace ns3::cryptoenergy
{

/**
 * The one way to and from a stock WifiMac: it sends frames that ns-3 does not make, sets
 * the header bits that have no setter, and takes received frames before the MAC acts on them.
 */
class WifiMacPort
{
  public:
    /// What the MAC reports.
    struct Events
    {
        /// A data frame that is meant for this device, or for it to relay.
        std::function<void(const WifiFrame&)> data;
        /// An Authentication frame for this device.
        std::function<void(const WifiFrame&)> authentication;
        /// Any frame at all, before the other events.
        std::function<void(const WifiMpdu&)> heard;
        /// A frame has been acknowledged, or the MAC has given up on it.
        std::function<void(const WifiMpdu&, bool acknowledged)> concluded;
        /// The MAC has refused an MSDU, as its receiver is not associated.
        std::function<void(Ptr<const Packet>)> refused;
        std::function<void(Mac48Address peer, bool associated)> association;
        std::function<void()> queueChanged;
    };

    /// \return what \p device is. \throws ConfigError if it is none of the three
    static WifiRole GetRole(const WifiNetDevice& device);

    WifiMacPort(Ptr<WifiNetDevice> device, Events events);
    WifiMacPort(const WifiMacPort&) = delete;
    WifiMacPort& operator=(const WifiMacPort&) = delete;

    Ptr<WifiNetDevice> GetDevice() const;

    /// \return whether there can be data frames to and from \p peer
    bool IsAssociated(Mac48Address peer) const;

    /// \return the header that the MAC will give to \p msdu
    WifiFrameInfo Describe(const Packet& msdu, Mac48Address source, Mac48Address destination) const;

    void SendData(const WifiFrame& frame);
    void SendAuthentication(Mac48Address peer, ByteView body, bool isProtected);
    /// Send a data frame without a body.
    void SendNull(Mac48Address peer);

    /// \return the user priority with which \p msdu will be sent; nothing without QoS
    std::optional<uint8_t> GetTid(const Packet& msdu) const;

    /// \return the frames in the MAC's queues
    uint32_t GetQueued() const;

    /// \return those of one access category; without QoS, all are AC_BE
    uint32_t GetQueued(AcIndex category) const;

  private:
    /// Put a frame that is ready for the air into the queue for management frames.
    void Queue(WifiMacHeader header, Mac48Address peer, Ptr<Packet> body);
    void Mark(Ptr<const WifiMpdu> mpdu);
    void Receive(Ptr<const WifiMpdu> mpdu, uint8_t linkId);
    bool IsForUs(const WifiFrameInfo& info) const;

    Ptr<WifiNetDevice> m_device;
    Ptr<WifiMac> m_mac;
    WifiRole m_role;
    Events m_events;
    uint8_t m_flags{0};                         ///< for the frame that is being queued
    std::array<uint32_t, AC_VO + 1> m_queued{}; ///< by access category
};

} // namespace ns3::cryptoenergy

#endif // CE_WIFI_MAC_PORT_PRIVATE_H
