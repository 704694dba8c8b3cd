// SPDX-License-Identifier: GPL-2.0-only

#include "ce-message-header.h"
#include "ce-pacer-private.h"
#include "ce-sockets.h"
#include "ce-transport.h"

#include "ns3/ce-config-error.h"
#include "ns3/ce-packet-transform.h"
#include "ns3/simulator.h"

#include <utility>

namespace ns3::cryptoenergy
{

namespace
{

/**
 * The first byte of a datagram. The rest are varints, and then data. A compact message that fits
 * is a datagram by itself, and has MessageHeader::COMPACT_MARK there.
 */
enum DatagramKind : uint8_t
{
    WHOLE, ///< message number, data
    PIECE, ///< message number, index, count, data
    PROBE, ///< asks the sink for an ANSWER
    ANSWER,
    RESTART, ///< from the sink: the sequence of a message that came without its history
};

/// The longest header, and a byte of data.
constexpr uint32_t MIN_DATAGRAM_SIZE = 17;

Ptr<Socket>
Wrap(const SocketWrapper& wrap, Ptr<Socket> socket)
{
    return wrap ? wrap(socket) : socket;
}

/// \return the bytes of a datagram that are the transport's own
size_t
GetRoom(const MessageSender::Setup& setup)
{
    const uint32_t size = GetDatagramSize(setup.mtu, setup.remote);
    if (size < setup.overhead + MIN_DATAGRAM_SIZE)
    {
        throw ConfigError("an MTU of " + std::to_string(setup.mtu) + " leaves no room for data");
    }
    return size - setup.overhead;
}

/// Splits messages into datagrams, and paces them.
class DatagramSender : public MessageSender
{
  public:
    DatagramSender(TypeId protocol, Setup setup)
        : m_setup(std::move(setup)),
          m_socket(Wrap(m_setup.wrap, OpenSocketFor(m_setup.node, protocol, m_setup.remote))),
          m_datagramSize(GetRoom(m_setup)),
          m_pacer(m_setup.node, m_setup.remote, m_setup.pacedBy, [this] { Write(); })
    {
        m_socket->SetAllowBroadcast(true);
        m_socket->Connect(m_setup.remote);
        m_socket->SetRecvCallback(MakeCallback(&DatagramSender::Read, this));
    }

    ~DatagramSender() override
    {
        m_probe.Cancel();
        Silence(*m_socket);
    }

    void Connect() override
    {
        // Only the first time, as the probe is not part of any real protocol.
        const bool probe = std::exchange(m_setup.probe, false);
        m_probe =
            Simulator::ScheduleNow(probe ? &DatagramSender::Probe : &DatagramSender::Connected,
                                   this);
    }

    void Send(Bytes message) override
    {
        m_message = std::move(message);
        m_index = 0;
        m_count = 1;
        // The header grows with the count, so settle on one that leaves room for its last index.
        for (;;)
        {
            m_pieceSize = m_datagramSize - MakeHeader(m_count - 1).size();
            const uint32_t needed = (m_message.size() + m_pieceSize - 1) / m_pieceSize;
            if (needed <= m_count)
            {
                break;
            }
            m_count = needed;
        }
        Write();
    }

    LinkMeter::Queues GetQueues(uint32_t packets) const override
    {
        const size_t unwritten = ByteView(m_message).Sub(m_index * m_pieceSize).size();
        // A queue may count fragments, but holds no more datagrams than the pacer allows.
        const size_t queued =
            std::min(packets, m_pacer.GetLimit()) * std::min(m_pieceSize, m_message.size());
        return {packets != 0 || unwritten != 0, unwritten + queued};
    }

    /// The socket stays, so that the receiver goes on counting this sender's messages.
    void Disconnect() override
    {
        m_disconnecting = true;
        Write();
    }

    void Close() override
    {
        m_socket->Close();
    }

  private:
    void Probe()
    {
        if (m_pacer.MayProbe())
        {
            m_socket->Send(ToPacket(Bytes{PROBE}));
        }
        m_probe = Simulator::Schedule(Seconds(1), &DatagramSender::Probe, this);
    }

    void Read(Ptr<Socket>)
    {
        while (const auto packet = m_socket->Recv())
        {
            const Bytes datagram = ToBytes(*packet);
            ByteView rest = ByteView(datagram).Sub(1);
            if (const auto sequence = TakeVarint(rest);
                sequence && datagram.front() == RESTART && m_setup.events.restartAsked)
            {
                m_setup.events.restartAsked(*sequence);
            }
            if (m_probe.IsExpired() || datagram != Bytes{ANSWER})
            {
                continue;
            }
            if (IsIpAddress(m_setup.remote))
            {
                Connected();
                continue;
            }
            // A session may bind a PacketSocket, which a node cannot take while it delivers a
            // frame.
            m_probe.Cancel();
            m_probe = Simulator::ScheduleNow(&DatagramSender::Connected, this);
        }
    }

    void Connected()
    {
        m_probe.Cancel();
        m_setup.events.connected();
    }

    Bytes MakeHeader(uint32_t index) const
    {
        if (m_setup.compact && m_count == 1)
        {
            return {};
        }
        Bytes header{m_count == 1 ? WHOLE : PIECE};
        AppendVarint(header, m_number);
        if (m_count > 1)
        {
            AppendVarint(header, index);
            AppendVarint(header, m_count);
        }
        return header;
    }

    void Write()
    {
        while (m_index < m_count && m_pacer.MaySend())
        {
            Bytes datagram = MakeHeader(m_index);
            Append(datagram, ByteView(m_message).Sub(m_index * m_pieceSize, m_pieceSize));
            const auto packet = ToPacket(datagram);
            m_setup.events.sent(packet);
            m_socket->Send(packet); // without a route it is lost, like any other
            if (++m_index == m_count)
            {
                ++m_number;
                m_setup.events.done();
                return;
            }
        }
        if (m_disconnecting && m_pacer.MayRest())
        {
            m_disconnecting = false;
            m_setup.events.disconnected();
        }
    }

    Setup m_setup;
    Ptr<Socket> m_socket;
    size_t m_datagramSize;
    Pacer m_pacer;
    EventId m_probe;
    Bytes m_message;
    size_t m_pieceSize{0};
    uint32_t m_number{0};
    uint32_t m_index{0};
    uint32_t m_count{0};
    bool m_disconnecting{false};
};

/// Reassembles one message at a time for each sender; a later message ends the wait for a piece.
class DatagramReceiver : public MessageReceiver
{
  public:
    DatagramReceiver(TypeId protocol, Setup setup)
        : m_events(std::move(setup.events)),
          m_socket(Wrap(setup.wrap, OpenSocket(setup.node, protocol, setup.local))),
          m_compact(setup.compact)
    {
        m_socket->SetRecvCallback(MakeCallback(&DatagramReceiver::Read, this));
    }

    ~DatagramReceiver() override
    {
        Silence(*m_socket);
    }

    void Resume() override
    {
        Read(m_socket);
    }

    void AskRestart(const Address& at, uint32_t sequence) override
    {
        Bytes request{RESTART};
        AppendVarint(request, sequence);
        m_socket->SendTo(ToPacket(request), 0, at);
    }

    void Close() override
    {
        m_socket->Close();
        for (const auto& [address, source] : m_sources)
        {
            if (!source.pieces.empty())
            {
                m_events.lost(1);
            }
        }
    }

  private:
    /// What has come from one sender.
    struct Source
    {
        uint64_t number{0}; ///< of the message that is awaited
        uint32_t count{0};
        std::map<uint32_t, Bytes> pieces;
    };

    void Read(Ptr<Socket>)
    {
        // What the sink has no room for stays in the socket, until that overflows.
        while (m_events.hasRoom() && m_socket->GetRxAvailable() > 0)
        {
            Address from;
            const auto packet = m_socket->RecvFrom(from);
            const Bytes datagram = ToBytes(*packet);
            if (datagram == Bytes{PROBE})
            {
                m_socket->SendTo(ToPacket(Bytes{ANSWER}), 0, from);
                continue;
            }
            m_events.received(packet, from);
            if (m_compact && !datagram.empty() && (datagram[0] & MessageHeader::COMPACT_MARK) != 0)
            {
                // A link repeats a frame whose acknowledgement was lost.
                if (std::exchange(m_lastCompact[from], datagram) != datagram)
                {
                    m_events.message(datagram, 1);
                }
            }
            else if (!Add(m_sources[from], datagram))
            {
                m_events.malformed();
            }
        }
    }

    /// \return whether \p datagram was well formed
    bool Add(Source& source, ByteView datagram)
    {
        if (datagram.empty() || datagram[0] > PIECE)
        {
            return false;
        }
        ByteView data = datagram.Sub(1);
        const auto number = TakeVarint(data);
        const auto index = datagram[0] == PIECE ? TakeVarint(data) : 0;
        const auto count = datagram[0] == PIECE ? TakeVarint(data) : 1;
        if (!number || !index || !count || *index >= *count)
        {
            return false;
        }
        if (*number < source.number)
        {
            return true; // a duplicate, or already counted as lost
        }
        if (*number > source.number)
        {
            m_events.lost(*number - source.number);
            source = {*number, 0, {}};
        }
        if (!source.pieces.empty() && source.count != *count)
        {
            return false;
        }
        source.count = *count;
        source.pieces.emplace(*index, data.Copy());
        if (source.pieces.size() == source.count)
        {
            Bytes message;
            for (const auto& [position, piece] : source.pieces)
            {
                Append(message, piece);
            }
            source = {source.number + 1, 0, {}};
            m_events.message(std::move(message), *count);
        }
        return true;
    }

    Events m_events;
    Ptr<Socket> m_socket;
    bool m_compact;
    std::map<Address, Source> m_sources;
    std::map<Address, Bytes> m_lastCompact;
};

} // namespace

NS_OBJECT_ENSURE_REGISTERED(DatagramTransport);

TypeId
DatagramTransport::GetTypeId()
{
    static TypeId tid = TypeId("ns3::cryptoenergy::DatagramTransport")
                            .SetParent<Transport>()
                            .SetGroupName("CryptoEnergy");
    return tid;
}

DatagramTransport::DatagramTransport(TypeId protocol)
    : m_protocol(protocol)
{
}

std::unique_ptr<MessageSender>
DatagramTransport::CreateSender(MessageSender::Setup setup) const
{
    return std::make_unique<DatagramSender>(m_protocol, std::move(setup));
}

std::unique_ptr<MessageReceiver>
DatagramTransport::CreateReceiver(MessageReceiver::Setup setup) const
{
    return std::make_unique<DatagramReceiver>(m_protocol, std::move(setup));
}

bool
DatagramTransport::IsReliable() const
{
    return false;
}

} // namespace ns3::cryptoenergy
