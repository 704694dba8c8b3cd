// SPDX-License-Identifier: GPL-2.0-only

#include "ce-coap-transport.h"

#include "../ce-engine-private.h"
#include "../ce-pacer-private.h"
#include "ce-coap-server.h"

#include "ns3/boolean.h"
#include "ns3/ce-answer-wait.h"
#include "ns3/ce-message-header.h"
#include "ns3/ce-packet-transform.h"
#include "ns3/ce-sockets.h"
#include "ns3/log.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

#include <utility>

namespace ns3::cryptoenergy
{

NS_LOG_COMPONENT_DEFINE("CryptoEnergyCoap");
NS_OBJECT_ENSURE_REGISTERED(CoapTransport);

namespace
{

/// Connects a CoapClient to a socket and to the simulator's clock.
class CoapSender : public MessageSender
{
  public:
    CoapSender(CoapClient client, Setup setup)
        : m_setup(std::move(setup)),
          m_client(std::move(client)),
          m_socket(
              OpenSocketFor(m_setup.node, GetDatagramProtocol(m_setup.remote), m_setup.remote)),
          m_pacer(m_setup.node, m_setup.remote, m_setup.pacedBy, [this] { Advance(); })
    {
        m_socket = m_setup.wrap ? m_setup.wrap(m_socket) : m_socket;
        m_socket->Connect(m_setup.remote);
        m_socket->SetRecvCallback(MakeCallback(&CoapSender::Read, this));
    }

    ~CoapSender() override
    {
        m_connecting.Cancel();
        m_timer.Cancel();
        Silence(*m_socket);
    }

    void Connect() override
    {
        // Only the first time, since a device that wakes has no reason to ping.
        m_pinging = std::exchange(m_setup.probe, false);
        m_connecting = m_pinging ? Simulator::ScheduleNow(&CoapSender::Ping, this)
                                 : Simulator::ScheduleNow(&CoapSender::Connected, this);
    }

    void Send(Bytes message) override
    {
        m_next = std::move(message);
        Advance();
    }

    LinkMeter::Queues GetQueues(uint32_t packets) const override
    {
        const size_t unsent = m_client.GetUnsentBytes() + (m_next ? m_next->size() : 0);
        // Waiting for an acknowledgement holds up the next message as a queue does.
        return {packets != 0 || !m_client.IsIdle(),
                unsent + std::min(packets, m_pacer.GetLimit()) * m_lastSize};
    }

    /// The socket stays, and with it the address by which a session may know this sender.
    void Disconnect() override
    {
        m_disconnecting = true;
        Advance();
    }

    void Close() override
    {
        m_socket->Close();
    }

    std::string WhyFailed() const override
    {
        return m_client.WhyFailed().value_or("");
    }

  private:
    void Ping()
    {
        m_wait.Begin(m_setup.node);
        if (m_pacer.MayProbe())
        {
            m_socket->Send(ToPacket(m_client.MakePing()));
        }
        m_connecting = Simulator::Schedule(Seconds(1), &CoapSender::Ping, this);
    }

    void Connected()
    {
        m_wait.End();
        m_setup.events.connected();
    }

    void Read(Ptr<Socket>)
    {
        while (const auto packet = m_socket->Recv())
        {
            if (std::exchange(m_pinging, false))
            {
                m_connecting.Cancel();
                m_connecting = Simulator::ScheduleNow(&CoapSender::Connected, this);
            }
            m_client.Receive(ToBytes(*packet), GetEngineTime());
        }
        m_setup.events.acknowledged();
        Advance();
    }

    void Expire()
    {
        NS_LOG_INFO("no answer in time");
        m_client.Expire();
        Advance();
    }

    /// Send what may go, set the timer, and tell the application, which may call again at once.
    void Advance()
    {
        if (m_failed)
        {
            return;
        }
        if (m_client.IsIdle() && m_next)
        {
            m_client.Post(*std::exchange(m_next, std::nullopt));
            m_writing = true;
        }
        Write();
        m_timer.Cancel();
        if (const auto deadline = m_client.GetDeadline())
        {
            m_timer = Simulator::Schedule(GetDelayUntil(*deadline), &CoapSender::Expire, this);
        }
        else if (!m_pinging)
        {
            m_wait.End();
        }

        if (m_client.WhyFailed())
        {
            NS_LOG_WARN("the client " << WhyFailed());
            m_failed = true;
            m_setup.events.failed();
        }
        else if (m_writing && m_client.GetUnsentBytes() == 0)
        {
            m_writing = false;
            m_setup.events.done();
        }
        else if (m_disconnecting && m_client.IsIdle() && m_pacer.MayRest())
        {
            m_disconnecting = false;
            m_setup.events.disconnected();
        }
    }

    void Write()
    {
        while (!m_client.WhyFailed() && m_client.HasDatagram() && m_pacer.MaySend())
        {
            const auto packet = ToPacket(m_client.TakeDatagram(GetEngineTime()).value_or(Bytes()));
            if (m_client.GetDeadline())
            {
                m_wait.Begin(m_setup.node);
            }
            m_lastSize = packet->GetSize();
            m_setup.events.sent(packet);
            m_socket->Send(packet); // without a route it is lost, like any other
        }
    }

    Setup m_setup;
    CoapClient m_client;
    Ptr<Socket> m_socket;
    Pacer m_pacer;
    AnswerWait m_wait;
    EventId m_connecting;
    EventId m_timer;
    std::optional<Bytes> m_next; ///< waits until the message before it is acknowledged
    size_t m_lastSize{0};        ///< of a datagram
    bool m_pinging{false};
    bool m_writing{false}; ///< the application has yet to hear that the client's message has left
    bool m_disconnecting{false};
    bool m_failed{false};
};

/// Gives each sender a CoapServer.
class CoapReceiver : public MessageReceiver
{
  public:
    CoapReceiver(CoapServer blank, Setup setup)
        : m_events(std::move(setup.events)),
          m_blank(std::move(blank)),
          m_socket(OpenSocket(setup.node, GetDatagramProtocol(setup.local), setup.local))
    {
        m_socket = setup.wrap ? setup.wrap(m_socket) : m_socket;
        m_socket->SetRecvCallback(MakeCallback(&CoapReceiver::Read, this));
    }

    ~CoapReceiver() override
    {
        Silence(*m_socket);
    }

    void Resume() override
    {
        Read(m_socket);
    }

    void Close() override
    {
        m_socket->Close();
        for (const auto& [address, server] : m_servers)
        {
            if (server.IsInBody())
            {
                m_events.lost(1);
            }
        }
    }

  private:
    void Read(Ptr<Socket>)
    {
        // What the sink has no room for stays in the socket, unacknowledged.
        while (m_events.hasRoom() && m_socket->GetRxAvailable() > 0)
        {
            Address from;
            const auto packet = m_socket->RecvFrom(from);
            CoapServer& server = m_servers.try_emplace(from, m_blank).first->second;
            auto outcome = server.Receive(ToBytes(*packet), GetEngineTime());
            if (outcome.answer)
            {
                m_socket->SendTo(ToPacket(*outcome.answer), 0, from);
            }
            if (!outcome.isPing)
            {
                m_events.received(packet, from);
            }
            if (outcome.isRefused)
            {
                m_events.malformed();
            }
            if (outcome.lostBody)
            {
                m_events.lost(1);
            }
            if (outcome.body)
            {
                m_events.message(std::move(*outcome.body), outcome.blocks);
            }
        }
    }

    Events m_events;
    CoapServer m_blank;
    Ptr<Socket> m_socket;
    std::map<Address, CoapServer> m_servers;
};

} // namespace

TypeId
CoapTransport::GetTypeId()
{
    using Self = CoapTransport;
    static TypeId tid =
        TypeId("ns3::cryptoenergy::CoapTransport")
            .SetParent<Transport>()
            .SetGroupName("CryptoEnergy")
            .AddConstructor<Self>()
            .AddAttribute("Path",
                          "The resource to which messages are posted.",
                          StringValue("data"),
                          MakeStringAccessor(&Self::m_path),
                          MakeStringChecker())
            .AddAttribute("Confirmable",
                          "Repeat each request until it is acknowledged.",
                          BooleanValue(true),
                          MakeBooleanAccessor(&Self::m_confirmable),
                          MakeBooleanChecker())
            .AddAttribute("BlockSize",
                          "Send a longer message in blocks of so many bytes, a power of two from "
                          "16. With 0, only one that does not fit the MTU, in the largest that do.",
                          UintegerValue(0),
                          MakeUintegerAccessor(&Self::m_blockSize),
                          MakeUintegerChecker<uint32_t>(0, CoapBlock::MAX_SIZE))
            .AddAttribute("AckTimeout",
                          "The first wait for an acknowledgement is 1 to 1.5 times this, and each "
                          "later one twice the last.",
                          TimeValue(Seconds(2)),
                          MakeTimeAccessor(&Self::m_ackTimeout),
                          MakeTimeChecker(MilliSeconds(1), Hours(1)))
            .AddAttribute("MaxRetransmit",
                          "How often a request is repeated before the sender fails.",
                          UintegerValue(4),
                          MakeUintegerAccessor(&Self::m_maxRetransmit),
                          MakeUintegerChecker<uint32_t>(0, 16));
    return tid;
}

CoapTransport::CoapTransport()
    : m_random(CreateObject<UniformRandomVariable>())
{
}

std::unique_ptr<MessageSender>
CoapTransport::CreateSender(MessageSender::Setup setup) const
{
    const uint32_t size = GetDatagramSize(setup.mtu, setup.remote);
    CoapClient client({m_path,
                       m_confirmable,
                       m_blockSize,
                       size - std::min(size, setup.overhead),
                       std::chrono::nanoseconds(m_ackTimeout.GetNanoSeconds()),
                       m_maxRetransmit},
                      [random = m_random] { return random->GetValue(); });
    return std::make_unique<CoapSender>(std::move(client), std::move(setup));
}

std::unique_ptr<MessageReceiver>
CoapTransport::CreateReceiver(MessageReceiver::Setup setup) const
{
    return std::make_unique<CoapReceiver>(CoapServer(m_path, 2 * size_t{MAX_MESSAGE_SIZE}),
                                          std::move(setup));
}

bool
CoapTransport::IsReliable() const
{
    return m_confirmable;
}

int64_t
CoapTransport::AssignStreams(int64_t stream)
{
    m_random->SetStream(stream);
    return 1;
}

} // namespace ns3::cryptoenergy
