// SPDX-License-Identifier: GPL-2.0-only

#include "ce-application.h"

#include "ce-suite-selector-private.h"

#include "ns3/ce-config-error.h"
#include "ns3/ce-packet-transform.h"
#include "ns3/ce-power-manager.h"
#include "ns3/ce-random-bytes.h"
#include "ns3/ce-sockets.h"
#include "ns3/ce-trace.h"
#include "ns3/log.h"
#include "ns3/simulator.h"

#include <cmath>
#include <utility>

namespace ns3::cryptoenergy
{

NS_LOG_COMPONENT_DEFINE("CryptoCompressApplication");
NS_OBJECT_ENSURE_REGISTERED(CryptoCompressApplication);

namespace
{

/// A reading's energy is spread over this time, and its message waits for it.
constexpr double READING_S = 0.001;

/// Hands messages to a sink without a network.
class DirectSender : public MessageSender
{
  public:
    DirectSender(const CryptoCompressApplication& owner,
                 Ptr<CryptoCompressSink> sink,
                 Events events)
        : m_owner(owner),
          m_sink(sink),
          m_events(std::move(events))
    {
    }

    void Connect() override
    {
        m_events.connected();
    }

    void Send(Bytes message) override
    {
        m_events.sent(ToPacket(message));
        m_sink->Inject(std::move(message), m_events.done, &m_owner);
    }

    LinkMeter::Queues GetQueues(uint32_t) const override
    {
        return {false, 0};
    }

    void Disconnect() override
    {
        m_events.disconnected();
    }

    void Close() override
    {
    }

  private:
    const CryptoCompressApplication& m_owner;
    Ptr<CryptoCompressSink> m_sink;
    Events m_events;
};

} // namespace

CryptoCompressApplication::CryptoCompressApplication()
    : m_seeds(CreateObject<UniformRandomVariable>()),
      m_gaps(CreateObject<ExponentialRandomVariable>())
{
}

CryptoCompressApplication::~CryptoCompressApplication() = default;

void
CryptoCompressApplication::CheckAttributes() const
{
    const MessageFormat format = GetSendingFormat();
    MakeSelector(format);
    format.FitMessageSize(m_messageSize);
    CheckSocketFactory(GetProtocol());
    OpenPayload(0);
}

int64_t
CryptoCompressApplication::AssignStreams(int64_t stream)
{
    m_seeds->SetStream(stream);
    m_gaps->SetStream(stream + 1);
    return 2;
}

void
CryptoCompressApplication::Release()
{
    m_hold = false;
    if (GetNode())
    {
        // The caller may be running on another node.
        Simulator::ScheduleWithContext(GetNode()->GetId(),
                                       Time(),
                                       &CryptoCompressApplication::Advance,
                                       Ptr(this));
    }
}

void
CryptoCompressApplication::Disconnect()
{
    if (m_state != State::Open)
    {
        throw ConfigError("only a sender whose connection is open can disconnect");
    }
    NS_LOG_INFO("disconnecting");
    m_state = State::Closing;
    if (m_sentMessages == m_offeredMessages)
    {
        m_sender->Disconnect();
    }
}

void
CryptoCompressApplication::Reconnect()
{
    if (m_state != State::Closed || !m_sender || m_failed)
    {
        throw ConfigError("only a running sender that has disconnected can connect again");
    }
    NS_LOG_INFO("connecting");
    m_demanded = false;
    m_state = State::Connecting;
    m_sender->Connect();
}

CryptoCompressApplication::State
CryptoCompressApplication::GetState() const
{
    return m_state;
}

void
CryptoCompressApplication::SetDirectSink(Ptr<CryptoCompressSink> sink)
{
    m_directSink = sink;
}

void
CryptoCompressApplication::PaceBy(Ptr<Node> node)
{
    m_pacedBy.push_back(node);
}

uint32_t
CryptoCompressApplication::GetStreamId() const
{
    const auto node = GetNode();
    uint32_t index = 0;
    while (index < node->GetNApplications() && node->GetApplication(index) != this)
    {
        ++index;
    }
    if (node->GetId() >= 1 << 20 || index >= 1 << 12)
    {
        throw ConfigError("nonces would repeat past 2^20 nodes, or 4096 applications on one");
    }
    return index << 20 | node->GetId();
}

MessageSuite
CryptoCompressApplication::GetFixedSuite() const
{
    return MessageSuite::FromFixedNames(m_compression, m_cipher, m_mac);
}

uint64_t
CryptoCompressApplication::GetOfferedMessages() const
{
    return m_offeredMessages;
}

uint64_t
CryptoCompressApplication::GetSentMessages() const
{
    return m_sentMessages;
}

uint64_t
CryptoCompressApplication::GetEncodedBytes() const
{
    return m_encodedBytes;
}

bool
CryptoCompressApplication::IsFinished() const
{
    return m_payload && m_offeredBytes == m_payload->GetSize() &&
           m_sentMessages == m_offeredMessages;
}

bool
CryptoCompressApplication::HasFailed() const
{
    return m_failed;
}

const std::string&
CryptoCompressApplication::WhyFailed() const
{
    return m_failure;
}

void
CryptoCompressApplication::DoDispose()
{
    m_state = State::Closed;
    m_timer.Cancel();
    m_sender.reset();
    m_selector.reset();
    m_session = nullptr;
    m_policy = nullptr;
    m_directSink = nullptr;
    m_pacedBy.clear();
    CryptoCompressEndpoint::DoDispose();
}

void
CryptoCompressApplication::StartApplication()
{
    const MessageFormat format = GetSendingFormat();
    m_selector = MakeSelector(format);
    format.FitMessageSize(m_messageSize);
    StartCodec(format, m_directSink ? nullptr : GetTransport());
    format.WarnOfCutDictionary(GetFixedSuite().compressor, Cpu::Of(GetNode())->GetCosts());
    if (format.history)
    {
        ConnectTrace(*PowerManager::Of(GetNode()),
                     "State",
                     MakeCallback(&CryptoCompressApplication::NotePowerState, this));
    }
    m_selector->Start(GetNode(),
                      {[this](uint32_t packets) {
                           return m_sender ? m_sender->GetQueues(packets)
                                           : LinkMeter::Queues{false, 0};
                       },
                       [this] { return GetOutlook(); },
                       [this](const EncodingChoice& choice) { m_chosenTrace(choice); }});
    m_streamId = GetStreamId();
    m_payload = OpenPayload(ReadBigEndian(DrawBytes(*m_seeds, 8)));
    if (format.recordSize == DeltaFilter::LINE)
    {
        m_payload = Payload::CutAtLines(std::move(m_payload));
    }
    m_session = GetObject<Session>();
    if (m_session)
    {
        ConnectTrace(*m_session,
                     "Established",
                     MakeCallback(&CryptoCompressApplication::Established, this));
    }
    m_sender = CreateSender();
    if (m_connectOnDemand)
    {
        Advance();
        return;
    }
    m_state = State::Connecting;
    m_sender->Connect();
}

std::unique_ptr<MessageSender>
CryptoCompressApplication::CreateSender()
{
    const MessageSender::Events events{
        [this] { Connected(); },
        [this] { Failed(); },
        [this](Ptr<const Packet> packet) {
            m_encodedBytes += packet->GetSize();
            m_txTrace(packet);
        },
        [this] { Sent(); },
        [this] { m_selector->NoteAcknowledged(); },
        [this] { Disconnected(); },
        [this](uint32_t sequence) { GetCodec().GetCompressor().Restart(m_streamId, sequence); },
    };
    if (m_directSink)
    {
        return std::make_unique<DirectSender>(*this, m_directSink, events);
    }
    return GetTransport()->CreateSender({GetNode(),
                                         m_remote,
                                         m_mtu,
                                         events,
                                         m_probe && !m_connectOnDemand,
                                         m_pacedBy,
                                         GetSocketWrapper(),
                                         m_session ? m_session->GetOverhead() : 0,
                                         GetCodec().GetFormat().compact});
}

void
CryptoCompressApplication::StopApplication()
{
    m_state = State::Closed;
    m_timer.Cancel();
    if (m_sender)
    {
        m_sender->Close();
    }
    m_sender.reset();
}

MessageFormat
CryptoCompressApplication::GetSendingFormat() const
{
    MessageFormat format = GetFormat();
    format.historyRestart = m_historyRestart;
    format.signedSize = m_signedSize;
    return format;
}

std::unique_ptr<SuiteSelector>
CryptoCompressApplication::MakeSelector(const MessageFormat& format) const
{
    return std::make_unique<SuiteSelector>(
        SuiteSelector::Names{m_compression, m_compressorSet, m_cipher, m_cipherSet, m_mac},
        m_policy,
        format);
}

void
CryptoCompressApplication::NotePowerState(PowerState, PowerState now)
{
    if (now == PowerState::DeepSleep && m_sender)
    {
        GetCodec().GetCompressor().Unload();
        GetCodec().GetFormat().WarnOfRetainedHistory(GetFixedSuite().compressor,
                                                     Cpu::Of(GetNode())->GetCosts());
    }
}

SendingOutlook
CryptoCompressApplication::GetOutlook() const
{
    SendingOutlook outlook;
    // Beside the energy of an endless stream, that of one message would be lost in rounding.
    constexpr double horizon = 1000;
    const auto leftBytes = static_cast<double>(m_payload->GetSize() - m_offeredBytes);
    // A message is longer than MessageSize if a single record is.
    const uint64_t size =
        std::max<uint64_t>(m_messageSize,
                           m_offeredBytes / std::max<uint64_t>(m_offeredMessages, 1));
    outlook.following = std::min(leftBytes / static_cast<double>(size), horizon);
    if (outlook.following > 0)
    {
        // Of Poisson arrivals, only the mean gap is known beforehand.
        const double nextS = m_poisson ? m_interval.GetSeconds()
                                       : m_due->GetSeconds() - Simulator::Now().GetSeconds();
        const double laterS = (std::ceil(outlook.following) - 1) * m_interval.GetSeconds();
        outlook.untilLastS = std::max(nextS + laterS, 0.0);
    }
    return outlook;
}

std::unique_ptr<Payload>
CryptoCompressApplication::OpenPayload(uint64_t seed) const
{
    return Payload::Open(m_source, m_size == 0 ? std::nullopt : std::optional(m_size), seed);
}

void
CryptoCompressApplication::Advance()
{
    if ((m_state == State::Open || m_state == State::Closing) && m_encoded && !m_sending)
    {
        Transmit();
    }
    const bool disconnected = m_state == State::Closed && m_sender && !m_failed && !m_demanded;
    if ((m_state != State::Open && !disconnected) || m_hold || m_encoding || m_encoded ||
        m_offeredBytes == m_payload->GetSize())
    {
        return;
    }
    const Time wait = m_due.value_or(Time()) - Simulator::Now();
    if (!wait.IsStrictlyPositive() && disconnected)
    {
        m_due = m_due.value_or(Simulator::Now()); // so that connecting does not shift the intervals
        m_demanded = true;
        m_dueTrace();
    }
    else if (!wait.IsStrictlyPositive())
    {
        Offer();
    }
    else if (m_timer.IsExpired())
    {
        m_timer = Simulator::Schedule(wait, &CryptoCompressApplication::Advance, this);
    }
}

void
CryptoCompressApplication::Offer()
{
    if (m_offeredMessages > UINT32_MAX)
    {
        throw ConfigError("nonces would repeat past 2^32 messages");
    }
    const Time gap = m_poisson ? Seconds(m_gaps->GetValue(m_interval.GetSeconds(), 0)) : m_interval;
    const Time due = m_due.value_or(Simulator::Now());
    m_due = due + Min(gap, Time::Max() - due);

    const Bytes plain = m_payload->Read(GetCodec().GetFormat().FitMessageSize(m_messageSize));
    const auto sequence = static_cast<uint32_t>(m_offeredMessages++);
    NS_LOG_INFO("message " << sequence << " of " << plain.size() << " bytes");
    m_offeredBytes += plain.size();
    m_encoding = true;

    m_offeredTrace(sequence, plain);
    if (m_session)
    {
        m_session->NoteMessage();
    }
    if (m_readingJ > 0)
    {
        PowerManager::Of(GetNode())->TakeReading(m_readingJ, Seconds(READING_S));
        Simulator::Schedule(Seconds(READING_S),
                            [self = Ptr(this), sequence, plain] { self->Select(sequence, plain); });
        return;
    }
    Select(sequence, plain);
}

void
CryptoCompressApplication::Select(uint32_t sequence, const Bytes& plain)
{
    WorkList probes;
    const MessageSuite suite = m_selector->Select(plain, probes);
    if (probes.empty())
    {
        Encode(suite, sequence, plain);
        return;
    }
    Cpu::Of(GetNode())->Submit(Layer::Application,
                               std::move(probes),
                               [this, suite, sequence, plain] { Encode(suite, sequence, plain); });
}

void
CryptoCompressApplication::Encode(const MessageSuite& suite, uint32_t sequence, ByteView plain)
{
    const bool isLast = m_offeredBytes == m_payload->GetSize() ||
                        (m_signedSize != 0 && m_offeredBytes % m_signedSize < plain.size());
    auto encoded = GetCodec().Encode(suite, m_streamId, sequence, plain, isLast);
    RunSteps(std::move(encoded.steps), [this, message = std::move(encoded.bytes)]() mutable {
        m_encoding = false;
        m_encoded = std::move(message);
        Advance();
    });
}

void
CryptoCompressApplication::Transmit()
{
    Bytes message = *std::exchange(m_encoded, std::nullopt);
    m_sending = true;
    m_selector->NoteSent(message.size());
    m_sender->Send(std::move(message));
}

void
CryptoCompressApplication::Connected()
{
    m_state = m_session ? State::Handshaking : State::Open;
    m_connectedTrace();
    if (m_session)
    {
        m_session->Open(m_streamId);
    }
    Advance();
}

void
CryptoCompressApplication::Established(uint32_t)
{
    if (m_state == State::Handshaking)
    {
        m_state = State::Open;
        if (!m_hold)
        {
            Release(); // which goes on outside the session's call
        }
    }
}

void
CryptoCompressApplication::Disconnected()
{
    m_state = State::Closed;
    if (m_session)
    {
        m_session->Suspend();
    }
    m_disconnectedTrace();
    Advance();
}

void
CryptoCompressApplication::Failed()
{
    m_failure = m_sender->WhyFailed();
    NS_LOG_WARN("the sender " << m_failure);
    m_state = State::Closed;
    m_failed = true;
    m_failedTrace();
    if (m_session)
    {
        m_session->End();
    }
}

void
CryptoCompressApplication::Sent()
{
    m_sending = false;
    ++m_sentMessages;
    if (m_state == State::Closing && m_sentMessages == m_offeredMessages)
    {
        m_sender->Disconnect();
    }
    if (IsFinished())
    {
        m_finishedTrace();
        if (m_session)
        {
            m_session->End();
        }
    }
    Advance();
    if (m_state == State::Open && m_sentMessages == m_offeredMessages)
    {
        m_idleTrace();
    }
}

} // namespace ns3::cryptoenergy
