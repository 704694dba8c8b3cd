// SPDX-License-Identifier: GPL-2.0-only

#ifndef CE_APPLICATION_H
#define CE_APPLICATION_H

#include "ce-payload.h"
#include "ce-sink.h"

#include "ns3/ce-encoding-policy.h"
#include "ns3/ce-ns3-compat.h"
#include "ns3/random-variable-stream.h"

namespace ns3::cryptoenergy
{

class SuiteSelector;
enum class PowerState : uint8_t;

/**
 * \ingroup crypto-energy-application
 * Cuts a payload into messages, really compresses and encrypts each, charges that to the node's
 * Cpu, and sends them to a CryptoCompressSink over a Transport, under any Session.
 *
 * It encodes the next message while the last is being sent. If Compression or Cipher is "auto", an
 * EncodingPolicy chooses for each message. Bad attributes are a ConfigError when it starts;
 * CryptoCompressHelper finds most of them earlier.
 */
class CryptoCompressApplication : public CryptoCompressEndpoint
{
  public:
    /// The life cycle of its connection, which starts again with Reconnect.
    enum class State : uint8_t
    {
        Closed,
        Connecting,  ///< its transport
        Handshaking, ///< its Session
        Open,
        Closing,
    };

    /// Signature of the Offered trace; \p plain lasts only for the call.
    using OfferedCallback = void (*)(uint32_t sequence, ByteView plain);

    static TypeId GetTypeId();

    CryptoCompressApplication();
    ~CryptoCompressApplication() override;

    /// \throws ConfigError for an unknown algorithm or a payload that cannot be read
    void CheckAttributes() const;

    /// Fix the streams for generated data and for arrivals. \return how many were used
    int64_t AssignStreams(int64_t stream) CE_ASSIGN_STREAMS_OVERRIDE;

    /// Let an application with the Hold attribute offer its messages.
    void Release();

    /**
     * Offer no more messages, send those that have been offered, and close the connection. The
     * Disconnected trace follows. \throws ConfigError unless the state is Open
     */
    void Disconnect();

    /// Connect and shake hands, again or on demand. \throws ConfigError unless it is disconnected
    void Reconnect();

    State GetState() const;

    /// Hand messages to \p sink without a network, to measure encoding and decoding alone.
    void SetDirectSink(Ptr<CryptoCompressSink> sink);

    /// Over UDP, also wait for the queues of \p node, as a sender tuned to the path would.
    void PaceBy(Ptr<Node> node);

    /// \return the number in this sender's messages, which no other application shares
    uint32_t GetStreamId() const;

    /// \return the algorithms that the attributes fix, with none for what is auto
    MessageSuite GetFixedSuite() const;

    uint64_t GetOfferedMessages() const;
    /// \return the messages that have been handed to the socket whole
    uint64_t GetSentMessages() const;
    /// \return the bytes that have been handed to the socket
    uint64_t GetEncodedBytes() const;
    /// \return whether the whole payload has been handed to the socket
    bool IsFinished() const;
    /// \return whether its connection broke or was closed by the peer, or its transport gave up
    bool HasFailed() const;

    /// \return a phrase such as "lost the connection"; empty unless HasFailed
    const std::string& WhyFailed() const;

  protected:
    void DoDispose() override;

  private:
    void StartApplication() override;
    void StopApplication() override;
    /// \return GetFormat, with what only a sender decides
    MessageFormat GetSendingFormat() const;
    /// \return what the attributes say of the algorithms
    std::unique_ptr<SuiteSelector> MakeSelector(const MessageFormat& format) const;
    /// Deep sleep loses the compressor's tables.
    void NotePowerState(PowerState, PowerState now);
    /// \return what is known of the messages after the one just offered
    SendingOutlook GetOutlook() const;
    std::unique_ptr<Payload> OpenPayload(uint64_t seed) const;
    std::unique_ptr<MessageSender> CreateSender();

    /// Offer the next message and send the encoded one, as far as each is possible now.
    void Advance();
    void Offer();
    void Select(uint32_t sequence, const Bytes& plain);
    void Encode(const MessageSuite& suite, uint32_t sequence, ByteView plain);
    void Transmit();
    void Connected();
    void Established(uint32_t);
    void Disconnected();
    void Failed();
    void Sent();

    Address m_remote;
    std::string m_source;
    uint64_t m_size{0};
    uint32_t m_messageSize{0};
    std::string m_compression;
    std::string m_cipher;
    std::string m_mac;
    std::string m_compressorSet;
    std::string m_cipherSet;
    uint32_t m_historyRestart{0};
    uint64_t m_signedSize{0};
    Ptr<EncodingPolicy> m_policy;
    Time m_interval;
    bool m_poisson{false};
    uint32_t m_mtu{0};
    bool m_probe{true};
    bool m_hold{false};
    bool m_connectOnDemand{false};
    double m_readingJ{0};
    Ptr<UniformRandomVariable> m_seeds;
    Ptr<ExponentialRandomVariable> m_gaps;
    Ptr<CryptoCompressSink> m_directSink;
    std::vector<Ptr<Node>> m_pacedBy;

    std::unique_ptr<SuiteSelector> m_selector;
    uint32_t m_streamId{0};
    std::unique_ptr<Payload> m_payload;
    std::unique_ptr<MessageSender> m_sender;
    Ptr<Session> m_session; ///< null if there is none
    State m_state{State::Closed};
    bool m_failed{false};
    bool m_demanded{false}; ///< the Due trace has fired, and Reconnect has not followed
    std::string m_failure;
    bool m_encoding{false};
    bool m_sending{false};
    std::optional<Bytes> m_encoded; ///< waits for the message before it
    std::optional<Time> m_due;      ///< when the next message arises, after the first
    EventId m_timer;
    uint64_t m_offeredBytes{0};
    uint64_t m_offeredMessages{0};
    uint64_t m_sentMessages{0};
    uint64_t m_encodedBytes{0};

    TracedCallback<> m_connectedTrace;
    TracedCallback<> m_disconnectedTrace;
    TracedCallback<> m_dueTrace;
    TracedCallback<> m_idleTrace;
    TracedCallback<uint32_t, ByteView> m_offeredTrace;
    TracedCallback<const EncodingChoice&> m_chosenTrace;
    TracedCallback<Ptr<const Packet>> m_txTrace;
    TracedCallback<> m_finishedTrace;
    TracedCallback<> m_failedTrace;
};

} // namespace ns3::cryptoenergy

#endif // CE_APPLICATION_H
