// SPDX-License-Identifier: GPL-2.0-only

#include "ce-algorithm-sets.h"

#include "ns3/ce-config-error.h"

#include <algorithm>

namespace ns3::cryptoenergy
{

namespace
{

template <typename Info, typename Predicate>
std::vector<const Info*>
ParseSet(const AlgorithmTable<Info>& table, std::string_view text, Predicate isDefault)
{
    std::vector<const Info*> set;
    if (NormalizeName(text) == "default")
    {
        for (const Info& info : table.GetAll())
        {
            if (isDefault(info))
            {
                set.push_back(&info);
            }
        }
        return set;
    }
    for (size_t start = 0; start <= text.size();)
    {
        const size_t end = std::min(text.find_first_of(",+", start), text.size());
        const Info* info = table.Get(text.substr(start, end - start));
        if (!info)
        {
            throw ConfigError("a set names algorithms to choose from, and 'none' is not one");
        }
        if (std::find(set.begin(), set.end(), info) == set.end())
        {
            set.push_back(info);
        }
        start = end + 1;
    }
    return set;
}

} // namespace

bool
IsAuto(std::string_view name)
{
    return NormalizeName(name) == "auto";
}

std::vector<const CompressorInfo*>
ParseCompressorSet(std::string_view text)
{
    return ParseSet(AlgorithmRegistry::Compressors(), text, [](const CompressorInfo& info) {
        return info.isInDefaultSet;
    });
}

std::string
WidenCompressorSet(const std::string& text, CostModel* receiver)
{
    if (NormalizeName(text) != "default")
    {
        return text;
    }
    std::vector<std::string> names;
    for (const CompressorInfo& info : AlgorithmRegistry::Compressors().GetAll())
    {
        if (info.isInDefaultSet || (info.isDefaultIfPriced &&
                                    (!receiver || CanPrice(*receiver, info, Activity::Decompress))))
        {
            names.push_back(info.name);
        }
    }
    return Join(names, "+");
}

std::vector<const CipherInfo*>
ParseCipherSet(std::string_view text)
{
    return ParseSet(AlgorithmRegistry::Ciphers(), text, [](const CipherInfo& info) {
        return info.tagSize != 0 && info.weakness.empty() && info.strengthBits >= 128;
    });
}

bool
CanPrice(CostModel& costs, const AlgorithmInfo& algorithm, Activity activity)
{
    try
    {
        costs.Get(algorithm.name, activity);
        return true;
    }
    catch (const ConfigError&)
    {
        return false;
    }
}

void
CheckAutoCosts(const CostModel& sender,
               const CostModel& receiver,
               const std::vector<const CompressorInfo*>& compressors,
               const std::vector<const CipherInfo*>& ciphers)
{
    CostModel encoder = sender;
    CostModel decoder = receiver;
    for (const CompressorInfo* compressor : compressors)
    {
        if (CanPrice(encoder, *compressor, Activity::Compress))
        {
            decoder.Get(compressor->name, Activity::Decompress);
        }
    }
    bool anyCipher = ciphers.empty();
    for (const CipherInfo* cipher : ciphers)
    {
        if (CanPrice(encoder, *cipher, Activity::Encrypt))
        {
            decoder.Get(cipher->name, Activity::Decrypt);
            anyCipher = true;
        }
    }
    if (!anyCipher)
    {
        encoder.Get(ciphers.front()->name, Activity::Encrypt); // throws, naming the profile
    }
}

} // namespace ns3::cryptoenergy
