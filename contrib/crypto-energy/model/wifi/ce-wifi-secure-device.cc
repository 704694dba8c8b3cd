// SPDX-License-Identifier: GPL-2.0-only

#include "ce-wifi-secure-device.h"

#include "../internals/ce-aodv-feedback-private.h"
#include "ce-wifi-mac-port-private.h"
#include "ce-wifi-power-save-private.h"

#include "ns3/boolean.h"
#include "ns3/ce-block-ack-repair.h"
#include "ns3/ce-config-error.h"
#include "ns3/ce-trace.h"
#include "ns3/ipv4.h"
#include "ns3/ipv6.h"
#include "ns3/llc-snap-header.h"
#include "ns3/log.h"
#include "ns3/net-device-queue-interface.h"
#include "ns3/uinteger.h"
#include "ns3/wifi-remote-station-manager.h"

namespace ns3::cryptoenergy
{

NS_LOG_COMPONENT_DEFINE("WifiSecureDevice");
NS_OBJECT_ENSURE_REGISTERED(WifiSecureDevice);

namespace
{

/// \throws ConfigError if \p device is set up in a way that \p config cannot work with
void
CheckWifiSettings(const WifiNetDevice& device, const WifiSecurityConfig& config)
{
    config.Check();
    const std::map<WifiStandard, std::string> highThroughput{{WIFI_STANDARD_80211n, "802.11n"},
                                                             {WIFI_STANDARD_80211ac, "802.11ac"},
                                                             {WIFI_STANDARD_80211ax, "802.11ax"}};
    const auto ht = highThroughput.find(device.GetStandard());
    const bool legacy = device.GetStandard() == WIFI_STANDARD_80211a ||
                        device.GetStandard() == WIFI_STANDARD_80211b ||
                        device.GetStandard() == WIFI_STANDARD_80211g;
    if (!legacy && ht == highThroughput.end())
    {
        throw ConfigError("Wi-Fi security works with 802.11a, b, g, n, ac and ax only");
    }
    if (!legacy && config.mode != WifiSecurityMode::Open && !UsesAes(config.mode))
    {
        throw ConfigError(ht->second +
                          " allows ccmp only, or gcmp128 or gcmp256 in its place; not " +
                          std::string(ToString(config.mode)) + ", which needs 802.11a, b or g");
    }
    if (config.sharedKey && WifiMacPort::GetRole(device) == WifiRole::Adhoc)
    {
        throw ConfigError("shared-key authentication needs an access point");
    }

    // Each MSDU is protected above the MAC, so it has to become exactly one frame.
    for (const std::string category : {"BE", "BK", "VI", "VO"})
    {
        UintegerValue size;
        device.GetMac()->GetAttribute(category + "_MaxAmsduSize", size);
        if (size.Get() != 0)
        {
            throw ConfigError("Wi-Fi security cannot work with A-MSDUs; set " + category +
                              "_MaxAmsduSize to 0");
        }
    }
    constexpr uint32_t headerAndFcs = 30;
    const uint32_t largest =
        headerAndFcs + LLC_SNAP_HEADER_LENGTH + device.GetMtu() + GetOverhead(config.mode);
    if (device.GetRemoteStationManager()->GetFragmentationThreshold() < largest)
    {
        throw ConfigError(
            "Wi-Fi security cannot work with MAC fragments; raise FragmentationThreshold to " +
            std::to_string(largest));
    }
}

} // namespace

TypeId
WifiSecureDevice::GetTypeId()
{
    using Self = WifiSecureDevice;
    static TypeId tid =
        TypeId("ns3::cryptoenergy::WifiSecureDevice")
            .SetParent<WrapperNetDevice>()
            .SetGroupName("CryptoEnergy")
            .AddAttribute("PowerSave",
                          "Let a station doze between beacons. Set it on the access point too, "
                          "which then buffers frames.",
                          BooleanValue(false),
                          MakeBooleanAccessor(&Self::m_powerSaveEnabled),
                          MakeBooleanChecker())
            .AddAttribute("ListenInterval",
                          "A station wakes for every so many beacons, and the access point sends "
                          "group frames after those. Set it alike on both.",
                          UintegerValue(1),
                          MakeUintegerAccessor(&Self::m_listenInterval),
                          MakeUintegerChecker<uint32_t>(1, 255))
            .AddAttribute(
                "MaxPackets",
                "The limit on frames that wait for the CPU or in one queue of the MAC, on those "
                "that "
                "wait for a key or to be opened, and on those buffered for one dozing station.",
                UintegerValue(500),
                MakeUintegerAccessor(&Self::m_maxPackets),
                MakeUintegerChecker<uint32_t>(1))
            .AddAttribute("MeetNeighbors",
                          "Ad hoc, shake hands with each device that is heard. If false, only with "
                          "the peers that were added and with those that exchange unicast frames.",
                          BooleanValue(true),
                          MakeBooleanAccessor(&Self::m_meetsNeighbors),
                          MakeBooleanChecker())
            .AddTraceSource("Drop",
                            "A frame was dropped, here or by the MAC, for this reason.",
                            MakeTraceSourceAccessor(&Self::m_drops),
                            "ns3::cryptoenergy::CpuStage::DropCallback")
            .AddTraceSource("Authorized",
                            "Data may now pass to and from a peer.",
                            MakeTraceSourceAccessor(&Self::m_authorizedTrace),
                            "ns3::cryptoenergy::WifiSecureDevice::AuthorizedCallback")
            .AddTraceSource("Failed",
                            "Authentication or a handshake with a peer has failed.",
                            MakeTraceSourceAccessor(&Self::m_failedTrace),
                            "ns3::cryptoenergy::WifiSecureDevice::FailedCallback");
    return tid;
}

Ptr<WifiSecureDevice>
WifiSecureDevice::Install(Ptr<WifiNetDevice> device, const WifiSecurityConfig& config)
{
    CheckWifiSettings(*device, config);
    const auto secure = CreateObject<WifiSecureDevice>(device, config);
    secure->AddQueueInterface();
    device->GetNode()->AddDevice(secure);
    return secure;
}

WifiSecureDevice::WifiSecureDevice(Ptr<WifiNetDevice> device, WifiSecurityConfig config)
    : WrapperNetDevice(device),
      m_config(std::move(config)),
      m_role(WifiMacPort::GetRole(*device))
{
    WifiKeyManager::Port port;
    port.sendAuthentication = [this](Mac48Address peer, const Bytes& body, bool isProtected) {
        m_port->SendAuthentication(peer, body, isProtected);
    };
    port.sendEapol = [this](Mac48Address peer, const Bytes& eapol, bool protect) {
        SendEapol(peer, eapol, protect);
    };
    port.authorized = [this](Mac48Address peer) { Authorized(peer); };
    port.failed = [this](Mac48Address peer, const std::string& reason) { Failed(peer, reason); };
    const auto mac = device->GetMac();
    m_keys = CreateObject<WifiKeyManager>(m_config,
                                          WifiKeyManager::Identity{device->GetNode(),
                                                                   mac->GetAddress(),
                                                                   GetRole(),
                                                                   mac->GetSsid().PeekString()},
                                          port);
}

WifiSecureDevice::~WifiSecureDevice() = default;

Ptr<WifiNetDevice>
WifiSecureDevice::GetWifiDevice() const
{
    return StaticCast<WifiNetDevice>(GetInner());
}

const WifiSecurityConfig&
WifiSecureDevice::GetConfig() const
{
    return m_config;
}

WifiRole
WifiSecureDevice::GetRole() const
{
    return m_role;
}

Ptr<WifiKeyManager>
WifiSecureDevice::GetKeyManager() const
{
    return m_keys;
}

void
WifiSecureDevice::AddPeer(Mac48Address peer)
{
    m_awaited.insert(peer);
}

bool
WifiSecureDevice::IsAuthorized(Mac48Address peer) const
{
    return !NeedsHandshake() || m_keys->IsAuthorized(peer);
}

const DropCounter&
WifiSecureDevice::GetDrops() const
{
    return m_drops;
}

uint32_t
WifiSecureDevice::GetBacklog() const
{
    return m_port ? m_sealing->GetNPackets() + m_port->GetQueued() : 0;
}

int64_t
WifiSecureDevice::AssignStreams(int64_t stream)
{
    return m_keys->AssignStreams(stream);
}

void
WifiSecureDevice::DoInitialize()
{
    GuardWifiDevice();
    // Only now is the node sure to have its hardware.
    const auto node = GetNode();
    m_cost.emplace(m_config.mode, Cpu::Of(node)->GetCosts());
    m_sealing = CreateObject<CpuStage>(node, Layer::Link, CpuStage::Direction::Protect);
    m_opening = CreateObject<CpuStage>(node, Layer::Link, CpuStage::Direction::Unprotect);
    m_sealing->SetAttribute("MaxPackets", UintegerValue(2 * m_maxPackets)); // with room for EAPOL
    m_opening->SetAttribute("MaxPackets", UintegerValue(m_maxPackets));
    for (const auto& stage : {m_sealing, m_opening})
    {
        ConnectTrace(*stage, "Drop", MakeCallback(&DropCounter::Add, &m_drops));
    }
    ConnectTrace(
        *m_sealing,
        "PacketsInQueue",
        Callback<void, uint32_t, uint32_t>([this](uint32_t, uint32_t) { UpdateFlowControl(); }));

    WifiMacPort::Events events;
    events.data = [this](const WifiFrame& frame) { Receive(frame); };
    events.authentication = [this](const WifiFrame& frame) {
        m_keys->ReceiveAuthentication(frame.info.transmitter,
                                      ToBytes(*frame.body),
                                      frame.isProtected);
    };
    events.heard = [this](const WifiMpdu& mpdu) {
        m_powerSave->Heard(mpdu);
        if (m_meetsNeighbors && mpdu.GetHeader().GetType() == WIFI_MAC_DATA_NULL)
        {
            Approach(mpdu.GetHeader().GetAddr2(), true);
        }
    };
    events.concluded = [this](const WifiMpdu& mpdu, bool acknowledged) {
        if (!acknowledged && mpdu.GetHeader().HasData())
        {
            m_drops.Add(mpdu.GetPacket(), DropReason::Undelivered);
        }
        m_powerSave->Concluded(mpdu, acknowledged);
    };
    events.refused = [this](Ptr<const Packet> packet) {
        m_drops.Add(packet, DropReason::Undelivered);
    };
    events.association = [this](Mac48Address peer, bool associated) {
        Associated(peer, associated);
    };
    events.queueChanged = [this] {
        UpdateFlowControl();
        m_powerSave->QueueChanged();
    };
    m_port = std::make_unique<WifiMacPort>(GetWifiDevice(), events);
    m_powerSave =
        WifiPowerSave::Make(m_powerSaveEnabled, {*m_port, m_drops, m_listenInterval, m_maxPackets});

    RepairBlockAckSetup(GetWifiDevice());
    ReportFailuresToAodv(*GetNode(), *GetWifiDevice()->GetMac());

    m_keys->Initialize();
    StartAdhoc();
    WrapperNetDevice::DoInitialize();
}

void
WifiSecureDevice::DoDispose()
{
    m_announcement.Cancel();
    m_keys->Dispose();
    if (m_port)
    {
        m_sealing->Dispose();
        m_opening->Dispose();
    }
    m_powerSave.reset();
    m_port.reset();
    m_queues = nullptr;
    m_held.clear();
    m_kept.clear();
    WrapperNetDevice::DoDispose();
}

void
WifiSecureDevice::GuardWifiDevice()
{
    const std::string subject =
        "the stock Wi-Fi device of node " + std::to_string(GetNode()->GetId());
    const std::string remedy = "the devices that WifiSecurityHelper::Install returns";
    for (const char* name : {"ns3::Ipv4NixVectorRouting", "ns3::Ipv6NixVectorRouting"})
    {
        if (TypeId tid;
            TypeId::LookupByNameFailSafe(name, &tid) && GetNode()->GetObject<Object>(tid))
        {
            throw ConfigError("nix-vector routing would crash on " + subject +
                              ", which has no IP interface once it is secured; use "
                              "Ipv4GlobalRoutingHelper or static routes");
        }
    }
    const auto hasInterface = [this](const auto& ip) {
        return ip && ip->GetInterfaceForDevice(GetInner()) >= 0;
    };
    if (hasInterface(GetNode()->GetObject<Ipv4>()) || hasInterface(GetNode()->GetObject<Ipv6>()))
    {
        throw ConfigError(subject +
                          " has an IP address, but is secured, so nothing would reach it; assign "
                          "the addresses to " +
                          remedy);
    }
    // A bridge or a packet socket shows only when it sends.
    const auto sending = [this, subject, remedy](Ptr<const Packet>) {
        if (!m_notifying)
        {
            throw ConfigError(subject +
                              " is given a packet, which would bypass its security; use " + remedy);
        }
    };
    ConnectTrace(*GetWifiDevice()->GetMac(), "MacTx", Callback<void, Ptr<const Packet>>(sending));
}

void
WifiSecureDevice::AddQueueInterface()
{
    // Without one, IP would pile packets on the CPU without limit.
    const auto inner = GetInner()->GetObject<NetDeviceQueueInterface>();
    m_queues = CreateObjectWithAttributes<NetDeviceQueueInterface>(
        "NTxQueues",
        UintegerValue(inner ? inner->GetNTxQueues() : 1));
    if (inner)
    {
        m_queues->SetSelectQueueCallback(inner->GetSelectQueueCallback());
    }
    AggregateObject(m_queues);
}

bool
WifiSecureDevice::IsFull(std::optional<uint8_t> tid) const
{
    return m_sealing->GetNPackets() + m_port->GetQueued(QosUtilsMapTidToAc(tid.value_or(0))) >=
           m_maxPackets;
}

void
WifiSecureDevice::UpdateFlowControl()
{
    // Voice, video, best effort and background: the first to wake gets the room before the CPU.
    for (const uint8_t tid : {6, 4, 0, 1})
    {
        if (const AcIndex category = QosUtilsMapTidToAc(tid); category < m_queues->GetNTxQueues())
        {
            const auto queue = m_queues->GetTxQueue(category);
            IsFull(tid) ? queue->Stop() : queue->Wake();
        }
    }
}

bool
WifiSecureDevice::NeedsHandshake() const
{
    return IsWpa(m_config.mode) || m_role != WifiRole::Adhoc;
}

void
WifiSecureDevice::Associated(Mac48Address peer, bool associated)
{
    NS_LOG_INFO(peer << (associated ? " associated" : " left"));
    m_powerSave->SetLinked(peer, false);
    associated ? m_keys->Start(peer) : m_keys->Stop(peer);
}

void
WifiSecureDevice::Authorized(Mac48Address peer)
{
    NS_LOG_INFO(peer << " authorized");
    m_awaited.erase(peer);
    m_powerSave->SetLinked(peer, true);
    ReviewHeld(std::nullopt);
    ReleaseKept(peer);
    m_authorizedTrace(peer);
}

void
WifiSecureDevice::Failed(Mac48Address peer, const std::string& reason)
{
    NS_LOG_INFO(peer << " failed: " << reason);
    m_awaited.erase(peer);
    ReviewHeld(peer);
    ReleaseKept(peer);
    m_failedTrace(peer, reason);
}

} // namespace ns3::cryptoenergy
