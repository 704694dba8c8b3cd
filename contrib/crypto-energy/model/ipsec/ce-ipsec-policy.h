// SPDX-License-Identifier: GPL-2.0-only

#ifndef CE_IPSEC_POLICY_H
#define CE_IPSEC_POLICY_H

#include "ce-ipsec-association.h"

#include "ns3/ipv4-address.h"
#include "ns3/ipv6-address.h"

namespace ns3::cryptoenergy
{

/**
 * \ingroup crypto-energy-ipsec
 * A range of IPv4 or IPv6 addresses.
 */
class IpPrefix
{
  public:
    /// Every address of both families.
    IpPrefix() = default;
    IpPrefix(Ipv4Address address, uint8_t length = 32);
    IpPrefix(const Ipv6Address& address, uint8_t length = 128);

    /// \return 4 or 16 bytes; none for every address
    const Bytes& GetAddress() const;

    bool Contains(ByteView address) const;

  private:
    Bytes m_address;
    uint8_t m_length{0};
};

/**
 * \ingroup crypto-energy-ipsec
 * What policies look at in a packet.
 */
struct IpFlow
{
    /// \return the flow of \p packet, which starts with its IP header; nothing if that is bad
    static std::optional<IpFlow> Read(const Packet& packet);

    /// \return \p count bytes from \p offset past the headers of \p packet; fewer if it ends
    Bytes PeekPayload(const Packet& packet, size_t offset, size_t count) const;

    Bytes source;
    Bytes destination;
    uint8_t protocol{0};
    std::optional<uint16_t> sourcePort; ///< of TCP or UDP
    std::optional<uint16_t> destinationPort;
    bool laterFragment{false}; ///< so its ports cannot be known
    uint32_t headerSize{0};
};

/**
 * \ingroup crypto-energy-ipsec
 * The traffic that a policy is for. What is left out matches everything.
 */
struct IpsecSelector
{
    /// \return the selector of the answers
    IpsecSelector GetReverse() const;

    IpPrefix source{};
    IpPrefix destination{};
    std::optional<uint8_t> protocol{};
    std::optional<uint16_t> sourcePort{};
    std::optional<uint16_t> destinationPort{};
};

/**
 * \ingroup crypto-energy-ipsec
 * An entry of the security policy database (RFC 4301, section 4.4.1).
 */
struct IpsecPolicy
{
    /// What happens to the traffic.
    enum class Action : uint8_t
    {
        Protect,
        Bypass,
        Discard,
    };

    /// A later fragment matches whatever the ports are, unless that would let it bypass IPsec.
    bool Matches(const IpFlow& flow) const;

    IpsecSelector selector;
    Action action{Action::Bypass};
    IpsecAssociationConfig association{}; ///< if the action is Protect
};

} // namespace ns3::cryptoenergy

#endif // CE_IPSEC_POLICY_H
