// SPDX-License-Identifier: GPL-2.0-only

#include "ce-transfer-link.h"

#include "../links/ce-builtin-links-private.h"
#include "../options/ce-option-groups-private.h"

#include "ns3/ce-config-error.h"
#include "ns3/ce-sockets.h"
#include "ns3/tcp-socket-factory.h"

#include <algorithm>

namespace ns3::cryptoenergy
{

namespace
{

std::vector<LinkType>&
GetLinkRegistry()
{
    static std::vector<LinkType> types = [] {
        std::vector<LinkType> builtin = GetBuiltinLinkTypes();
        for (LinkType& type : builtin)
        {
            AdoptOptions(type.ownOptions, OptionSpec::Scope::Link, type.options);
        }
        return builtin;
    }();
    return types;
}

const LinkType*
FindLinkType(const std::string& name)
{
    const std::string normal = NormalizeName(name);
    for (const LinkType& type : GetLinkTypes())
    {
        if (type.name == normal ||
            std::count(type.aliases.begin(), type.aliases.end(), normal) != 0)
        {
            return &type;
        }
    }
    return nullptr;
}

} // namespace

std::string_view
ToString(Role role)
{
    switch (role)
    {
    case Role::Sender:
        return "sender";
    case Role::Receiver:
        return "receiver";
    case Role::AccessPoint:
        return "access-point";
    case Role::Relay:
        return "relay";
    }
    return "";
}

Ptr<Transport>
TransferLink::CreateTransport(const TransferOptions& options) const
{
    const auto address = GetSinkAddress(0);
    if (!address)
    {
        return nullptr;
    }
    if (UsesIp() && !options.udp)
    {
        return CreateObject<StreamTransport>(TcpSocketFactory::GetTypeId());
    }
    return CreateObject<DatagramTransport>(GetDatagramProtocol(*address));
}

bool
TransferLink::UsesIp() const
{
    return IsIpAddress(GetSinkAddress(0).value_or(Address()));
}

void
TransferLink::Capture(Ptr<CaptureFolder>)
{
}

void
TransferLink::NoteConnected(Ptr<Node>) const
{
}

std::optional<std::string>
TransferLink::WhyFailed() const
{
    return std::nullopt;
}

Time
TransferLink::GetLongestPause() const
{
    return {};
}

Time
TransferLink::GetLongestAnswerDelay() const
{
    return GetLongestPause();
}

Time
TransferLink::GetAnswerTimeout(Time usual) const
{
    // A request and its answer may each wait for a sleeper. The third delay leaves room for their
    // time on air, and for timers that fire early at random.
    return Max(usual, 3 * GetLongestAnswerDelay());
}

std::vector<DropSource>
TransferLink::GetDropSources() const
{
    return {};
}

std::vector<std::string>
TransferLink::GetWarnings() const
{
    return {};
}

bool
LinkType::Uses(const std::string& option) const
{
    return std::find(options.begin(), options.end(), option) != options.end();
}

void
RegisterLinkType(LinkType type)
{
    type.name = NormalizeName(type.name);
    bool taken = FindLinkType(type.name) != nullptr;
    for (std::string& alias : type.aliases)
    {
        alias = NormalizeName(alias);
        taken = taken || FindLinkType(alias);
    }
    if (type.name.empty() || taken || !type.create)
    {
        throw ConfigError("the link " + Quote(type.name) +
                          " needs names of its own, and a create function");
    }
    if ((type.Uses("rate") && !type.resolveRate) ||
        (type.Uses("transport") && type.defaultTransport.empty()))
    {
        throw ConfigError("the link " + Quote(type.name) +
                          " uses --rate or --transport, but does not say how");
    }
    RequireNewOptions(type.ownOptions);
    AdoptOptions(type.ownOptions, OptionSpec::Scope::Link, type.options);
    GetLinkRegistry().push_back(std::move(type));
}

const std::vector<LinkType>&
GetLinkTypes()
{
    return GetLinkRegistry();
}

const LinkType&
GetLinkType(const std::string& name)
{
    const LinkType* type = FindLinkType(name);
    if (!type)
    {
        throw UnknownName("link", name, GetLinkNames());
    }
    return *type;
}

std::vector<std::string>
GetLinkNames(const std::string& option)
{
    std::vector<std::string> names;
    for (const LinkType& type : GetLinkTypes())
    {
        if (option.empty() || type.Uses(option))
        {
            names.push_back(type.name);
        }
    }
    return names;
}

} // namespace ns3::cryptoenergy
