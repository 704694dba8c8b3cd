// SPDX-License-Identifier: GPL-2.0-only

#include "ce-format-options-private.h"
#include "ce-option-values.h"

#include "ns3/boolean.h"
#include "ns3/ce-algorithm-sets.h"
#include "ns3/ce-application.h"
#include "ns3/ce-config-error.h"
#include "ns3/ce-ipsec-ipcomp.h"
#include "ns3/ce-quantity.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

#include <algorithm>

namespace ns3::cryptoenergy
{

namespace
{

using Options = TransferOptions;
using Text = const std::string&;

/// \return \p canonical, once the format as it now stands has proved to fit the algorithms
std::string
IfFormatHolds(Options& options, std::string canonical)
{
    options.Edit<MessageFormat>().Check(
        {options.compress, WidenCompressorSet(options.compressSet), options.cipher});
    return canonical;
}

std::string
SetWindow(Options& options, Text text)
{
    const CompressorInfo* compressor =
        IsAuto(options.compress) ? nullptr : AlgorithmRegistry::Compressors().Get(options.compress);
    size_t& window = options.Edit<MessageFormat>().window;
    if (NormalizeName(text) == "default")
    {
        // Told this, the sink also takes the messages that did not shrink as streams.
        window = compressor ? compressor->window : 0;
        return "default";
    }
    const size_t bytes = ParseBytes(text, 1, MAX_MESSAGE_SIZE);
    const bool usesIpcomp = options.ipsec.ipcomp || options.ipcompBackward;
    if (usesIpcomp)
    {
        options.ipsec.ipcompWindow = IpcompLayer::GetAlgorithm(bytes).window;
    }
    if (!usesIpcomp || IsAuto(options.compress) || (compressor && compressor->windows))
    {
        window = bytes;
    }
    return IfFormatHolds(options, std::to_string(bytes));
}

std::string
SetRecordSize(Options& options, Text text)
{
    const size_t size = MessageFormat::ParseRecordSize(text);
    options.Edit<MessageFormat>().recordSize = size;
    return size == 0 || size == DeltaFilter::LINE ? NormalizeName(text) : std::to_string(size);
}

std::string
SetFilter(Options& options, Text text)
{
    const std::string word = ParseChoice("filter", text, {"none", "delta"});
    options.Edit<MessageFormat>().delta = word == "delta";
    return IfFormatHolds(options, word);
}

std::string
SetDictionary(Options& options, Text text)
{
    if (NormalizeName(text) == "none")
    {
        return "none";
    }
    options.Edit<MessageFormat>().dictionary = MessageFormat::ReadDictionary(text);
    options.inputs.emplace_back("dictionary", text);
    return IfFormatHolds(options, text);
}

std::string
SetHistory(Options& options, Text text)
{
    return IfFormatHolds(options, SetFlag(options.Edit<MessageFormat>().history, text));
}

std::string
SetHistoryRestart(Options& options, Text text)
{
    if (NormalizeName(text) == "default")
    {
        return "default";
    }
    const auto messages = static_cast<uint32_t>(ParseCount(text, 2, UINT32_MAX));
    options.Edit<MessageFormat>().historyRestart = messages;
    return std::to_string(messages);
}

std::string
SetFraming(Options& options, Text text)
{
    const std::string word = ParseChoice("framing", text, {"full", "compact"});
    options.Edit<MessageFormat>().compact = word == "compact";
    return IfFormatHolds(options, word);
}

std::string
SetSign(Options& options, Text text)
{
    const SignatureInfo* scheme = GetSignatures().Get(text);
    options.Edit<MessageFormat>().signature = scheme;
    return scheme ? scheme->name : "none";
}

/// \return "--NAME=VALUE" if \p option has this \p value; else nothing
std::string
IfSetTo(const Options& options, Text option, Text value)
{
    return options.canonical.at(option) == value ? "--" + option + "=" + value : "";
}

void
ApplyToEither(const Options& options, CryptoCompressEndpoint& end)
{
    const MessageFormat format = GetMessageFormat(options);
    const auto& given = options.canonical;
    end.SetAttribute("Window", UintegerValue(format.window));
    end.SetAttribute("RecordSize", StringValue(given.at("recordSize")));
    end.SetAttribute("Filter", StringValue(given.at("filter")));
    end.SetAttribute("Dictionary", StringValue(given.at("dictionary")));
    end.SetAttribute("History", BooleanValue(format.history));
    end.SetAttribute("Framing", StringValue(given.at("framing")));
    end.SetAttribute("Signature", StringValue(given.at("sign")));
}

} // namespace

std::vector<OptionSpec>
GetFormatOptions()
{
    using Scope = OptionSpec::Scope;
    return {
        {"window",
         "default",
         Scope::Always,
         "How far zlib, zstd, heatshrink, lzma and IPComp refer back, such as 1KiB; their memory "
         "follows it",
         SetWindow},
        {"recordSize",
         "none",
         Scope::Always,
         "The bytes of a record, or line; a message then holds whole records, and by default one "
         "line",
         SetRecordSize},
        {"filter",
         "none",
         Scope::Always,
         "none, or delta to compress the differences between records",
         SetFilter},
        {"dictionary",
         "none",
         Scope::Always,
         "A file of typical data that both ends have, and every message may refer to",
         SetDictionary,
         nullptr,
         OptionSpec::Path::Input},
        {"history", "false", Scope::Always, "Let a message refer to those before it", SetHistory},
        {"historyRestart",
         "default",
         Scope::Always,
         "The messages after which history starts again; by default 32 where messages can be lost, "
         "and else never",
         SetHistoryRestart,
         [](const Options& o) { return IfSetTo(o, "history", "false"); }},
        {"framing",
         "full",
         Scope::Always,
         "full, or compact: two bytes of header, with the algorithms agreed beforehand",
         SetFraming},
        {"sign",
         "none",
         Scope::Always,
         "A signature over the whole payload, such as ed25519, which the receiver verifies",
         SetSign},
        {"signer",
         "trusted",
         Scope::Always,
         "trusted, or unknown to sign with a key that the receiver does not have",
         [](Options&, Text text) { return ParseChoice("signer", text, {"trusted", "unknown"}); },
         [](const Options& o) { return IfSetTo(o, "sign", "none"); }},
    };
}

MessageFormat
GetMessageFormat(const TransferOptions& options)
{
    return options.Get<MessageFormat>();
}

std::vector<std::string>
GetFormatWarnings(const TransferOptions& options)
{
    const MessageFormat format = GetMessageFormat(options);
    const auto isPayload = [](const auto& input) { return input.first == "payload"; };
    if (!format.history || std::none_of(options.inputs.begin(), options.inputs.end(), isPayload))
    {
        return {};
    }
    const uint64_t fileSize = options.cache->payloadSizes.at(options.payload);
    const bool isProjected = options.lifetime && !options.interval.IsZero();
    if (fileSize > format.GetReach() || (options.size <= fileSize && !isProjected))
    {
        return {};
    }
    return {"the payload's " + std::to_string(fileSize) + " bytes are repeated to " +
            (options.size > fileSize ? "fill --size" : "project battery life") +
            ", and history finds the repeats, which new data would not have; use a payload of "
            "more than " +
            std::to_string(format.GetReach()) + " bytes"};
}

void
ApplyFormat(const TransferOptions& options, CryptoCompressApplication& sender)
{
    ApplyToEither(options, sender);
    const MessageFormat format = GetMessageFormat(options);
    sender.SetAttribute("HistoryRestart", UintegerValue(format.historyRestart));
    sender.SetAttribute("SignedSize", UintegerValue(format.signedSize));
    if (options.canonical.at("signer") == "unknown")
    {
        sender.SetAttribute("SigningKey", StringValue("unknown"));
    }
}

void
ApplyFormat(const TransferOptions& options, CryptoCompressSink& sink)
{
    ApplyToEither(options, sink);
}

} // namespace ns3::cryptoenergy
