// SPDX-License-Identifier: GPL-2.0-only

#ifndef CE_PACER_PRIVATE_H
#define CE_PACER_PRIVATE_H

#include "ns3/address.h"
#include "ns3/ce-node-backlog.h"
#include "ns3/event-id.h"

#include <functional>

namespace ns3::cryptoenergy
{

/**
 * Lets datagrams go only as fast as the queues of some nodes drain, as a blocking socket would.
 *
 * It allows a small backlog, and doubles it whenever the queues run dry under a waiting sender.
 * That fills an aggregating MAC without letting packets expire in a slow one.
 */
class Pacer
{
  public:
    /**
     * \param node the sender
     * \param others further nodes whose queues count
     * \param wake called after MaySend or MayRest has said no, when it is worth asking again
     */
    Pacer(Ptr<Node> node,
          const Address& remote,
          const std::vector<Ptr<Node>>& others,
          std::function<void()> wake);
    ~Pacer();
    Pacer(const Pacer&) = delete;
    Pacer& operator=(const Pacer&) = delete;

    bool MaySend();

    /// \return whether no datagram still waits for the next hop's address, outside of all queues
    bool MayRest();

    /**
     * Ask once a second while no probe has been answered. On a slow link the last probe or its
     * answer may still be queued; more of them would outlast the set-up, and delay the data.
     */
    bool MayProbe();

    /// \return the packets that may be queued at present
    uint32_t GetLimit() const;

  private:
    uint32_t GetBacklog() const;
    /// \return whether ARP is waiting for the next hop, when it would drop all but three packets
    bool IsResolving() const;
    /// \return whether IPv6's neighbour discovery is waiting for the next hop
    bool IsDiscovering() const;
    /// Ask again soon. \return false
    bool Postpone();
    void BacklogChanged(uint32_t before, uint32_t after);
    void Wake();

    Ptr<Node> m_node;
    Address m_remote;
    std::vector<Ptr<NodeBacklog>> m_backlogs;
    std::function<void()> m_wake;
    uint32_t m_limit{2};
    bool m_waiting{false};
    uint32_t m_secondsToProbe{1};
    EventId m_event;
};

} // namespace ns3::cryptoenergy

#endif // CE_PACER_PRIVATE_H
