// SPDX-License-Identifier: GPL-2.0-only

#ifndef CE_MESSAGE_CODEC_H
#define CE_MESSAGE_CODEC_H

#include "ce-message-compressor.h"
#include "ce-payload-signer.h"

#include "ns3/ce-key-ring.h"

#include <map>

namespace ns3::cryptoenergy
{

/// The algorithms for a message; null stands for none.
struct MessageSuite
{
    /// \throws ConfigError for an unknown name
    static MessageSuite FromNames(const std::string& compression,
                                  const std::string& cipher,
                                  const std::string& mac);

    /// As FromNames, but "auto" stands for none.
    static MessageSuite FromFixedNames(const std::string& compression,
                                       const std::string& cipher,
                                       const std::string& mac);

    /// \return the suite that \p header names; nothing if an algorithm is unknown
    static std::optional<MessageSuite> FromHeader(const MessageHeader& header);

    const CompressorInfo* compressor{nullptr};
    const CipherInfo* cipher{nullptr};
    const MacInfo* mac{nullptr};
};

/// \throws ConfigError unless \p sender can price encoding with \p suite, and \p receiver decoding
void CheckCosts(CostModel& sender, CostModel& receiver, const MessageSuite& suite);

/**
 * Turns data into messages and back: hash, compress, encrypt, then MAC.
 *
 * Keys come from a KeyRing. The nonce is the header's stream and sequence, so it is not sent.
 * A message with neither a tag nor a MAC carries a CRC-32 inside the encryption, so that damage or
 * a wrong key is never counted as a delivery. Each of these checks also covers the MessageFormat.
 * A compact message leaves the CRC out, unless it is encrypted or its history can have a gap.
 */
class MessageCodec
{
  public:
    /// The result of either direction.
    struct Result
    {
        Bytes bytes;
        std::vector<MessageStep> steps; ///< what was run, also for a rejected message
        std::optional<RejectReason> rejected;
        MessageHeader header{};   ///< of a decoded message, with what compact framing leaves out
        uint32_t skipped{0};      ///< the compact messages that are missing just before it
        bool wantsRestart{false}; ///< the sender should be asked to restart its history
    };

    explicit MessageCodec(Bytes secret);

    /// Call this before the first message, if the format is not the default one.
    void SetFormat(MessageFormat format);
    const MessageFormat& GetFormat() const;

    /**
     * The caller never repeats a pair of \p stream and \p sequence under one secret.
     *
     * \param isLast whether it ends the payload, and so carries any signature
     */
    Result Encode(const MessageSuite& suite,
                  uint32_t stream,
                  uint32_t sequence,
                  ByteView plain,
                  bool isLast = false);

    /// A stream's messages come in order, so success ends the use of its earlier secrets.
    Result Decode(ByteView message);

    /// As Decode, in a MessageFormat::compact, whose messages name neither \p suite nor \p stream.
    Result DecodeCompact(MessageSuite suite, uint32_t stream, ByteView message);

    KeyRing& GetKeys();
    MessageCompressor& GetCompressor();

  private:
    /// What is known of a stream's compact messages.
    struct Position
    {
        uint64_t next{0};
        uint32_t key{0}; ///< of the last one that was authentic
    };

    bool NeedsCrc(const MessageSuite& suite) const;
    /// \return what the checks cover ahead of the message, without its being sent
    Bytes GetImplied(const MessageHeader& header) const;
    /// \return the message: the header, and \p body encrypted and with its checks
    Bytes Seal(const MessageSuite& suite, Bytes body, Result& result);
    /// \return the body of \p message; nothing unless it passes its checks
    std::optional<Bytes> Open(const MessageSuite& suite, ByteView message, Result& result);
    /// As Open, under each secret that may be in use.
    std::optional<Bytes> OpenWithAnyKey(const MessageSuite& suite,
                                        ByteView message,
                                        Result& result);
    /// Turn an authentic \p body into data, and check any signature.
    void Unpack(const MessageSuite& suite, Bytes body, Result& result);
    /// Limit the buffers of the steps, if a device can decode the message as it arrives.
    void MarkStream(const MessageSuite& suite, size_t signatureSize, Result& result) const;

    KeyRing m_keys;
    MessageCompressor m_compressor;
    std::optional<PayloadSigner> m_signer;
    Bytes m_fingerprint;
    std::map<uint32_t, Position> m_positions; ///< by stream
};

} // namespace ns3::cryptoenergy

#endif // CE_MESSAGE_CODEC_H
