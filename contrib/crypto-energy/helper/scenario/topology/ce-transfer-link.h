// SPDX-License-Identifier: GPL-2.0-only

#ifndef CE_TRANSFER_LINK_H
#define CE_TRANSFER_LINK_H

#include "ns3/address.h"
#include "ns3/ce-capture-folder.h"
#include "ns3/ce-cost-model.h"
#include "ns3/ce-drop-counter.h"
#include "ns3/ce-transfer-options.h"
#include "ns3/ce-transport.h"
#include "ns3/node-container.h"

#include <functional>
#include <optional>

namespace ns3::cryptoenergy
{

/// What a node does in a transfer.
enum class Role : uint8_t
{
    Sender,
    Receiver,
    AccessPoint,
    Relay,
};

/// \return the name in results
std::string_view ToString(Role role);

/// A node and its part in the transfer.
struct TransferNode
{
    Ptr<Node> node;
    Role role;
};

/// Where one layer of a node counts the packets that it drops.
struct DropSource
{
    Ptr<Node> node;
    Layer layer;
    const DropCounter* counter; ///< valid until the simulator is destroyed
};

/// \ingroup crypto-energy-scenario
/// The network between the senders and the receiver of a transfer.
class TransferLink
{
  public:
    virtual ~TransferLink() = default;

    /**
     * Give the nodes their devices, addresses and routes, and make any nodes between them.
     *
     * \param progress to call, a bounded number of times, as the link gets closer to ready, and
     *        when it fails
     */
    virtual void Build(const NodeContainer& senders,
                       Ptr<Node> receiver,
                       std::function<void()> progress) = 0;

    /// \return the number of random streams used, from \p stream on
    virtual int64_t AssignStreams(int64_t stream) = 0;

    /// \return the receiver's socket address, of any family; nothing if there is no network
    virtual std::optional<Address> GetSinkAddress(uint16_t port) const = 0;

    /// \return the size of the largest IP packet; without IP, of the largest frame payload
    virtual uint32_t GetMtu() const = 0;

    /// \return what the link is waiting for; nothing once it can carry packets
    virtual std::optional<std::string> WhyNotReady() const = 0;

    /// \return the bytes of all frames sent over the air so far
    virtual uint64_t GetAirBytes() const = 0;

    /// \return the nodes that Build made
    virtual std::vector<TransferNode> GetIntermediateNodes() const = 0;

    /**
     * \return what carries the messages; null if they go straight to the sink. By default TCP or
     *         UDP, as the options say, and datagrams over PacketSocket%s for a PacketSocketAddress.
     */
    virtual Ptr<Transport> CreateTransport(const TransferOptions& options) const;

    /// \return whether packets pay for an IP stack; by default, whether the sink has an IP address
    virtual bool UsesIp() const;

    /// Write all frames and their keys to \p folder, if the link uses "pcap". \throws ConfigError
    virtual void Capture(Ptr<CaptureFolder> folder);

    /// Call this once for each sender, when the receiver has answered it.
    virtual void NoteConnected(Ptr<Node> sender) const;

    /// \return why the link will never carry packets; nothing while it may
    virtual std::optional<std::string> WhyFailed() const;

    /// \return how long a sound link may be silent, as when it waits for a beacon
    virtual Time GetLongestPause() const;

    /// \return how long an answer that is due may wait for a sleeper; by default the longest pause
    virtual Time GetLongestAnswerDelay() const;

    /// \return the wait before a request is repeated: \p usual, unless the link's sleep needs more
    Time GetAnswerTimeout(Time usual) const;

    virtual std::vector<DropSource> GetDropSources() const;

    /// \return one line for each broken algorithm that the link uses
    virtual std::vector<std::string> GetWarnings() const;
};

/// \ingroup crypto-energy-scenario
/// What a link offers under some options, as far as that is known without simulating.
struct LinkTraits
{
    /// The longest that data waits for a sleeping radio to listen; nothing if it never does.
    std::optional<Time> downlinkDelay{Time()};
    uint32_t strengthBits{0};  ///< of the cipher of its own security; 0 if it does not encrypt
    bool authenticates{false}; ///< whether that notices forged frames
    bool isBroken{false};
    Time uplinkDelay{}; ///< the longest that a sender's data waits for its turn on a quiet link
};

/// \ingroup crypto-energy-scenario
/// One value of --link.
struct LinkType
{
    /// Each may hold a file of received bytes open, and a process usually has 1024 descriptors.
    static constexpr uint32_t MAX_SENDERS = 500;

    std::string name;
    std::vector<std::string> aliases;
    std::string description;
    std::vector<std::string> options; ///< those that depend on the link, and that it uses
    std::string defaultTransport;     ///< if it uses "transport"
    /// If it uses "rate": the canonical form of a rate or "default". \throws ConfigError
    std::string (*resolveRate)(const TransferOptions& options, const std::string& text);
    /// If it uses "linkSecurity": the canonical name of a mode. \throws ConfigError
    std::string (*resolveSecurity)(const TransferOptions& options, const std::string& text);
    /// Makes the link, which may keep a reference to the options.
    std::unique_ptr<TransferLink> (*create)(const TransferOptions& options);
    /// Whether a sender that saves power hears nothing, not even TCP's acknowledgements.
    bool powerSaveNeedsUdp{false};
    /// If not null: \throws ConfigError if a node in \p role lacks a cost of the link
    void (*checkCosts)(const TransferOptions& options, Role role, CostModel& costs){nullptr};
    /// If not null: \throws ConfigError if the link has no room for the senders
    void (*checkSenders)(const TransferOptions& options){nullptr};
    std::vector<std::string> rates{};         ///< the canonical values of "rate"
    std::vector<std::string> securityModes{}; ///< the canonical values of "linkSecurity"

    /// The options that it defines itself, of Scope::Link. Registering adds them to #options.
    std::vector<OptionSpec> ownOptions{};

    /// If not null: \throws ConfigError if the options, once all are set, do not fit the link
    void (*check)(const TransferOptions& options){nullptr};

    /// If null, its radios always listen, and it has no security of its own.
    LinkTraits (*getTraits)(const TransferOptions& options){nullptr};

    bool Uses(const std::string& option) const;
};

/// Add a value of --link, before options are parsed. \throws ConfigError if a name is taken
void RegisterLinkType(LinkType type);

const std::vector<LinkType>& GetLinkTypes();

/// \return the link with this name or alias. \throws ConfigError listing the links
const LinkType& GetLinkType(const std::string& name);

/// \return the names of all links, or of those that use \p option
std::vector<std::string> GetLinkNames(const std::string& option = "");

} // namespace ns3::cryptoenergy

#endif // CE_TRANSFER_LINK_H
