// SPDX-License-Identifier: GPL-2.0-only

#include "../links/wifi/ce-wifi-standards-private.h"
#include "../options/ce-option-groups-private.h"
#include "ce-transfer-catalogue.h"

#include "ns3/ce-algorithm-sets.h"
#include "ns3/ce-cell.h"
#include "ns3/ce-config.h"
#include "ns3/ce-payload.h"
#include "ns3/ce-session-type.h"
#include "ns3/ce-signature.h"
#include "ns3/ce-transfer-link.h"
#include "ns3/ce-window.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace ns3::cryptoenergy
{

namespace
{

using Json = nlohmann::ordered_json;

/// Rises when a key goes or changes its meaning.
constexpr int CATALOGUE_FORMAT = 1;
/// The call that working memory is listed for. Only zstd's depends on it.
constexpr size_t MEMORY_CALL_BYTES = 65536;

Json
OrNull(const std::string& text)
{
    return text.empty() ? Json() : Json(text);
}

/// \return an array of what \p describe makes of each of \p items
template <typename Items, typename Describe>
Json
DescribeAll(const Items& items, Describe describe)
{
    Json array = Json::array();
    for (const auto& item : items)
    {
        array.push_back(describe(item));
    }
    return array;
}

Json
DescribeOption(const OptionSpec& spec)
{
    Json path;
    if (spec.path != OptionSpec::Path::Never)
    {
        path = spec.path == OptionSpec::Path::Input ? "input" : "output";
    }
    const std::vector<std::string> links = GetLinkNames(spec.name);
    return {{"name", spec.name},
            {"default", spec.defaultValue},
            {"help", spec.help},
            {"path", path},
            {"in_result", spec.scope != OptionSpec::Scope::Output},
            {"links", links.empty() ? Json() : Json(links)},
            {"sessions",
             spec.scope == OptionSpec::Scope::Session ? Json(GetSessionNames(spec.name)) : Json()}};
}

Json
DescribeSession(const SessionType& session)
{
    return {{"name", session.name},
            {"description", session.description},
            {"protects", session.protects},
            {"options", session.options}};
}

/// \return the names of the \p count values of \p Enum, in the ledger's order
template <typename Enum>
Json
NameAll(size_t count)
{
    Json names = Json::array();
    for (size_t i = 0; i < count; ++i)
    {
        names.push_back(ToString(static_cast<Enum>(i)));
    }
    return names;
}

Json
DescribeLink(const LinkType& link)
{
    return {{"name", link.name},
            {"aliases", link.aliases},
            {"description", link.description},
            {"options", link.options},
            {"rates", link.rates},
            {"security_modes", link.securityModes},
            {"default_transport", OrNull(link.defaultTransport)}};
}

Json
DescribeWifiStandard(const std::string& name)
{
    return {{"name", name}, {"rates", GetWifiStandard(name).GetRateNames()}};
}

Json
GetName(const AlgorithmInfo* info)
{
    return info->name;
}

Json
DescribeMemory(const AlgorithmInfo& info)
{
    if (!info.memory)
    {
        return nullptr;
    }
    const WorkingMemory bytes = info.memory(MEMORY_CALL_BYTES);
    return {{"sender", bytes.encode}, {"receiver", bytes.decode}};
}

Json
DescribeAlgorithm(const AlgorithmInfo& info)
{
    return {{"name", info.name},
            {"aliases", info.aliases},
            {"wire_id", info.id},
            {"family", OrNull(info.family)},
            {"memory_bytes", DescribeMemory(info)}};
}

Json
DescribeCompressor(const CompressorInfo& info)
{
    Json json = DescribeAlgorithm(info);
    json["level"] = info.family.empty() ? Json() : Json(info.variant);
    json["dictionary"] = info.takesDictionary;
    json["window_bytes"] = nullptr;
    json["window_memory_bytes"] = nullptr;
    if (const auto& range = info.windows)
    {
        json["window_bytes"] = {{"min", range->min},
                                {"max", range->max},
                                {"default", range->standard}};
    }
    for (const size_t window : GetWindows(info))
    {
        json["window_memory_bytes"][std::to_string(window)] =
            DescribeMemory(WithWindow(info, window));
    }
    return json;
}

Json
DescribeSecure(const AlgorithmInfo& info)
{
    Json json = DescribeAlgorithm(info);
    json["strength_bits"] = info.strengthBits;
    json["broken"] = !info.weakness.empty();
    json["weakness"] = OrNull(info.weakness);
    return json;
}

/// \return what ciphers and MACs have in common
template <typename Info>
Json
DescribeKeyed(const Info& info)
{
    Json json = DescribeSecure(info);
    json["key_bytes"] = info.keySize;
    json["tag_bytes"] = info.tagSize;
    return json;
}

Json
DescribeCipher(const CipherInfo& info)
{
    Json json = DescribeKeyed(info);
    json["authenticated"] = info.tagSize != 0;
    json["nonce_bytes"] = info.nonceSize;
    json["block_bytes"] = info.blockSize;
    json["chunk_bytes"] = info.chunkSize;
    json["sealed_chunk_bytes"] = info.sealedChunkSize;
    return json;
}

Json
DescribeKeyExchange(const KeyExchangeInfo& info)
{
    Json operations = Json::array();
    for (const auto step :
         {KeyExchangeStep::Offer, KeyExchangeStep::Answer, KeyExchangeStep::Conclude})
    {
        for (const Operation& operation : info.GetOperations(step))
        {
            const Json cost{{"algorithm", operation.algorithm},
                            {"operation", ToString(operation.activity)}};
            if (std::find(operations.begin(), operations.end(), cost) == operations.end())
            {
                operations.push_back(cost);
            }
        }
    }
    Json json = DescribeSecure(info);
    json["post_quantum"] = info.isPostQuantum;
    json["forward_secret"] = !info.isTransport;
    json["priced_as"] = operations;
    return json;
}

Json
DescribeSignature(const SignatureInfo& info)
{
    Json json = DescribeSecure(info);
    json["post_quantum"] = info.isPostQuantum;
    json["signature_bytes"] = info.maxSignatureSize;
    return json;
}

Json
DescribeCell(const std::string& name)
{
    const auto cell = Cell::Load(name);
    return {{"name", name}, {"description", cell->description}, {"energy_j", cell->GetEnergyJ()}};
}

Json
DescribeBattery(const DeviceProfile& profile)
{
    if (!profile.cell.empty())
    {
        return Cell::Load(profile.cell)->GetEnergyJ();
    }
    return profile.battery ? Json(profile.battery->energyJ) : Json();
}

Json
DescribeProfile(const std::string& name)
{
    const auto profile = DeviceProfile::Load(name);
    return {{"name", name},
            {"description", profile->description},
            {"battery_j", DescribeBattery(*profile)},
            {"memory_bytes", profile->memory ? Json(profile->memory->bytes) : Json()},
            {"radios", DescribeAll(profile->radios, [](const auto& own) { return own.first; })}};
}

} // namespace

void
WriteCatalogueJson(std::ostream& os)
{
    const Json json{
        {"format", CATALOGUE_FORMAT},
        {"versions",
         {{"crypto-energy", CRYPTO_ENERGY_VERSION}, {"ns-3", CRYPTO_ENERGY_NS3_VERSION}}},
        {"options", DescribeAll(GetOptionTable(), DescribeOption)},
        {"links", DescribeAll(GetLinkTypes(), DescribeLink)},
        {"sessions", DescribeAll(GetSessionTypes(), DescribeSession)},
        {"wifi_standards", DescribeAll(GetWifiStandardNames(), DescribeWifiStandard)},
        {"ipsec", {{"esp_ciphers", GetEspCipherNames()}, {"macs", GetIpsecMacNames()}}},
        {"compressors", DescribeAll(AlgorithmRegistry::Compressors().GetAll(), DescribeCompressor)},
        {"ciphers", DescribeAll(AlgorithmRegistry::Ciphers().GetAll(), DescribeCipher)},
        {"macs", DescribeAll(AlgorithmRegistry::Macs().GetAll(), DescribeKeyed<MacInfo>)},
        {"key_exchanges",
         DescribeAll(AlgorithmRegistry::KeyExchanges().GetAll(), DescribeKeyExchange)},
        {"signatures", DescribeAll(GetSignatures().GetAll(), DescribeSignature)},
        {"default_sets",
         {{"compressors", DescribeAll(ParseCompressorSet(WidenCompressorSet("default")), GetName)},
          {"ciphers", DescribeAll(ParseCipherSet("default"), GetName)}}},
        {"profiles", DescribeAll(DeviceProfile::GetBuiltinNames(), DescribeProfile)},
        {"cells", DescribeAll(Cell::GetBuiltinNames(), DescribeCell)},
        {"payloads", Payload::GetGeneratorNames()},
        {"components", NameAll<Component>(COMPONENT_COUNT)},
        {"layers", NameAll<Layer>(LAYER_COUNT)},
        {"activities", NameAll<Activity>(ACTIVITY_COUNT)},
    };
    os << json.dump(2) << '\n';
}

} // namespace ns3::cryptoenergy
