// SPDX-License-Identifier: GPL-2.0-only

#include "../run/ce-transfer-costs-private.h"
#include "ce-transfer-program.h"

#include "ns3/ce-config-error.h"
#include "ns3/ce-transfer-command-line.h"
#include "ns3/ce-transfer-link.h"

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>
#include <set>

namespace ns3::cryptoenergy
{

namespace
{

using nlohmann::json;

json
ReadLists(const std::string& path)
{
    const auto refusal = [&](const std::string& problem) {
        return ConfigError(DescribeBadOption("check", path, problem));
    };
    std::ifstream file;
    if (path != "-")
    {
        file.open(path, std::ios::binary);
        if (!file)
        {
            throw refusal("cannot be read: " + std::generic_category().message(errno));
        }
    }
    json lists;
    try
    {
        if (path == "-")
        {
            std::cin >> lists; // which stops at the array's end, and leaves the next one
        }
        else
        {
            lists = json::parse(file);
        }
    }
    catch (const std::exception& error) // from the parser, or from reading a folder
    {
        throw refusal(std::string("cannot be read as JSON: ") + error.what());
    }
    if (!lists.is_array())
    {
        throw refusal(R"(expected an array of argument lists, such as [["--cipher=aes"]])");
    }
    return lists;
}

bool
IsArgument(const json& value)
{
    return value.is_string() && value.get_ref<const std::string&>().find('\0') == std::string::npos;
}

json
DescribeLinkTraits(const TransferOptions& options)
{
    LinkTraits traits = options.link->getTraits ? options.link->getTraits(options) : LinkTraits();
    if (options.sleep == SleepMode::Deep)
    {
        traits.downlinkDelay.reset(); // the sender is off until it has a message of its own
    }
    // Unlike GetSeconds, this gives the double that is nearest to the decimal.
    const auto seconds = [](Time time) { return time.GetDouble() / Seconds(1).GetDouble(); };
    const auto& delay = traits.downlinkDelay;
    return {{"downlink_delay_s", delay ? json(seconds(*delay)) : json()},
            {"uplink_delay_s", seconds(traits.uplinkDelay)},
            {"strength_bits", traits.strengthBits},
            {"authenticated", traits.authenticates},
            {"broken", traits.isBroken}};
}

/// \return the answer to a list that \p message refuses
json
DescribeRefusal(const std::string& message)
{
    json refusal{{"error", message}};
    for (const OptionSpec& spec : GetOptionTable())
    {
        if (message.rfind("--" + spec.name + "=", 0) == 0) // as from DescribeBadOption
        {
            refusal["option"] = spec.name;
        }
    }
    return refusal;
}

json
Check(const json& list, const std::shared_ptr<InputCache>& cache)
{
    if (!list.is_array() || !std::all_of(list.begin(), list.end(), IsArgument))
    {
        return {{"error", "expected an array of strings without NUL characters"}};
    }
    try
    {
        const TransferOptions options = ParseOneOfMany(list.get<std::vector<std::string>>(), cache);
        CheckTransferCosts(options);
        std::set<std::string> inputs;
        for (const auto& [option, path] : options.inputs)
        {
            inputs.insert(
                std::filesystem::weakly_canonical(std::filesystem::absolute(path)).string());
        }
        return {{"options", options.canonical},
                {"inputs", inputs},
                {"link", DescribeLinkTraits(options)}};
    }
    catch (const ConfigError& error)
    {
        return DescribeRefusal(error.what());
    }
}

void
WriteVerdicts(const json& lists, const std::shared_ptr<InputCache>& cache, std::ostream& os)
{
    os << '[';
    const char* separator = "\n";
    for (const json& list : lists)
    {
        // A folder's name need not be UTF-8.
        os << separator << Check(list, cache).dump(-1, ' ', false, json::error_handler_t::replace);
        separator = ",\n";
    }
    os << "\n]\n" << std::flush;
}

} // namespace

void
CheckArgumentLists(const std::string& path, std::ostream& os)
{
    const auto cache = std::make_shared<InputCache>();
    WriteVerdicts(ReadLists(path), cache, os);
    while (path == "-" && os && !(std::cin >> std::ws).eof())
    {
        WriteVerdicts(ReadLists(path), cache, os);
    }
}

} // namespace ns3::cryptoenergy
