// SPDX-License-Identifier: GPL-2.0-only

#include "ce-message-format.h"

#include "ce-message-step.h"

#include "ns3/ce-algorithm-sets.h"
#include "ns3/ce-config-error.h"
#include "ns3/ce-digest.h"
#include "ns3/ce-quantity.h"
#include "ns3/ce-window.h"

#include <algorithm>
#include <filesystem>
#include <fstream>

namespace ns3::cryptoenergy
{

namespace
{

constexpr size_t MAX_RECORD_SIZE = 64 << 10;
constexpr size_t MAX_DICTIONARY_SIZE = 1 << 20;
/// The host indexes the history anew for each message, so it stays short in any window.
constexpr size_t MAX_HISTORY_SIZE = 32 << 10;

void
CheckWindowOfSet(const std::string& set, size_t window)
{
    const auto members = ParseCompressorSet(set);
    if (std::none_of(members.begin(), members.end(), [window](const CompressorInfo* member) {
            return TakesWindow(*member, window);
        }))
    {
        throw ConfigError("no compressor that auto chooses from takes a window of " +
                          std::to_string(window) + " bytes; windows are powers of two");
    }
}

/// \return the names of the compressors that take a dictionary, one for each family
std::string
NameDictionaryTakers()
{
    std::vector<std::string> names;
    for (const CompressorInfo& info : AlgorithmRegistry::Compressors().GetAll())
    {
        const std::string& name = info.family.empty() ? info.name : info.family;
        if (info.takesDictionary && (names.empty() || names.back() != name))
        {
            names.push_back(name);
        }
    }
    return Join(names);
}

} // namespace

size_t
MessageFormat::ParseRecordSize(const std::string& text)
{
    const std::string word = NormalizeName(text);
    if (word == "none" || word == "line")
    {
        return word == "line" ? DeltaFilter::LINE : 0;
    }
    try
    {
        return ParseBytes(text, 1, MAX_RECORD_SIZE);
    }
    catch (const ConfigError& error)
    {
        throw ConfigError(std::string(error.what()) + "; or line, or none");
    }
}

Bytes
MessageFormat::ReadDictionary(const std::string& path)
{
    const auto unusable = [&path](const std::string& cause) {
        return ConfigError("cannot use the dictionary " + Quote(path) + ": " + cause);
    };
    std::error_code error;
    const auto size = std::filesystem::file_size(path, error);
    if (error)
    {
        throw unusable(error.message());
    }
    if (size == 0 || size > MAX_DICTIONARY_SIZE)
    {
        throw unusable(size == 0 ? "the file is empty" : "the file is larger than 1MiB");
    }
    Bytes bytes(size);
    std::ifstream file(path, std::ios::binary);
    if (!file.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size)))
    {
        throw unusable("the file cannot be read");
    }
    return bytes;
}

void
MessageFormat::Check(const Algorithms& algorithms) const
{
    const bool isAuto = IsAuto(algorithms.compression);
    const CompressorInfo* compressor =
        isAuto ? nullptr : AlgorithmRegistry::Compressors().Get(algorithms.compression);
    if ((window != 0 || delta) && !isAuto && !compressor)
    {
        throw ConfigError(std::string(delta ? "the delta filter" : "a window") +
                          " has no effect without a compressor");
    }
    if (window != 0 && isAuto)
    {
        CheckWindowOfSet(algorithms.compressorSet, window);
    }
    else if (window != 0)
    {
        WithWindow(*compressor, window);
    }
    if (delta && recordSize == 0)
    {
        throw ConfigError("the delta filter needs a record size: bytes, or line");
    }
    if (RefersBack() && !(compressor && compressor->takesDictionary))
    {
        throw ConfigError(std::string(history ? "history" : "a dictionary") +
                          " needs one of the compressors " + NameDictionaryTakers() + ", not " +
                          Quote(algorithms.compression));
    }
    if (historyRestart != 0 && !history)
    {
        throw ConfigError("there is no history to restart");
    }
    if (signedSize != 0 && !signature)
    {
        throw ConfigError("a signed size has no effect without a signature");
    }
    if (compact && (isAuto || IsAuto(algorithms.cipher)))
    {
        throw ConfigError("compact messages do not name their algorithms, so none can be auto");
    }
}

size_t
MessageFormat::FitMessageSize(size_t size) const
{
    // The length of lines is not known, but one byte asks for a single line.
    const size_t unit = recordSize == 0 || recordSize == DeltaFilter::LINE ? 1 : recordSize;
    const size_t records = std::max<size_t>(size / unit, 1);
    if (delta && !history && records == 1)
    {
        throw ConfigError("the delta filter has no effect on one record a message; "
                          "allow larger messages, or history");
    }
    return records * unit;
}

void
MessageFormat::CheckCosts(CostModel& sender, CostModel& receiver) const
{
    for (const auto& [isUsed, info] : {std::pair(delta, &MessageStep::GetDelta()),
                                       std::pair(RefersBack(), &MessageStep::GetDictionary())})
    {
        if (isUsed)
        {
            sender.Get(info->name, Activity::Compress);
            receiver.Get(info->name, Activity::Decompress);
        }
    }
    if (!signature)
    {
        return;
    }
    for (const Operation& operation : signature->GetVerifyOperations(0))
    {
        const bool verifies = operation.activity == Activity::Verify;
        sender.Get(operation.algorithm, verifies ? Activity::Sign : operation.activity);
        receiver.Get(operation.algorithm, operation.activity);
    }
}

void
MessageFormat::WarnOfCutDictionary(const CompressorInfo* compressor, CostModel& sender) const
{
    const size_t held = compressor ? Tune(compressor)->window : 0;
    if (held != 0 && held < dictionary.size())
    {
        sender.Warn("the window holds only the last " + std::to_string(held) +
                    " of the dictionary's " + std::to_string(dictionary.size()) + " bytes");
    }
}

void
MessageFormat::WarnOfRetainedHistory(const CompressorInfo* compressor, CostModel& sender) const
{
    const size_t held = Tune(compressor)->window;
    sender.Warn("history needs " +
                std::to_string(std::min(GetReach(), held == 0 ? SIZE_MAX : held)) +
                " bytes of RAM that deep sleep retains, and the profile's current may not include "
                "them");
}

bool
MessageFormat::RefersBack() const
{
    return history || !dictionary.empty();
}

const CompressorInfo*
MessageFormat::Tune(const CompressorInfo* compressor) const
{
    if (!compressor || !compressor->windows || (window == 0 && !RefersBack()))
    {
        return compressor;
    }
    const size_t wanted = window == 0 ? compressor->windows->standard : window;
    return TakesWindow(*compressor, wanted) ? &WithWindow(*compressor, wanted) : compressor;
}

size_t
MessageFormat::GetReach() const
{
    const size_t wanted = std::max(history ? MAX_HISTORY_SIZE : 0, dictionary.size());
    return window == 0 ? wanted : std::min(window, wanted);
}

Bytes
MessageFormat::GetFingerprint() const
{
    Bytes fingerprint;
    if (window != 0 || delta || RefersBack() || signature)
    {
        Bytes settings{history, signature ? signature->id : uint8_t{0}};
        AppendBigEndian(settings, window, 4);
        AppendBigEndian(settings, delta ? recordSize : 0, 4);
        AppendBigEndian(fingerprint, Crc32(settings, Crc32(dictionary)), 4);
    }
    return fingerprint;
}

} // namespace ns3::cryptoenergy
