// SPDX-License-Identifier: GPL-2.0-only

#include "ce-suite-selector-private.h"

#include "ns3/ce-algorithm-sets.h"
#include "ns3/ce-cost-policy.h"

namespace ns3::cryptoenergy
{

SuiteSelector::SuiteSelector(const Names& names,
                             Ptr<EncodingPolicy> policy,
                             const MessageFormat& format)
    : m_fixed(MessageSuite::FromFixedNames(names.compression, names.cipher, names.mac)),
      m_deltaRecordSize(format.delta ? format.recordSize : 0)
{
    format.Check({names.compression, names.compressorSet, names.cipher});
    m_fixed.compressor = format.Tune(m_fixed.compressor);
    if (IsAuto(names.compression))
    {
        for (const CompressorInfo* member : ParseCompressorSet(names.compressorSet))
        {
            m_compressors.push_back(format.Tune(member));
        }
    }
    if (IsAuto(names.cipher))
    {
        m_ciphers = ParseCipherSet(names.cipherSet);
    }
    if (!m_compressors.empty() || !m_ciphers.empty())
    {
        m_policy = policy ? policy : Ptr<EncodingPolicy>(CreateObject<CostPolicy>());
    }
}

void
SuiteSelector::Start(Ptr<Node> node, Events events)
{
    if (!m_policy)
    {
        return;
    }
    m_meter.emplace(node, Layer::Application, std::move(events.getQueues));
    m_chooser.emplace(
        EncodingChooser::Setup{Cpu::Of(node),
                               Layer::Application,
                               m_policy,
                               m_compressors,
                               m_fixed.compressor,
                               m_ciphers,
                               m_fixed.cipher,
                               [this](const CipherInfo* cipher, size_t bytes, auto& calls) {
                                   return Seal(cipher, bytes, calls);
                               },
                               [this, getOutlook = std::move(events.getOutlook)] {
                                   SendingOutlook outlook = getOutlook();
                                   outlook.link = m_meter->GetEstimate();
                                   return outlook;
                               },
                               std::move(events.chosen)});
}

MessageSuite
SuiteSelector::Select(ByteView plain, WorkList& probes)
{
    if (!m_chooser)
    {
        return m_fixed;
    }
    // The policy sees what the compressor will. The codec charges for the filter.
    Bytes filtered;
    if (m_deltaRecordSize != 0)
    {
        filtered = DeltaFilter(m_deltaRecordSize).Apply(plain);
        plain = filtered;
    }
    const EncodingChoice choice = m_chooser->Choose(plain, probes);
    return {choice.compressor, choice.cipher, m_fixed.mac};
}

void
SuiteSelector::NoteSent(size_t bytes)
{
    if (m_meter)
    {
        m_meter->NoteSent(bytes);
    }
}

void
SuiteSelector::NoteAcknowledged()
{
    if (m_meter)
    {
        m_meter->Update();
    }
}

size_t
SuiteSelector::Seal(const CipherInfo* cipher,
                    size_t bytes,
                    std::vector<EncodingChooser::Call>& calls) const
{
    if (!m_fixed.mac && (!cipher || cipher->tagSize == 0))
    {
        bytes += sizeof(uint32_t); // the CRC
    }
    if (cipher)
    {
        bytes += cipher->blockSize > 1 ? cipher->blockSize - bytes % cipher->blockSize : 0;
        calls.push_back({cipher, Activity::Encrypt, bytes});
        bytes = cipher->GetSealedSize(bytes);
    }
    if (m_fixed.mac)
    {
        calls.push_back({m_fixed.mac, Activity::Authenticate, bytes});
        bytes += m_fixed.mac->tagSize;
    }
    return bytes;
}

} // namespace ns3::cryptoenergy
