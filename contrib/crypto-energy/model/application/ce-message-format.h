// SPDX-License-Identifier: GPL-2.0-only

#ifndef CE_MESSAGE_FORMAT_H
#define CE_MESSAGE_FORMAT_H

#include "ns3/ce-cost-model.h"
#include "ns3/ce-delta-filter.h"
#include "ns3/ce-signature.h"

namespace ns3::cryptoenergy
{

/**
 * \ingroup crypto-energy-application
 * What a sender and its sink agree on beforehand, since no message says it.
 */
struct MessageFormat
{
    /// What the Transport does to messages.
    enum class Carrier : uint8_t
    {
        Reliable,
        Lossy,
        Stream, ///< reliable, but it does not tell where one ends
    };

    /// The sender's attributes of these names.
    struct Algorithms
    {
        std::string compression;
        std::string compressorSet;
        std::string cipher;
    };

    /// \return the #recordSize that \p text names: "none", "line" or bytes. \throws ConfigError
    static size_t ParseRecordSize(const std::string& text);

    /// \return the content of the file. \throws ConfigError unless it has 1 byte to 1 MiB
    static Bytes ReadDictionary(const std::string& path);

    /// \throws ConfigError if a setting cannot work, or has no effect, with \p algorithms
    void Check(const Algorithms& algorithms) const;

    /// \return \p size in whole records. \throws ConfigError if that leaves #delta nothing to do
    size_t FitMessageSize(size_t size) const;

    /// \throws ConfigError unless \p sender and \p receiver can price what the format adds
    void CheckCosts(CostModel& sender, CostModel& receiver) const;

    /// Warn \p sender if the window of \p compressor, which may be null, cuts #dictionary short.
    void WarnOfCutDictionary(const CompressorInfo* compressor, CostModel& sender) const;

    /// Warn \p sender of the RAM in which #history must outlast deep sleep.
    void WarnOfRetainedHistory(const CompressorInfo* compressor, CostModel& sender) const;

    /// \return whether messages refer to a #dictionary or to #history
    bool RefersBack() const;

    /// \return \p compressor, which may be null, at the window that the format gives it
    const CompressorInfo* Tune(const CompressorInfo* compressor) const;

    /// \return the most bytes of dictionary and history that a message refers to
    size_t GetReach() const;

    /// \return a checksum of all that decoding depends on; empty for the default format
    Bytes GetFingerprint() const;

    size_t window{0};     ///< in bytes; 0 for each compressor's own
    size_t recordSize{0}; ///< in bytes, or DeltaFilter::LINE; 0 if the payload has no records
    bool delta{false};    ///< a DeltaFilter goes before the compressor
    Bytes dictionary{};
    bool history{false}; ///< a message may refer to those before it
    /// The messages after which the sender starts its history again; 0 lets #carrier decide.
    uint32_t historyRestart{0};
    bool compact{false};                     ///< the header names neither algorithms nor sender
    const SignatureInfo* signature{nullptr}; ///< over the whole payload
    Bytes signingSecret{};                   ///< from which the signer's key pair follows
    /// The sender signs after each so many bytes, and at the end; 0 for only at the end.
    uint64_t signedSize{0};
    Carrier carrier{Carrier::Reliable};
};

} // namespace ns3::cryptoenergy

#endif // CE_MESSAGE_FORMAT_H
