// SPDX-License-Identifier: GPL-2.0-only

#include "../ce-builtin-links-private.h"
#include "ce-piconet-link-private.h"

#include "ns3/boolean.h"
#include "ns3/ce-bluetooth-advertising-helper.h"
#include "ns3/ce-bluetooth-capture.h"
#include "ns3/ce-config-error.h"
#include "ns3/ce-message-codec.h"
#include "ns3/ce-power-manager.h"

#include <algorithm>

namespace ns3::cryptoenergy
{

namespace
{

/// The senders advertise, and the receiver scans.
class BleAdvertisingLink : public TransferLink
{
  public:
    explicit BleAdvertisingLink(const TransferOptions& options)
        : m_options(options)
    {
    }

    void Build(const NodeContainer& senders, Ptr<Node> receiver, std::function<void()>) override
    {
        BleAdvertisingHelper helper;
        m_loss = SetUpBluetoothRadios(m_options, RelayLine(senders, receiver, 1), helper);
        helper.SetDeviceAttribute("Connectable",
                                  BooleanValue(m_options.Get<BluetoothSettings>().connectable));
        m_devices = helper.Install(receiver, senders);
    }

    int64_t AssignStreams(int64_t stream) override
    {
        const int64_t used = m_loss->AssignStreams(stream);
        return used + BleAdvertisingHelper::AssignStreams(m_devices, stream + used);
    }

    std::optional<Address> GetSinkAddress(uint16_t port) const override
    {
        // It serves the senders too, since each node has just this one device.
        return BleAdvertisingHelper::GetSocketAddress(m_devices.Get(0), port);
    }

    uint32_t GetMtu() const override
    {
        return 80; // the least that an application takes; the transport has its own limit
    }

    std::optional<std::string> WhyNotReady() const override
    {
        return std::nullopt;
    }

    uint64_t GetAirBytes() const override
    {
        return CountBluetoothAirBytes(m_devices);
    }

    std::vector<TransferNode> GetIntermediateNodes() const override
    {
        return {};
    }

    Ptr<Transport> CreateTransport(const TransferOptions&) const override
    {
        return CreateObject<BleAdvertisingTransport>();
    }

    void Capture(Ptr<CaptureFolder> folder) override
    {
        EnableBleAdvertisingCapture(folder, m_devices);
    }

    void NoteConnected(Ptr<Node> sender) const override
    {
        if (m_options.sleep == SleepMode::Deep)
        {
            PowerManager::Of(sender)->SetRestingState(PowerState::LightSleep); // while it is awake
        }
    }

    Time GetLongestPause() const override
    {
        TimeValue interval;
        CreateObject<BleAdvertisingNetDevice>()->GetAttribute("AdvertisingInterval", interval);
        return interval.Get();
    }

    std::vector<DropSource> GetDropSources() const override
    {
        return GetBluetoothDropSources(m_devices);
    }

  private:
    const TransferOptions& m_options;
    Ptr<PropagationLossModel> m_loss;
    NetDeviceContainer m_devices;
};

/// \throws ConfigError if a message is too long, whatever its content
void
CheckAdvertisedSize(const TransferOptions& options)
{
    const auto format = options.Get<MessageFormat>();
    if (format.signature)
    {
        throw ConfigError(DescribeBadOption(
            "sign",
            format.signature->name,
            "a signature does not fit the 31 bytes of ble-advertising; use --link=ble"));
    }
    if (options.compress != "none" || format.recordSize == DeltaFilter::LINE)
    {
        return; // only the run can tell
    }
    const uint64_t size =
        std::min<uint64_t>(format.FitMessageSize(options.messageSize), options.size);
    const auto suite = MessageSuite::FromFixedNames("none", options.cipher, options.mac);
    // The longest is the last whole message of the last sender, as its numbers take most bytes.
    const auto sequence =
        static_cast<uint32_t>(std::min<uint64_t>(options.size / size - 1, UINT32_MAX));
    MessageCodec codec(Bytes(32));
    codec.SetFormat(format);
    const auto measure = [&](size_t plain) {
        return codec.Encode(suite, options.senders - 1, sequence, Bytes(plain)).bytes.size();
    };
    constexpr size_t room = BleAdvertisingNetDevice::MAX_DATA_SIZE;
    size_t fitting = 0;
    while (fitting < size && measure(fitting + 1) <= room)
    {
        ++fitting;
    }
    if (fitting < size)
    {
        throw ConfigError(DescribeBadOption(
            "messageSize",
            options.canonical.at("messageSize"),
            "ble-advertising holds at most 31 bytes of advertising data; the message's header and "
            "its tag or checksum leave room for " +
                std::to_string(fitting) +
                (format.compact ? "" : "; --framing=compact leaves more")));
    }
}

void
CheckBleAdvertisingOptions(const TransferOptions& options)
{
    CheckBluetoothTxPower(options);
    for (const auto& [name, value] :
         {std::pair("session", options.session), std::pair("keyExchange", options.keyExchange)})
    {
        if (value != "none")
        {
            throw ConfigError(DescribeBadOption(name,
                                                value,
                                                "needs answers, but ble-advertising goes one way; "
                                                "use --cipher alone, or --link=ble"));
        }
    }
    CheckAdvertisedSize(options);
}

} // namespace

LinkType
GetBleAdvertisingLinkType()
{
    LinkType type{};
    type.name = "ble-advertising";
    type.description = "each message as one BLE advertisement of up to 31 bytes, without IP";
    type.options = {"distance", "walls", "frameLoss", "txPower", "pcap"};
    type.ownOptions = GetBleAdvertisingOptions();
    type.check = CheckBleAdvertisingOptions;
    type.getTraits = [](const TransferOptions&) { return LinkTraits{std::nullopt}; };
    type.create = [](const TransferOptions& options) -> std::unique_ptr<TransferLink> {
        return std::make_unique<BleAdvertisingLink>(options);
    };
    return type;
}

} // namespace ns3::cryptoenergy
