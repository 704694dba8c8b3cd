// SPDX-License-Identifier: GPL-2.0-only

#include "ce-message-codec.h"

#include "ns3/ce-algorithm-sets.h"
#include "ns3/ce-config-error.h"
#include "ns3/ce-digest.h"

#include <algorithm>

namespace ns3::cryptoenergy
{

namespace
{

constexpr size_t CRC_SIZE = 4;
constexpr size_t SIGNATURE_LENGTH_SIZE = 2;

Framing
GetFraming(const MessageFormat& format)
{
    const bool isStream = format.carrier == MessageFormat::Carrier::Stream;
    const Framing compact = isStream ? Framing::CompactStream : Framing::Compact;
    return format.compact ? compact : Framing::Full;
}

/// Take the signature, and its length after it, from the end of \p body; nothing if there is none.
std::optional<Bytes>
TakeSignature(Bytes& body)
{
    const size_t end = body.size() - std::min(body.size(), SIGNATURE_LENGTH_SIZE);
    const size_t size = ReadBigEndian(ByteView(body).Sub(end));
    if (body.size() < SIGNATURE_LENGTH_SIZE + size)
    {
        return std::nullopt;
    }
    Bytes signature = ByteView(body).Sub(end - size, size).Copy();
    body.resize(end - size);
    return signature;
}

/// \return the bytes of PKCS #7 padding after \p size bytes
size_t
GetPadding(const CipherInfo& cipher, size_t size)
{
    return cipher.blockSize > 1 ? cipher.blockSize - size % cipher.blockSize : 0;
}

uint32_t
GetId(const AlgorithmInfo* info)
{
    return info ? info->id : 0;
}

/// Remove the last \p size bytes of \p body. \return whether they were \p expected
template <typename Expected>
bool
TakeTrailer(Bytes& body, size_t size, const Expected& expected)
{
    if (body.size() < size)
    {
        return false;
    }
    const Bytes trailer(body.end() - size, body.end());
    body.resize(body.size() - size);
    return trailer == expected();
}

Bytes
GetCrc(ByteView header, ByteView data)
{
    Bytes crc;
    AppendBigEndian(crc, Crc32(data, Crc32(header)), CRC_SIZE);
    return crc;
}

Bytes
MakeNonce(MessageKeys& keys, const CipherInfo& info, const MessageHeader& header)
{
    Bytes nonce;
    AppendBigEndian(nonce, header.stream, 4);
    AppendBigEndian(nonce, header.sequence, 4);
    if (info.nonceSize > 0 && info.nonceSize < nonce.size())
    {
        throw ConfigError("the nonce of " + Quote(info.name) +
                          " would repeat: messages need 8 bytes");
    }
    nonce.resize(info.nonceSize);
    if (info.blockSize > 1 && info.blockSize == info.nonceSize)
    {
        // CBC also needs its IV to be unpredictable: NIST SP 800-38A, appendix C.
        nonce = keys.Use(info).Encrypt(Bytes(info.nonceSize), {}, nonce);
        nonce.resize(info.nonceSize);
    }
    return nonce;
}

} // namespace

MessageSuite
MessageSuite::FromNames(const std::string& compression,
                        const std::string& cipher,
                        const std::string& mac)
{
    return {AlgorithmRegistry::Compressors().Get(compression),
            AlgorithmRegistry::Ciphers().Get(cipher),
            AlgorithmRegistry::Macs().Get(mac)};
}

MessageSuite
MessageSuite::FromFixedNames(const std::string& compression,
                             const std::string& cipher,
                             const std::string& mac)
{
    const auto fixed = [](const std::string& name) { return IsAuto(name) ? "none" : name; };
    return FromNames(fixed(compression), fixed(cipher), mac);
}

std::optional<MessageSuite>
MessageSuite::FromHeader(const MessageHeader& header)
{
    const MessageSuite suite{AlgorithmRegistry::Compressors().FindById(header.compressor),
                             AlgorithmRegistry::Ciphers().FindById(header.cipher),
                             AlgorithmRegistry::Macs().FindById(header.mac)};
    const bool known = GetId(suite.compressor) == header.compressor &&
                       GetId(suite.cipher) == header.cipher && GetId(suite.mac) == header.mac;
    return known ? std::optional(suite) : std::nullopt;
}

void
CheckCosts(CostModel& sender, CostModel& receiver, const MessageSuite& suite)
{
    if (const CompressorInfo* info = suite.compressor)
    {
        sender.Get(info->name, Activity::Compress, info->window);
        receiver.Get(info->name, Activity::Decompress, info->window);
    }
    const auto check = [&](const AlgorithmInfo* info, Activity encode, Activity decode) {
        if (info)
        {
            sender.Get(info->name, encode);
            receiver.Get(info->name, decode);
        }
    };
    check(suite.cipher, Activity::Encrypt, Activity::Decrypt);
    check(suite.mac, Activity::Authenticate, Activity::Authenticate);
}

MessageCodec::MessageCodec(Bytes secret)
    : m_keys(std::move(secret))
{
}

void
MessageCodec::SetFormat(MessageFormat format)
{
    m_fingerprint = format.GetFingerprint();
    m_signer.reset();
    if (format.signature)
    {
        m_signer.emplace(*format.signature, format.signingSecret);
    }
    m_compressor = MessageCompressor(std::move(format));
}

const MessageFormat&
MessageCodec::GetFormat() const
{
    return m_compressor.GetFormat();
}

MessageCodec::Result
MessageCodec::Encode(const MessageSuite& suite,
                     uint32_t stream,
                     uint32_t sequence,
                     ByteView plain,
                     bool isLast)
{
    if (plain.size() > MAX_MESSAGE_SIZE)
    {
        throw ConfigError("a message holds at most 256 MiB");
    }
    Result result;
    MessageHeader& header = result.header;
    header = {0,
              GetId(suite.cipher),
              GetId(suite.mac),
              stream,
              sequence,
              static_cast<uint32_t>(plain.size())};
    header.key = m_keys.GetNewest(stream);
    header.last = isLast && m_signer;
    const Bytes signature = m_signer ? m_signer->Sign(header, plain, result.steps) : Bytes();
    Bytes body = m_compressor.Pack(header, suite.compressor, plain, result.steps);
    if (header.last)
    {
        Append(body, signature);
        AppendBigEndian(body, signature.size(), SIGNATURE_LENGTH_SIZE);
    }
    result.bytes = Seal(suite, std::move(body), result);
    return result;
}

MessageCodec::Result
MessageCodec::Decode(ByteView message)
{
    ByteView rest = message;
    const auto header = MessageHeader::Take(rest);
    if (!header || header->bodySize != rest.size())
    {
        return {{}, {}, RejectReason::Malformed};
    }
    Result result{{}, {}, RejectReason::Algorithm, *header};
    if (const auto suite = MessageSuite::FromHeader(*header))
    {
        result.rejected = RejectReason::Integrity;
        if (auto body = Open(*suite, message, result))
        {
            Unpack(*suite, std::move(*body), result);
        }
    }
    return result;
}

MessageCodec::Result
MessageCodec::DecodeCompact(MessageSuite suite, uint32_t stream, ByteView message)
{
    Position& position = m_positions[stream];
    const Framing framing = GetFraming(GetFormat());
    ByteView rest = message;
    const auto header = MessageHeader::Take(rest, framing, position.next);
    if (!header || header->bodySize != rest.size() || (header->compressor && !suite.compressor))
    {
        position.next += framing == Framing::CompactStream ? 1 : 0;
        return {{}, {}, RejectReason::Malformed};
    }
    Result result{{}, {}, RejectReason::Integrity, *header};
    result.header.stream = stream;
    auto body = OpenWithAnyKey(suite, message, result);
    if ((body || framing == Framing::CompactStream) && header->sequence >= position.next)
    {
        result.skipped = static_cast<uint32_t>(header->sequence - position.next);
        position.next = uint64_t{header->sequence} + 1;
    }
    if (body)
    {
        position.key = result.header.key;
        Unpack(suite, std::move(*body), result);
    }
    return result;
}

KeyRing&
MessageCodec::GetKeys()
{
    return m_keys;
}

MessageCompressor&
MessageCodec::GetCompressor()
{
    return m_compressor;
}

bool
MessageCodec::NeedsCrc(const MessageSuite& suite) const
{
    const MessageFormat& format = GetFormat();
    // A compact header has too few bits of the sequence to show every gap in history.
    const bool mayHideGap = format.history && format.carrier == MessageFormat::Carrier::Lossy;
    const bool isChecked = suite.mac || (suite.cipher && suite.cipher->tagSize != 0);
    return !isChecked && (!format.compact || suite.cipher || mayHideGap);
}

Bytes
MessageCodec::GetImplied(const MessageHeader& header) const
{
    Bytes implied = m_fingerprint;
    if (GetFormat().compact)
    {
        AppendBigEndian(implied, header.stream, 4);
        AppendBigEndian(implied, header.sequence, 4);
    }
    return implied;
}

Bytes
MessageCodec::Seal(const MessageSuite& suite, Bytes body, Result& result)
{
    MessageHeader& header = result.header;
    MessageKeys& keys = *m_keys.Find(header.stream, header.key);
    const size_t checkedSize = body.size() + (NeedsCrc(suite) ? CRC_SIZE : 0);
    const size_t padding = suite.cipher ? GetPadding(*suite.cipher, checkedSize) : 0;
    header.bodySize =
        (suite.cipher ? suite.cipher->GetSealedSize(checkedSize + padding) : checkedSize) +
        (suite.mac ? suite.mac->tagSize : 0);
    Bytes message = GetImplied(header);
    const size_t impliedSize = message.size();
    Append(message, header.Serialize(GetFraming(GetFormat())));

    if (NeedsCrc(suite))
    {
        Append(body, GetCrc(message, body));
    }
    if (suite.cipher)
    {
        body.insert(body.end(), padding, static_cast<uint8_t>(padding));
        const size_t size = body.size();
        const Bytes nonce = MakeNonce(keys, *suite.cipher, header);
        body = keys.Use(*suite.cipher).Encrypt(nonce, message, body);
        result.steps.push_back({suite.cipher, Activity::Encrypt, size, body.size()});
    }
    Append(message, body);
    if (suite.mac)
    {
        const size_t size = message.size();
        Append(message, keys.Use(*suite.mac).Compute(message));
        result.steps.push_back({suite.mac, Activity::Authenticate, size, message.size()});
    }
    message.erase(message.begin(), message.begin() + impliedSize);
    return message;
}

std::optional<Bytes>
MessageCodec::Open(const MessageSuite& suite, ByteView message, Result& result)
{
    const MessageHeader& header = result.header;
    MessageKeys* keys = m_keys.Find(header.stream, header.key);
    if (!keys)
    {
        return std::nullopt;
    }
    Bytes implied = GetImplied(header);
    if (!implied.empty())
    {
        Append(implied, message);
        message = implied;
    }
    const ByteView front = message.Sub(0, message.size() - header.bodySize);

    ByteView sealed = message.Sub(front.size());
    if (const MacInfo* mac = suite.mac)
    {
        const ByteView tag = sealed.Sub(sealed.size() - std::min(mac->tagSize, sealed.size()));
        const ByteView covered = message.Sub(0, message.size() - tag.size());
        result.steps.push_back({mac, Activity::Authenticate, covered.size(), covered.size()});
        if (tag.size() < mac->tagSize || tag != keys->Use(*mac).Compute(covered))
        {
            return std::nullopt;
        }
        sealed = covered.Sub(front.size());
    }
    Bytes body;
    if (const CipherInfo* cipher = suite.cipher)
    {
        auto plain = keys->Use(*cipher).Decrypt(MakeNonce(*keys, *cipher, header), front, sealed);
        result.steps.push_back(
            {cipher, Activity::Decrypt, sealed.size(), plain ? plain->size() : sealed.size()});
        if (!plain)
        {
            return std::nullopt;
        }
        body = std::move(*plain);
        const size_t padding =
            cipher->blockSize > 1 && !body.empty() ? std::max<size_t>(body.back(), 1) : 0;
        if (!TakeTrailer(body, padding, [padding] { return Bytes(padding, padding); }))
        {
            return std::nullopt;
        }
    }
    else
    {
        body = sealed.Copy();
    }
    if (NeedsCrc(suite) && !TakeTrailer(body, CRC_SIZE, [&] { return GetCrc(front, body); }))
    {
        return std::nullopt;
    }
    return body;
}

std::optional<Bytes>
MessageCodec::OpenWithAnyKey(const MessageSuite& suite, ByteView message, Result& result)
{
    MessageHeader& header = result.header;
    const uint32_t oldest = m_positions[header.stream].key;
    try
    {
        header.key = m_keys.GetNewest(header.stream);
    }
    catch (const ConfigError&)
    {
        return std::nullopt; // the first key exchange has not ended
    }
    auto body = Open(suite, message, result);
    while (!body && header.key > oldest)
    {
        --header.key;
        body = Open(suite, message, result);
    }
    return body;
}

void
MessageCodec::Unpack(const MessageSuite& suite, Bytes body, Result& result)
{
    const MessageHeader& header = result.header;
    const auto signature = header.last ? TakeSignature(body) : Bytes();
    if (!signature || (header.last && !m_signer) || (header.restart && !GetFormat().history))
    {
        result.rejected = RejectReason::Malformed;
        return;
    }
    const CompressorInfo* compressor = header.compressor != 0 ? suite.compressor : nullptr;
    result.rejected = m_compressor.Unpack(header, compressor, body, result.steps);
    result.wantsRestart =
        result.rejected != RejectReason::Replay && m_compressor.WantsRestart(header.stream);
    if (m_signer && !result.rejected)
    {
        result.rejected = m_signer->Verify(header, body, *signature, result.steps);
    }
    MarkStream(suite, signature->size(), result);
    if (result.rejected)
    {
        return;
    }
    if (suite.cipher || suite.mac)
    {
        m_keys.ForgetBefore(header.stream, header.key);
    }
    result.bytes = std::move(body);
}

void
MessageCodec::MarkStream(const MessageSuite& suite, size_t signatureSize, Result& result) const
{
    const MessageFormat& format = GetFormat();
    const CompressorInfo* compressor = format.Tune(suite.compressor);
    const bool streams =
        compressor ? compressor->window != 0 : format.window != 0 || format.signature;
    if (streams && !format.delta) // the filter's columns run through the whole message
    {
        for (MessageStep& step : result.steps)
        {
            step.pieceSize = std::max(STREAM_PIECE_SIZE, signatureSize);
        }
    }
}

} // namespace ns3::cryptoenergy
