// SPDX-License-Identifier: GPL-2.0-only

#ifndef CE_ALGORITHM_SETS_H
#define CE_ALGORITHM_SETS_H

#include "ns3/ce-algorithm-registry.h"
#include "ns3/ce-cost-model.h"

namespace ns3::cryptoenergy
{

/// \return whether \p name leaves the choice of an algorithm to an EncodingPolicy
bool IsAuto(std::string_view name);

/**
 * \param text names with ',' or '+' between them; or "default", for every compressor that has
 *        CompressorInfo::isInDefaultSet, as a few levels of each built-in one do
 * \throws ConfigError for an unknown name, or for "none"
 */
std::vector<const CompressorInfo*> ParseCompressorSet(std::string_view text);

/**
 * \param text as for ParseCompressorSet
 * \param receiver null if it is not known, and so may price them all
 * \return \p text; for "default", the names in it and of each compressor that has
 *         CompressorInfo::isDefaultIfPriced and that \p receiver can price undoing
 */
std::string WidenCompressorSet(const std::string& text, CostModel* receiver = nullptr);

/**
 * \param text names with ',' or '+' between them; or "default", for every cipher that
 *        authenticates, is not broken and has a strength of 128 bits or more
 * \throws ConfigError for an unknown name, or for "none"
 */
std::vector<const CipherInfo*> ParseCipherSet(std::string_view text);

/// \return whether \p costs has a cost or an estimate for \p algorithm
bool CanPrice(CostModel& costs, const AlgorithmInfo& algorithm, Activity activity);

/**
 * Check the sets that a sender is to choose from, without adding to the warnings of either end.
 *
 * \throws ConfigError if \p sender can price none of \p ciphers, or if \p receiver cannot price
 *         undoing something that \p sender might choose
 */
void CheckAutoCosts(const CostModel& sender,
                    const CostModel& receiver,
                    const std::vector<const CompressorInfo*>& compressors,
                    const std::vector<const CipherInfo*>& ciphers);

} // namespace ns3::cryptoenergy

#endif // CE_ALGORITHM_SETS_H
