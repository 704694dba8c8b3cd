// SPDX-License-Identifier: GPL-2.0-only

#include "../../options/ce-ns3-settings-private.h"
#include "../../topology/ce-sixlowpan-network-private.h"
#include "../ce-builtin-links-private.h"
#include "ce-piconet-link-private.h"

#include "ns3/ce-config-error.h"
#include "ns3/inet6-socket-address.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

namespace ns3::cryptoenergy
{

namespace
{

/// Latency shrinks to keep a peripheral's sleep within this, and so within the supervision timeout.
constexpr double MAX_SLEEP_S = 4;
/// 6LoWPAN passes no flow control up, so the device's queue has to hold TCP's whole window.
constexpr uint32_t MAX_PACKETS = 1000;
constexpr const char* LATENCY_ATTRIBUTE = "ns3::cryptoenergy::BleNetDevice::PeripheralLatency";

/// \return the connection events in a row that a peripheral may sleep through
int64_t
GetLatency(const TransferOptions& options)
{
    if (const auto chosen = options.Get<BluetoothSettings>().peripheralLatency)
    {
        return *chosen;
    }
    if (!options.powerSave)
    {
        return 0;
    }
    UintegerValue usual;
    CreateObject<BleNetDevice>()->GetAttribute("PeripheralLatency", usual);
    const auto latency = static_cast<int64_t>(usual.Get());
    if (options.canonical.count(LATENCY_ATTRIBUTE) != 0)
    {
        return latency;
    }
    return std::min(latency, Div(Seconds(MAX_SLEEP_S), options.connectionInterval) - 1);
}

Time
GetPause(const TransferOptions& options)
{
    return options.connectionInterval * (1 + GetLatency(options));
}

BleHelper
MakeBleHelper(const TransferOptions& options)
{
    BleHelper helper;
    helper.SetDeviceAttribute("Phy", StringValue(options.rate));
    helper.SetDeviceAttribute("MaxPduSize", UintegerValue(options.pduSize));
    helper.SetDeviceAttribute("ConnectionInterval", TimeValue(options.connectionInterval));
    helper.SetDeviceAttribute("PeripheralLatency", UintegerValue(GetLatency(options)));
    SuggestSupervisionTimeout(options, helper, GetPause(options));
    helper.SetSecurity(options.linkSecurity);
    return helper;
}

class BleLink : public PiconetLink
{
  public:
    explicit BleLink(const TransferOptions& options)
        : PiconetLink(options, MakeBleHelper(options))
    {
        SuggestDefault(options,
                       "ns3::cryptoenergy::BluetoothNetDevice::MaxPackets",
                       UintegerValue(MAX_PACKETS));
        SuggestDefault(options,
                       "ns3::TcpSocket::ConnTimeout",
                       TimeValue(Seconds(3) + 2 * GetPause(options)));
    }

    std::optional<Address> GetSinkAddress(uint16_t port) const override
    {
        const Ipv6Address sink = SixLowPanNetwork::GetAddress(GetReceiverDevice()->GetNode());
        return Address(Inet6SocketAddress(sink, port));
    }

    uint32_t GetMtu() const override
    {
        return SixLowPanNetwork::MTU;
    }

    void Capture(Ptr<CaptureFolder> folder) override
    {
        PiconetLink::Capture(folder);
        SixLowPanNetwork::RecordContext(*folder);
    }

    Time GetLongestPause() const override
    {
        return GetPause(GetOptions());
    }

  private:
    void BuildNetwork(const RelayLine& line, const NetDeviceContainer& devices) override
    {
        m_network.emplace(GetOptions(), line, devices);
        for (auto device = devices.Begin(); device != devices.End(); ++device)
        {
            // This runs after the callback in which IPv6 empties its neighbour cache.
            (*device)->AddLinkChangeCallback(
                MakeCallback(&SixLowPanNetwork::AddNeighbours, &*m_network));
        }
    }

    int64_t AssignNetworkStreams(int64_t stream) override
    {
        return m_network->AssignStreams(stream);
    }

    std::optional<SixLowPanNetwork> m_network;
};

std::string
ResolveBleRate(const TransferOptions&, const std::string& text)
{
    const bool fastest = NormalizeName(text) == "default";
    return std::string(GetFormat(fastest ? BluetoothPacketType::Le2M : ParseBlePhy(text)).name);
}

} // namespace

LinkType
GetBleLinkType()
{
    LinkType type = GetPiconetLinkType<true>();
    type.name = "ble";
    type.aliases = {"bluetooth-le"};
    type.description = "IPv6 over Bluetooth Low Energy, peripherals to their central";
    type.ownOptions = GetBleOptions();
    type.defaultTransport = "udp";
    type.resolveRate = ResolveBleRate;
    for (const auto phy : {BluetoothPacketType::Le1M, BluetoothPacketType::Le2M})
    {
        type.rates.emplace_back(GetFormat(phy).name);
    }
    type.checkSenders = [](const TransferOptions& options) {
        MakeBleHelper(options).Check(options.senders);
    };
    type.check = [](const TransferOptions& options) {
        GetPiconetLinkType<true>().check(options);
        if (options.Get<BluetoothSettings>().peripheralLatency &&
            options.canonical.count(LATENCY_ATTRIBUTE) != 0)
        {
            throw ConfigError("--peripheralLatency and the attribute PeripheralLatency are both "
                              "set; leave out one of them");
        }
    };
    type.getTraits = [](const TransferOptions& options) {
        return GetPiconetTraits(options, options.connectionInterval, GetPause(options));
    };
    type.create = [](const TransferOptions& options) -> std::unique_ptr<TransferLink> {
        return std::make_unique<BleLink>(options);
    };
    return type;
}

} // namespace ns3::cryptoenergy
