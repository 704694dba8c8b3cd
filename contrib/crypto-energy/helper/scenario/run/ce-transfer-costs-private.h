// SPDX-License-Identifier: GPL-2.0-only

#ifndef CE_TRANSFER_COSTS_PRIVATE_H
#define CE_TRANSFER_COSTS_PRIVATE_H

#include "ns3/ce-cost-model.h"
#include "ns3/ce-transfer-options.h"

namespace ns3::cryptoenergy
{

/// Make no node, but look up every cost that the transfer needs. \throws ConfigError if one lacks
void CheckTransferCosts(const TransferOptions& options);

/// \throws ConfigError unless both ends can price the application's algorithms and session
void CheckApplicationCosts(const TransferOptions& options, CostModel& sender, CostModel& receiver);

/// \return one line for each weakness of the application's and IPsec's algorithms
std::vector<std::string> GetSecurityWarnings(const TransferOptions& options);

/// \return the compressors that auto chooses from, for this receiver
std::string GetCompressorSet(const TransferOptions& options);

/// \return the cipher of the application's own messages, which is none under a session like TLS
std::string GetMessageCipher(const TransferOptions& options);

} // namespace ns3::cryptoenergy

#endif // CE_TRANSFER_COSTS_PRIVATE_H
