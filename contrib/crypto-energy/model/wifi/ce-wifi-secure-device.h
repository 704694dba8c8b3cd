// SPDX-License-Identifier: GPL-2.0-only

#ifndef CE_WIFI_SECURE_DEVICE_H
#define CE_WIFI_SECURE_DEVICE_H

#include "ce-wifi-key-manager.h"

#include "ns3/ce-cpu-stage.h"
#include "ns3/ce-drop-counter.h"
#include "ns3/ce-wrapper-net-device.h"

#include <deque>
#include <set>

namespace ns3
{
class NetDeviceQueueInterface;
class WifiNetDevice;
} // namespace ns3

namespace ns3::cryptoenergy
{

class WifiMacPort;
class WifiPowerSave;

/**
 * \ingroup crypto-energy-wifi
 * Stands between IP and a stock WifiNetDevice, and adds WEP, WPA or WPA2 and power save to it.
 *
 * Each MSDU is protected whole, on the node's Cpu or in its card. An access point decrypts what it
 * relays and encrypts it again. Data waits until the peer is authorized. Give addresses to this
 * device, not to the one inside it.
 */
class WifiSecureDevice : public WrapperNetDevice
{
  public:
    /// Signature of the Authorized trace.
    using AuthorizedCallback = void (*)(Mac48Address peer);
    /// Signature of the Failed trace.
    using FailedCallback = void (*)(Mac48Address peer, const std::string& reason);

    static TypeId GetTypeId();

    /**
     * Take over \p device, and join its node.
     *
     * \throws ConfigError if \p device has settings that \p config cannot work with
     */
    static Ptr<WifiSecureDevice> Install(Ptr<WifiNetDevice> device,
                                         const WifiSecurityConfig& config);

    WifiSecureDevice(Ptr<WifiNetDevice> device, WifiSecurityConfig config);
    ~WifiSecureDevice() override;

    Ptr<WifiNetDevice> GetWifiDevice() const;
    const WifiSecurityConfig& GetConfig() const;
    WifiRole GetRole() const;
    Ptr<WifiKeyManager> GetKeyManager() const;

    /// Ad hoc: shake hands with \p peer at the start, and send no group frame until that has ended.
    void AddPeer(Mac48Address peer);

    /// \return whether data may pass to and from \p peer
    bool IsAuthorized(Mac48Address peer) const;

    const DropCounter& GetDrops() const;

    /// \return the frames that wait for a key, for the CPU or in the MAC
    uint32_t GetBacklog() const;

    /// \return how many streams were used
    int64_t AssignStreams(int64_t stream);

    bool SendFrom(Ptr<Packet> packet,
                  const Address& source,
                  const Address& destination,
                  uint16_t protocol) override;

  protected:
    void DoInitialize() override;
    void DoDispose() override;

  private:
    class Cipher;

    /// An MSDU with its end points.
    struct Msdu
    {
        Ptr<Packet> packet;
        Mac48Address source;
        Mac48Address destination;
    };

    /// An ad hoc neighbour's group frame that has come ahead of its key.
    struct KeptFrame
    {
        WifiFrame frame;
        Time arrival;
    };

    /// \throws ConfigError if IP, or later anything, uses the stock device rather than this one
    void GuardWifiDevice();
    void AddQueueInterface();
    /// \return whether a frame of the user priority \p tid, or without QoS, would be one too many
    bool IsFull(std::optional<uint8_t> tid) const;
    void UpdateFlowControl();
    /// \return false where every peer is authorized from the start: ad hoc, without WPA
    bool NeedsHandshake() const;

    void SendEapol(Mac48Address peer, ByteView eapol, bool protect);
    /// Protect and send \p msdu, hold it until that is possible, or drop it.
    void Submit(const Msdu& msdu);
    /// Send \p msdu, without asking whether its receiver is authorized.
    void Transmit(const Msdu& msdu, bool protect);
    bool MayTransmit(Mac48Address destination) const;
    /// Send the held MSDUs that can go now, and drop those for a peer that has \p failed.
    void ReviewHeld(std::optional<Mac48Address> failed);
    void Receive(const WifiFrame& frame);
    /// \param kept whether \p frame has waited for its key
    void Open(const WifiFrame& frame, bool kept);
    void Accept(const WifiFrame& frame);

    void Associated(Mac48Address peer, bool associated);
    void Authorized(Mac48Address peer);
    void Failed(Mac48Address peer, const std::string& reason);

    /// \return whether this is an ad hoc device that makes keys with each of its peers
    bool MakesKeysAdhoc() const;
    /// Approach the peers that were added, and make this device known to its neighbours.
    void StartAdhoc();
    /// Start with \p peer, unless that is under way or done. \see WifiKeyManager::Approach
    void Approach(Mac48Address peer, bool heard);
    /// Approach the sender of a protected \p frame. \return whether it is kept until the key comes
    bool Meet(const WifiFrame& frame);
    /// Open the frames kept of \p peer if it is authorized, or else drop them.
    void ReleaseKept(Mac48Address peer);
    void DropStaleKept();

    WifiSecurityConfig m_config;
    WifiRole m_role;
    bool m_powerSaveEnabled{false};
    uint32_t m_listenInterval{1};
    uint32_t m_maxPackets{0};
    bool m_meetsNeighbors{true};
    bool m_notifying{false}; ///< the MAC's MacTx trace is being fired from here

    std::unique_ptr<WifiMacPort> m_port;
    std::unique_ptr<WifiPowerSave> m_powerSave;
    Ptr<WifiKeyManager> m_keys;
    std::optional<WifiCipherCost> m_cost;
    Ptr<CpuStage> m_sealing;
    Ptr<CpuStage> m_opening;
    Ptr<NetDeviceQueueInterface> m_queues;
    std::deque<Msdu> m_held;
    std::set<Mac48Address> m_awaited; ///< ad hoc peers that group frames wait for
    std::deque<KeptFrame> m_kept;
    EventId m_announcement;
    DropCounter m_drops;
    TracedCallback<Mac48Address> m_authorizedTrace;
    TracedCallback<Mac48Address, const std::string&> m_failedTrace;
};

} // namespace ns3::cryptoenergy

#endif // CE_WIFI_SECURE_DEVICE_H
