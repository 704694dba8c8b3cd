// SPDX-License-Identifier: GPL-2.0-only

#ifndef CE_PACKET_TRANSFORM_H
#define CE_PACKET_TRANSFORM_H

#include "ns3/ce-bytes.h"
#include "ns3/ce-work.h"
#include "ns3/packet.h"

namespace ns3::cryptoenergy
{

/// Why a layer dropped a packet.
enum class DropReason : uint8_t
{
    QueueFull,
    Malformed,   ///< too short, or with impossible fields
    Integrity,   ///< altered, or protected with another key
    Replay,      ///< seen before, or too old to tell
    NoKey,       ///< no key or association fits it
    Unprotected, ///< it should have been protected
    Undelivered, ///< the link gave up on it, or its receiver is not there
    Policy,      ///< a rule says to discard it
};

std::string_view ToString(DropReason reason);

/**
 * \ingroup crypto-energy-pipeline
 * What a layer does to each packet, and what that costs. A CpuStage makes the packet wait for it.
 */
class PacketTransform : public SimpleRefCount<PacketTransform>
{
  public:
    /// What became of a packet.
    struct Outcome
    {
        Ptr<Packet> packet;                       ///< the same or a new one; null if it is dropped
        WorkList work;                            ///< charged even if it is dropped
        DropReason reason{DropReason::Malformed}; ///< if it is dropped
    };

    virtual ~PacketTransform() = default;

    /// Treat a packet on its way out.
    virtual Outcome Protect(Ptr<Packet> packet) = 0;

    /// Treat a packet on its way in.
    virtual Outcome Unprotect(Ptr<Packet> packet) = 0;

    /// \return the most bytes that Protect adds
    virtual uint32_t GetOverhead() const = 0;
};

/// \return the content of \p packet
Bytes ToBytes(const Packet& packet);

/// \return a new packet that holds \p bytes
Ptr<Packet> ToPacket(ByteView bytes);

/// Give \p to the uid and the tags of \p from; each byte tag then covers all of it.
void CopyTags(const Packet& from, Packet& to);

} // namespace ns3::cryptoenergy

#endif // CE_PACKET_TRANSFORM_H
