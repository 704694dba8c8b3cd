// SPDX-License-Identifier: GPL-2.0-only

#include "ce-ipsec-datagram.h"

#include <algorithm>

namespace ns3::cryptoenergy
{

namespace
{

/// Offsets in the header of RFC 791.
namespace v4
{
constexpr size_t TYPE_OF_SERVICE = 1;
constexpr size_t TOTAL_LENGTH = 2;
constexpr size_t IDENTIFICATION = 4;
constexpr size_t FLAGS_AND_OFFSET = 6;
constexpr size_t TIME_TO_LIVE = 8;
constexpr size_t PROTOCOL = 9;
constexpr size_t CHECKSUM = 10;
constexpr size_t SOURCE = 12;
constexpr size_t END = 20;
} // namespace v4

/// Offsets in the header of RFC 8200.
namespace v6
{
constexpr size_t PAYLOAD_LENGTH = 4;
constexpr size_t NEXT_HEADER = 6;
constexpr size_t HOP_LIMIT = 7;
constexpr size_t SOURCE = 8;
constexpr size_t END = 40;
} // namespace v6

constexpr uint8_t TUNNEL_TTL = 64;
constexpr uint8_t DSCP_MASK = 0xfc;

uint8_t
GetVersion(ByteView packet)
{
    return packet[0] >> 4;
}

/// \return the protocol number that announces \p packet inside another
uint8_t
GetTunnelProtocol(ByteView packet)
{
    return GetVersion(packet) == 6 ? 41 : 4;
}

void
Write16(Bytes& header, size_t offset, size_t value)
{
    header[offset] = static_cast<uint8_t>(value >> 8);
    header[offset + 1] = static_cast<uint8_t>(value);
}

/// \return the length of the header, if \p bytes are exactly one packet
std::optional<size_t>
FindHeaderSize(ByteView bytes)
{
    if (bytes.size() < v4::END || bytes.size() > IpDatagram::MAX_SIZE)
    {
        return std::nullopt;
    }
    if (GetVersion(bytes) == 6 &&
        v6::END + ReadBigEndian(bytes.Sub(v6::PAYLOAD_LENGTH, 2)) == bytes.size())
    {
        return v6::END;
    }
    const size_t size = size_t{4} * (bytes[0] & 0x0f);
    if (GetVersion(bytes) == 4 && size >= v4::END && size <= bytes.size() &&
        ReadBigEndian(bytes.Sub(v4::TOTAL_LENGTH, 2)) == bytes.size())
    {
        return size;
    }
    return std::nullopt;
}

/// \return the Internet checksum (RFC 1071)
uint16_t
GetChecksum(ByteView header)
{
    uint64_t sum = 0;
    for (size_t offset = 0; offset < header.size(); offset += 2)
    {
        sum += header[offset] << 8 | header[offset + 1];
        sum = (sum & 0xffff) + (sum >> 16);
    }
    return static_cast<uint16_t>(~sum);
}

/// Apply RFC 4302, appendix A.1, to an IPv4 header. \return whether its options are well formed
bool
ZeroMutableOptions(Bytes& header)
{
    constexpr uint8_t END_OF_LIST = 0;
    constexpr uint8_t NO_OPERATION = 1;
    // The three security options, Router Alert, and Sender Directed Multi-Destination Delivery.
    constexpr std::array<uint8_t, 5> IMMUTABLE{130, 133, 134, 148, 149};

    for (size_t offset = v4::END; offset < header.size() && header[offset] != END_OF_LIST;)
    {
        const ByteView rest = ByteView(header).Sub(offset);
        if (rest[0] == NO_OPERATION)
        {
            ++offset;
            continue;
        }
        const size_t length = rest.size() < 2 ? 0 : rest[1];
        if (length < 2 || length > rest.size())
        {
            return false;
        }
        if (std::find(IMMUTABLE.begin(), IMMUTABLE.end(), rest[0]) == IMMUTABLE.end())
        {
            std::fill_n(&header[offset], length, 0);
        }
        offset += length;
    }
    return true;
}

} // namespace

IpDatagram::IpDatagram(Bytes header, Bytes payload)
    : m_header(std::move(header)),
      m_payload(std::move(payload))
{
}

std::optional<IpDatagram>
IpDatagram::Parse(ByteView bytes)
{
    const auto headerSize = FindHeaderSize(bytes);
    if (!headerSize)
    {
        return std::nullopt;
    }
    return IpDatagram(bytes.Sub(0, *headerSize).Copy(), bytes.Sub(*headerSize).Copy());
}

IpDatagram
IpDatagram::MakeTunnel(ByteView source, ByteView destination, uint16_t identification, Bytes inner)
{
    const uint64_t firstWord = ReadBigEndian(ByteView(inner).Sub(0, 2));
    const size_t dscp = (GetVersion(inner) == 6 ? firstWord >> 4 : firstWord) & DSCP_MASK;
    const bool ipv6 = source.size() == 16;
    Bytes header(ipv6 ? v6::SOURCE : v4::SOURCE);
    if (ipv6)
    {
        Write16(header, 0, 0x6000 | (dscp << 4));
        header[v6::HOP_LIMIT] = TUNNEL_TTL;
    }
    else
    {
        Write16(header, 0, 0x4500 | dscp);
        Write16(header, v4::IDENTIFICATION, identification);
        header[v4::TIME_TO_LIVE] = TUNNEL_TTL;
    }
    Append(header, source);
    Append(header, destination);

    IpDatagram outer(std::move(header), {});
    const uint8_t protocol = GetTunnelProtocol(inner);
    outer.SetPayload(protocol, std::move(inner));
    return outer;
}

size_t
IpDatagram::GetBaseHeaderSize(bool ipv6)
{
    return ipv6 ? v6::END : v4::END;
}

bool
IpDatagram::IsIpv6() const
{
    return GetVersion(m_header) == 6;
}

uint8_t
IpDatagram::GetProtocol() const
{
    return m_header[IsIpv6() ? v6::NEXT_HEADER : v4::PROTOCOL];
}

bool
IpDatagram::IsTunnel() const
{
    return FindHeaderSize(m_payload) && GetProtocol() == GetTunnelProtocol(m_payload);
}

ByteView
IpDatagram::GetHeader() const
{
    return m_header;
}

ByteView
IpDatagram::GetPayload() const
{
    return m_payload;
}

size_t
IpDatagram::GetSize() const
{
    return m_header.size() + m_payload.size();
}

void
IpDatagram::SetPayload(uint8_t protocol, Bytes payload)
{
    m_payload = std::move(payload);
    if (IsIpv6())
    {
        m_header[v6::NEXT_HEADER] = protocol;
        Write16(m_header, v6::PAYLOAD_LENGTH, m_payload.size());
        return;
    }
    m_header[v4::PROTOCOL] = protocol;
    Write16(m_header, v4::TOTAL_LENGTH, GetSize());
    Write16(m_header, v4::CHECKSUM, 0);
    Write16(m_header, v4::CHECKSUM, GetChecksum(m_header));
}

std::optional<Bytes>
IpDatagram::GetImmutableHeader() const
{
    Bytes header = m_header;
    if (IsIpv6())
    {
        Write16(header, 0, 0x6000); // the traffic class and flow label follow the version
        Write16(header, 2, 0);
        header[v6::HOP_LIMIT] = 0;
        return header;
    }
    header[v4::TYPE_OF_SERVICE] = 0;
    header[v4::TIME_TO_LIVE] = 0;
    Write16(header, v4::FLAGS_AND_OFFSET, 0);
    Write16(header, v4::CHECKSUM, 0);
    if (!ZeroMutableOptions(header))
    {
        return std::nullopt;
    }
    return header;
}

Bytes
IpDatagram::Serialize() const
{
    Bytes bytes;
    bytes.reserve(GetSize());
    Append(bytes, m_header);
    Append(bytes, m_payload);
    return bytes;
}

} // namespace ns3::cryptoenergy
