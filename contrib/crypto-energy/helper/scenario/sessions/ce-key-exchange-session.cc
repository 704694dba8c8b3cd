// SPDX-License-Identifier: GPL-2.0-only

#include "../options/ce-ns3-settings-private.h"
#include "ce-builtin-sessions-private.h"

#include "ns3/ce-key-exchange-helper.h"

namespace ns3::cryptoenergy
{

namespace
{

void
InstallKeyExchange(const TransferOptions& options,
                   const TransferLink& link,
                   Ptr<Application> sender,
                   Ptr<Application> sink)
{
    if (options.keyExchange == "none")
    {
        return;
    }
    SuggestDefault(options,
                   "ns3::cryptoenergy::KeyExchangeInitiator::RetryInterval",
                   TimeValue(link.GetAnswerTimeout(Seconds(1))));
    KeyExchangeHelper helper(options.keyExchange);
    helper.SetAttribute("RekeyInterval", TimeValue(options.rekeyInterval));
    helper.Install(sender, sink);
}

void
CheckKeyExchangeSession(const TransferOptions& options, CostModel& sender, CostModel& receiver)
{
    if (const auto* method = AlgorithmRegistry::KeyExchanges().Get(options.keyExchange))
    {
        CheckKeyExchangeCosts(sender, receiver, *method);
    }
}

std::vector<std::string>
GetKeyExchangeWarnings(const TransferOptions& options)
{
    if (options.keyExchange == "none")
    {
        return {};
    }
    return {UNAUTHENTICATED_PEERS};
}

} // namespace

SessionType
GetKeyExchangeSessionType()
{
    SessionType type{"none", "the application protects its own messages", InstallKeyExchange};
    type.options = {"keyExchange", "rekeyInterval"};
    type.check = CheckKeyExchangeSession;
    type.getWarnings = GetKeyExchangeWarnings;
    return type;
}

} // namespace ns3::cryptoenergy
