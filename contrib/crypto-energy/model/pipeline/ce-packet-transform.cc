// SPDX-License-Identifier: GPL-2.0-only

#include "ce-packet-transform.h"

#include <array>
#include <memory>

namespace ns3::cryptoenergy
{

namespace
{

/// \return the tag behind an iterator's \p item; null if its type cannot be constructed
template <typename Item>
std::unique_ptr<Tag>
ReadTag(const Item& item)
{
    if (!item.GetTypeId().HasConstructor())
    {
        return nullptr;
    }
    std::unique_ptr<Tag> tag(dynamic_cast<Tag*>(item.GetTypeId().GetConstructor()()));
    if (tag)
    {
        item.GetTag(*tag);
    }
    return tag;
}

} // namespace

std::string_view
ToString(DropReason reason)
{
    constexpr std::array names{"queue-full",
                               "malformed",
                               "integrity",
                               "replay",
                               "no-key",
                               "unprotected",
                               "undelivered",
                               "policy"};
    return names.at(static_cast<size_t>(reason));
}

Bytes
ToBytes(const Packet& packet)
{
    Bytes bytes(packet.GetSize());
    packet.CopyData(bytes.data(), packet.GetSize());
    return bytes;
}

Ptr<Packet>
ToPacket(ByteView bytes)
{
    return bytes.empty() ? Create<Packet>()
                         : Create<Packet>(bytes.data(), static_cast<uint32_t>(bytes.size()));
}

void
CopyTags(const Packet& from, Packet& to)
{
    // Only a copy keeps the uid, by which AODV knows a broadcast, and the packet tags that have no
    // constructor. With printing enabled it loses the uid if it is ever empty.
    const Ptr<Packet> tagged = from.Copy();
    tagged->RemoveAllByteTags();
    tagged->AddAtEnd(&to);
    tagged->RemoveAtStart(from.GetSize());
    for (auto tags = from.GetByteTagIterator(); tags.HasNext();)
    {
        if (const auto tag = ReadTag(tags.Next()))
        {
            tagged->AddByteTag(*tag);
        }
    }
    to = *tagged;
}

} // namespace ns3::cryptoenergy
