// SPDX-License-Identifier: GPL-2.0-only

#include "ce-ipsec-layer.h"

#include <algorithm>

namespace ns3::cryptoenergy
{

namespace
{

constexpr size_t FIELD_SIZE = IpsecSequence::SIZE / 2;

uint64_t
ReadSequence(ByteView fields)
{
    return ReadBigEndian(fields.Sub(FIELD_SIZE, FIELD_SIZE));
}

} // namespace

IpsecSequence::IpsecSequence(uint32_t spi)
    : m_spi(spi)
{
}

void
IpsecSequence::StartAfter(uint32_t sequence)
{
    m_lastSent = sequence;
}

std::optional<Bytes>
IpsecSequence::Next()
{
    if (m_lastSent == UINT32_MAX)
    {
        return std::nullopt;
    }
    Bytes fields;
    AppendBigEndian(fields, m_spi, FIELD_SIZE);
    AppendBigEndian(fields, ++m_lastSent, FIELD_SIZE);
    return fields;
}

IpsecLayer::Verdict
IpsecSequence::Check(ByteView fields) const
{
    if (ReadBigEndian(fields.Sub(0, FIELD_SIZE)) != m_spi)
    {
        return DropReason::NoKey;
    }
    if (!m_window.IsFresh(ReadSequence(fields)))
    {
        return DropReason::Replay;
    }
    return std::nullopt;
}

void
IpsecSequence::Accept(ByteView fields)
{
    m_window.Accept(ReadSequence(fields));
}

IpsecCost::IpsecCost(CostModel& costs, const AlgorithmInfo& algorithm, Activity activity)
    : m_costs(costs),
      m_algorithm(algorithm),
      m_activity(activity)
{
}

void
IpsecCost::Charge(size_t bytes, WorkList& work)
{
    if (!m_function || bytes > m_mostBytes)
    {
        m_function = &m_costs.Get(m_algorithm.name, m_activity);
        m_costs.NoteMemory(Layer::Ipsec, m_algorithm, m_activity, bytes, bytes);
        m_mostBytes = bytes;
    }
    work.push_back((*m_function)(bytes));
}

IpsecMac::IpsecMac(const MacInfo& info, ByteView key, CostModel& costs)
    : m_info(info),
      m_mac(info.create(key)),
      m_cost(costs, info, Activity::Authenticate)
{
}

size_t
IpsecMac::GetIcvSize(const MacInfo& info)
{
    return std::max<size_t>(12, info.tagSize / 2);
}

size_t
IpsecMac::GetIcvSize() const
{
    return GetIcvSize(m_info);
}

Bytes
IpsecMac::Compute(ByteView message, WorkList& work)
{
    m_cost.Charge(message.size(), work);
    Bytes icv = m_mac->Compute(message);
    icv.resize(GetIcvSize());
    return icv;
}

} // namespace ns3::cryptoenergy
