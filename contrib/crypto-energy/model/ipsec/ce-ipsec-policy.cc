// SPDX-License-Identifier: GPL-2.0-only

#include "ce-ipsec-policy.h"

#include "ns3/ce-config-error.h"
#include "ns3/tcp-l4-protocol.h"
#include "ns3/udp-l4-protocol.h"

namespace ns3::cryptoenergy
{

namespace
{

constexpr uint8_t IPV6_FRAGMENT = 44;

/// \return whether \p protocol is IPv6's hop-by-hop, routing, fragment or destination header
bool
IsExtensionHeader(uint8_t protocol)
{
    return protocol == 0 || protocol == 43 || protocol == IPV6_FRAGMENT || protocol == 60;
}

} // namespace

IpPrefix::IpPrefix(Ipv4Address address, uint8_t length)
    : m_address(4),
      m_length(length)
{
    if (length > 32)
    {
        throw ConfigError("an IPv4 prefix has at most 32 bits");
    }
    address.Serialize(m_address.data());
}

IpPrefix::IpPrefix(const Ipv6Address& address, uint8_t length)
    : m_address(16),
      m_length(length)
{
    if (length > 128)
    {
        throw ConfigError("an IPv6 prefix has at most 128 bits");
    }
    address.Serialize(m_address.data());
}

const Bytes&
IpPrefix::GetAddress() const
{
    return m_address;
}

bool
IpPrefix::Contains(ByteView address) const
{
    if (m_address.empty())
    {
        return true;
    }
    const size_t whole = m_length / 8;
    const unsigned rest = m_length % 8;
    return address.size() == m_address.size() &&
           address.Sub(0, whole) == ByteView(m_address).Sub(0, whole) &&
           (rest == 0 || (address[whole] ^ m_address[whole]) >> (8 - rest) == 0);
}

std::optional<IpFlow>
IpFlow::Read(const Packet& packet)
{
    std::array<uint8_t, 60> start{};
    const ByteView bytes(start.data(), packet.CopyData(start.data(), start.size()));
    const bool ipv6 = start[0] >> 4 == 6;
    IpFlow flow;
    flow.headerSize = ipv6 ? 40 : 4 * (start[0] & 0xf);
    if ((!ipv6 && start[0] >> 4 != 4) || flow.headerSize < 20 || bytes.size() < flow.headerSize)
    {
        return std::nullopt;
    }
    flow.source = (ipv6 ? bytes.Sub(8, 16) : bytes.Sub(12, 4)).Copy();
    flow.destination = (ipv6 ? bytes.Sub(24, 16) : bytes.Sub(16, 4)).Copy();
    flow.protocol = start[ipv6 ? 6 : 9];
    flow.laterFragment = !ipv6 && (ReadBigEndian(bytes.Sub(6, 2)) & 0x1fff) != 0;
    while (ipv6 && IsExtensionHeader(flow.protocol) && !flow.laterFragment)
    {
        const Bytes extension = flow.PeekPayload(packet, 0, 4);
        if (extension.size() < 4)
        {
            break;
        }
        const bool fragment = flow.protocol == IPV6_FRAGMENT;
        flow.laterFragment = fragment && ReadBigEndian(ByteView(extension).Sub(2)) >> 3 != 0;
        flow.protocol = extension[0];
        flow.headerSize += fragment ? 8 : 8 * (extension[1] + 1);
    }
    const bool isBeyond = flow.headerSize + 4 > start.size();
    const Bytes beyond = isBeyond ? flow.PeekPayload(packet, 0, 4) : Bytes();
    const ByteView ports = isBeyond ? ByteView(beyond) : bytes.Sub(flow.headerSize, 4);
    if ((flow.protocol == TcpL4Protocol::PROT_NUMBER ||
         flow.protocol == UdpL4Protocol::PROT_NUMBER) &&
        !flow.laterFragment && ports.size() == 4)
    {
        flow.sourcePort = ReadBigEndian(ports.Sub(0, 2));
        flow.destinationPort = ReadBigEndian(ports.Sub(2));
    }
    return flow;
}

Bytes
IpFlow::PeekPayload(const Packet& packet, size_t offset, size_t count) const
{
    Bytes start(headerSize + offset + count);
    start.resize(packet.CopyData(start.data(), start.size()));
    return ByteView(start).Sub(headerSize + offset).Copy();
}

IpsecSelector
IpsecSelector::GetReverse() const
{
    return {destination, source, protocol, destinationPort, sourcePort};
}

bool
IpsecPolicy::Matches(const IpFlow& flow) const
{
    const auto fits = [&](std::optional<uint16_t> wanted, std::optional<uint16_t> port) {
        return !wanted || wanted == port || (flow.laterFragment && action != Action::Bypass);
    };
    return selector.source.Contains(flow.source) &&
           selector.destination.Contains(flow.destination) &&
           selector.protocol.value_or(flow.protocol) == flow.protocol &&
           fits(selector.sourcePort, flow.sourcePort) &&
           fits(selector.destinationPort, flow.destinationPort);
}

} // namespace ns3::cryptoenergy
