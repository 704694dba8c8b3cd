// SPDX-License-Identifier: GPL-2.0-only

#include "../options/ce-format-options-private.h"
#include "../topology/ce-transfer-ipsec-private.h"
#include "ce-transfer-costs-private.h"

#include "ns3/ce-algorithm-sets.h"
#include "ns3/ce-config-error.h"
#include "ns3/ce-message-codec.h"
#include "ns3/ce-session-type.h"

#include <algorithm>

namespace ns3::cryptoenergy
{

namespace
{

/// \return the ciphers that a policy may choose; none if the cipher is fixed
std::vector<const CipherInfo*>
GetCipherSet(const TransferOptions& options)
{
    return IsAuto(options.cipher) ? ParseCipherSet(options.cipherSet)
                                  : std::vector<const CipherInfo*>();
}

} // namespace

std::string
GetCompressorSet(const TransferOptions& options)
{
    if (!IsAuto(options.compress))
    {
        return options.compressSet;
    }
    CostModel receiver(options.receiver);
    return WidenCompressorSet(options.compressSet, &receiver);
}

std::string
GetMessageCipher(const TransferOptions& options)
{
    return GetSessionType(options.session).protects ? "none" : options.cipher;
}

void
CheckApplicationCosts(const TransferOptions& options, CostModel& sender, CostModel& receiver)
{
    const MessageFormat format = GetMessageFormat(options);
    MessageSuite suite =
        MessageSuite::FromFixedNames(options.compress, GetMessageCipher(options), options.mac);
    suite.compressor = format.Tune(suite.compressor);
    CheckCosts(sender, receiver, suite);
    format.CheckCosts(sender, receiver);
    CheckAutoCosts(sender,
                   receiver,
                   IsAuto(options.compress) ? ParseCompressorSet(GetCompressorSet(options))
                                            : std::vector<const CompressorInfo*>(),
                   GetCipherSet(options));
    if (const auto check = GetSessionType(options.session).check)
    {
        check(options, sender, receiver);
    }
}

std::vector<std::string>
GetSecurityWarnings(const TransferOptions& options)
{
    const IpsecSuite& ipsec = options.ipsec;
    std::vector<const AlgorithmInfo*> used{AlgorithmRegistry::Find(options.cipher),
                                           AlgorithmRegistry::Find(options.mac),
                                           GetMessageFormat(options).signature,
                                           ipsec.espCipher,
                                           ipsec.espMac,
                                           ipsec.ahMac};
    std::vector<std::string> unauthenticated;
    for (const CipherInfo* cipher : GetCipherSet(options))
    {
        used.push_back(cipher);
        if (cipher->tagSize == 0 && options.mac == "none")
        {
            unauthenticated.push_back(cipher->name);
        }
    }

    std::vector<std::string> warnings;
    for (auto entry = used.begin(); entry != used.end(); ++entry)
    {
        const AlgorithmInfo* info = *entry;
        if (info && !info->weakness.empty() && std::find(used.begin(), entry, info) == entry)
        {
            warnings.push_back(info->name + " is broken: " + info->weakness);
        }
    }
    if (!unauthenticated.empty())
    {
        warnings.push_back("the cipher set allows " + Join(unauthenticated) +
                           ", under which messages have no authentication without a MAC");
    }
    if (IsUnauthenticatedEsp(ipsec))
    {
        warnings.emplace_back("ESP has no authentication: altered and replayed packets pass");
    }
    if (const auto getWarnings = GetSessionType(options.session).getWarnings)
    {
        const std::vector<std::string> more = getWarnings(options);
        warnings.insert(warnings.end(), more.begin(), more.end());
    }
    return warnings;
}

} // namespace ns3::cryptoenergy
