// SPDX-License-Identifier: GPL-2.0-only

#include "ce-option-values.h"
#include "ce-protocol-options-private.h"

#include "ns3/boolean.h"
#include "ns3/ce-coap-transport.h"
#include "ns3/ce-config-error.h"
#include "ns3/ce-mqtt-packet.h"
#include "ns3/ce-mqtt-transport.h"
#include "ns3/ce-quantity.h"
#include "ns3/ce-session-type.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

#include <algorithm>

namespace ns3::cryptoenergy
{

namespace
{

/// The discard service's, so Wireshark takes the payload for no other protocol.
constexpr uint16_t RAW_PORT = 9;
/// That of OpenSSL's test server.
constexpr uint16_t SECURE_RAW_PORT = 4433;

constexpr size_t MAX_TOPIC_SIZE = 255;

/// The values of these options.
struct ProtocolSettings
{
    std::string name{"raw"};
    std::string topic;
    bool confirmable{true};
    uint64_t blockSize{0};
    uint64_t qos{0};
    Time keepAlive{Seconds(60)};
};

/// \return the setting of --protocol, unless it is one of \p wanted
std::string
UnlessProtocol(const TransferOptions& options, const std::vector<std::string>& wanted)
{
    const std::string name = options.Get<ProtocolSettings>().name;
    return std::count(wanted.begin(), wanted.end(), name) != 0
               ? ""
               : "--protocol=" + name + "; it is for --protocol=" + Join(wanted, " or ");
}

/// \return the transport that the protocol needs; empty if any will do
std::string
GetProtocolNeed(const TransferOptions& options)
{
    const std::string name = options.Get<ProtocolSettings>().name;
    return name == "raw" ? "" : name == "coap" ? "udp" : "tcp";
}

/// \return as GetProtocolNeed, for the session
std::string
GetSessionNeed(const TransferOptions& options)
{
    using Carrier = SessionType::Carrier;
    const Carrier carrier = GetSessionType(options.session).carrier;
    return carrier == Carrier::Any ? "" : carrier == Carrier::Datagram ? "udp" : "tcp";
}

std::string
SetProtocol(TransferOptions& options, const std::string& text)
{
    const std::string name = ParseChoice("protocol", text, {"raw", "coap", "mqtt"});
    options.Edit<ProtocolSettings>().name = name;
    if (const std::string& host = GetSessionType(options.session).protocol;
        !host.empty() && name != host && options.link->Uses("transport"))
    {
        throw ConfigError("--session=" + options.session + " works only with " + host);
    }
    const std::string own = GetProtocolNeed(options);
    if (const std::string other = GetSessionNeed(options);
        !own.empty() && !other.empty() && own != other)
    {
        throw ConfigError("it runs over " + own + ", but --session=" + options.session + " over " +
                          other);
    }
    return name;
}

std::string
SetTransport(TransferOptions& options, const std::string& text)
{
    const std::string word = ParseChoice("transport", text, {"default", "tcp", "udp"});
    const bool byProtocol = !GetProtocolNeed(options).empty();
    const std::string need = byProtocol ? GetProtocolNeed(options) : GetSessionNeed(options);
    const std::string needer = byProtocol ? "--protocol=" + options.Get<ProtocolSettings>().name
                                          : "--session=" + options.session;
    const std::string usual = need.empty() ? options.link->defaultTransport : need;
    std::string transport = word == "default" ? usual : word;
    if (!need.empty() && transport != need)
    {
        throw ConfigError(needer + " runs only over " + need);
    }
    options.udp = transport == "udp";
    if (!options.udp && options.powerSave && options.link->powerSaveNeedsUdp)
    {
        throw ConfigError("--powerSave with --link=" + options.link->name +
                          " allows only udp, as a sleeping sender hears no acknowledgements" +
                          (need.empty() ? "" : "; " + needer + " needs tcp"));
    }
    return transport;
}

std::string
SetTopic(TransferOptions& options, const std::string& text)
{
    auto& settings = options.Edit<ProtocolSettings>();
    const auto isControl = [](unsigned char c) { return c < ' ' || c == 0x7f; };
    if (text.empty() || text.size() > MAX_TOPIC_SIZE ||
        std::any_of(text.begin(), text.end(), isControl))
    {
        throw ConfigError("expected 1 to " + std::to_string(MAX_TOPIC_SIZE) +
                          " bytes without control characters, such as sensors/kitchen");
    }
    if (settings.name == "mqtt" && !IsMqttTopic(text))
    {
        throw ConfigError("'+' and '#' are wildcards, which only a subscriber may use");
    }
    if (settings.name == "coap")
    {
        SplitCoapPath(text);
    }
    return settings.topic = text;
}

std::string
SetConfirmable(TransferOptions& options, const std::string& text)
{
    auto& settings = options.Edit<ProtocolSettings>();
    std::string canonical = SetFlag(settings.confirmable, text);
    if (settings.name == "coap" && settings.confirmable && options.powerSave &&
        options.link->powerSaveNeedsUdp)
    {
        throw ConfigError("--powerSave with --link=" + options.link->name +
                          " allows only false, as a sleeping sender hears no acknowledgements");
    }
    return canonical;
}

std::string
SetBlockSize(TransferOptions& options, const std::string& text)
{
    if (NormalizeName(text) == "default")
    {
        return "default";
    }
    const uint64_t size = ParseBytes(text, CoapBlock::MIN_SIZE, CoapBlock::MAX_SIZE);
    if (!CoapBlock::IsSize(size))
    {
        throw ConfigError("expected 16, 32, 64, 128, 256, 512 or 1024");
    }
    return std::to_string(options.Edit<ProtocolSettings>().blockSize = size);
}

std::string
SetKeepAlive(TransferOptions& options, const std::string& text)
{
    Time& time = options.Edit<ProtocolSettings>().keepAlive;
    std::string canonical = SetTime(time, text);
    if (time > Seconds(UINT16_MAX) || time.GetNanoSeconds() % Seconds(1).GetNanoSeconds() != 0)
    {
        throw ConfigError("expected whole seconds up to 65535, or 0s for no pings");
    }
    return canonical;
}

} // namespace

std::vector<OptionSpec>
GetProtocolOptions()
{
    using Scope = OptionSpec::Scope;
    using Options = TransferOptions;
    using Text = const std::string&;
    return {
        {"session",
         "none",
         Scope::Always,
         "The security protocol under the messages: " + Join(GetSessionNames()),
         [](Options& o, Text text) { return o.session = GetSessionType(text).name; }},
        {"protocol",
         "raw",
         Scope::Always,
         "What carries each message: raw, coap or mqtt; with oscore it is coap",
         SetProtocol,
         [](const Options& o) {
             return o.link->Uses("transport")
                        ? ""
                        : "--link=" + o.link->name + "; the links that use it are " +
                              Join(GetLinkNames("transport"));
         }},
        {"transport",
         "default",
         Scope::Link,
         "tcp or udp; by default what the protocol or the session needs, else the link's usual one",
         SetTransport},
        {"topic",
         "data",
         Scope::Always,
         "MQTT's topic, or CoAP's path",
         SetTopic,
         [](const Options& o) { return UnlessProtocol(o, {"coap", "mqtt"}); }},
        {"confirmable",
         "true",
         Scope::Always,
         "Repeat each CoAP request until it is acknowledged",
         SetConfirmable,
         [](const Options& o) { return UnlessProtocol(o, {"coap"}); }},
        {"blockSize",
         "default",
         Scope::Always,
         "The bytes of a CoAP block, 16 to 1024; by default only a message that does not fit a "
         "packet is split",
         SetBlockSize,
         [](const Options& o) { return UnlessProtocol(o, {"coap"}); }},
        {"qos",
         "1",
         Scope::Always,
         "MQTT's quality of service: with 1 the broker acknowledges each message, with 0 none",
         [](Options& o, Text text) {
             return std::to_string(o.Edit<ProtocolSettings>().qos = ParseCount(text, 0, 1));
         },
         [](const Options& o) { return UnlessProtocol(o, {"mqtt"}); }},
        {"keepAlive",
         "60s",
         Scope::Always,
         "The silence after which an MQTT client pings; 0s is never",
         SetKeepAlive,
         [](const Options& o) {
             return o.sleep == SleepMode::Deep
                        ? "--sleep=deep, which ends the connection after each message"
                        : UnlessProtocol(o, {"mqtt"});
         }},
    };
}

Ptr<Transport>
CreateProtocolTransport(const TransferOptions& options, const TransferLink& link)
{
    const auto settings = options.Get<ProtocolSettings>();
    Ptr<Transport> transport;
    if (settings.name == "coap")
    {
        transport = CreateObject<CoapTransport>();
        transport->SetAttribute("Path", StringValue(settings.topic));
        transport->SetAttribute("Confirmable", BooleanValue(settings.confirmable));
        transport->SetAttribute("BlockSize", UintegerValue(settings.blockSize));
        // RFC 7252 section 4.8.1 lets a slow link have a longer timeout. A user's own one stands.
        TimeValue timeout;
        transport->GetAttribute("AckTimeout", timeout);
        if (timeout.Get() == Seconds(2))
        {
            const Time wait = Min(link.GetAnswerTimeout(timeout.Get()), Hours(1));
            transport->SetAttribute("AckTimeout", TimeValue(wait));
        }
    }
    else if (settings.name == "mqtt")
    {
        transport = CreateObject<MqttTransport>();
        transport->SetAttribute("Topic", StringValue(settings.topic));
        transport->SetAttribute("Qos", UintegerValue(settings.qos));
        transport->SetAttribute("KeepAlive", TimeValue(settings.keepAlive));
        if (const auto resume = options.canonical.find("resume");
            resume != options.canonical.end() && resume->second == "0-rtt")
        {
            transport->SetAttribute("PublishEarly", BooleanValue(true));
        }
    }
    return transport ? transport : link.CreateTransport(options);
}

uint16_t
GetSinkPort(const TransferOptions& options)
{
    const std::string name = options.Get<ProtocolSettings>().name;
    const SessionType& session = GetSessionType(options.session);
    const bool secure = session.protects && session.protocol.empty();
    if (name == "coap")
    {
        return secure ? CoapTransport::SECURE_PORT : CoapTransport::PORT;
    }
    if (name == "mqtt")
    {
        return secure ? MqttTransport::SECURE_PORT : MqttTransport::PORT;
    }
    return secure ? SECURE_RAW_PORT : RAW_PORT;
}

} // namespace ns3::cryptoenergy
