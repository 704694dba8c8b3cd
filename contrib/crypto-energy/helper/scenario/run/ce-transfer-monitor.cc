// SPDX-License-Identifier: GPL-2.0-only

#include "ce-transfer-monitor-private.h"

#include "ns3/ce-cpu.h"
#include "ns3/ce-node-backlog.h"
#include "ns3/ce-quantity.h"
#include "ns3/ce-trace.h"
#include "ns3/double.h"
#include "ns3/simulator.h"

#include <algorithm>

namespace ns3::cryptoenergy
{

namespace
{

constexpr double SETUP_PATIENCE_S = 30;
/// Longer than TCP's longest retransmission timeout, 60 s.
constexpr double SENDING_PATIENCE_S = 70;
/// Patience lasts at least this many of the link's pauses: several round trips, some of them lost.
constexpr int64_t PATIENCE_PAUSES = 20;
/// A handshake's retries are up to eight times as far apart as those of the rest of set-up.
constexpr int64_t KEY_PATIENCE_FACTOR = 4;
/// Longer than a packet takes from one node's queue to the next one's.
constexpr double DRAIN_CHECK_S = 0.01;
/// 802.11n retries frames for a depleted station without limit, so that queue never empties.
constexpr double DEPLETED_PATIENCE_S = 1;

/// What such a node holds, such as a late packet from its wire, waits for its next message, if any.
bool
SleepsDeeply(const TransferNode& member)
{
    return PowerManager::Of(member.node)->GetState() == PowerState::DeepSleep;
}

} // namespace

TransferMonitor::TransferMonitor(const TransferOptions& options,
                                 const TransferTopology& topology,
                                 const std::vector<std::ostream*>& received)
    : m_options(options),
      m_nodes(topology.GetMembers()),
      m_link(topology.GetLink()),
      m_meter(topology),
      m_traffic(options,
                topology,
                received,
                {[this] { NoteSetupProgress(); },
                 [this] { NoteProgress(); },
                 [this] { NoteConclusion(); }})
{
    for (const TransferNode& member : m_nodes)
    {
        Watch(member);
    }
    for (TransferFlow& flow : m_traffic.GetFlows())
    {
        flow.GetApplication().SetAttribute("ReadingEnergyJ", DoubleValue(options.readingJ));
        if (options.sleep == SleepMode::Deep)
        {
            flow.SleepDeeply();
        }
    }
}

void
TransferMonitor::Watch(const TransferNode& member)
{
    const auto depleted = [this, role = member.role] { NoteDepletion(role); };
    const auto worked = [this](Layer layer, Activity activity, Time duration) {
        const bool keys = activity == Activity::KeyExchange;
        // Rekeys must not keep a stalled transfer alive.
        const bool awaited =
            keys ? m_traffic.Any(&TransferFlow::IsHandshaking) : m_phase == Phase::Sending;
        if (layer == Layer::Application && awaited)
        {
            NoteProgress();
        }
        else if (m_phase == Phase::Linking ||
                 ((layer == Layer::Ipsec || keys) && m_phase == Phase::Sending))
        {
            // Computing is not waiting; but attempts that fail must not renew the patience.
            m_lastProgress = std::min(m_lastProgress + duration, Simulator::Now());
        }
    };
    ConnectTrace(*PowerManager::Of(member.node), "Depleted", Callback<void>(depleted));
    ConnectTrace(*Cpu::Of(member.node), "WorkDone", Callback<void, Layer, Activity, Time>(worked));
}

int64_t
TransferMonitor::AssignStreams(int64_t stream)
{
    return m_traffic.AssignStreams(stream);
}

const TransferTraffic&
TransferMonitor::GetTraffic() const
{
    return m_traffic;
}

TransferResult
TransferMonitor::Run(std::function<void()> started)
{
    m_started = std::move(started);
    Simulator::Schedule(m_options.stopTime, [this] {
        m_cutShort = true;
        GiveUp("the stop time came at " + FormatQuantity(m_options.stopTime.GetSeconds(), "s"));
    });
    NoteSetupProgress();
    Simulator::Run();
    m_meter.Report(m_result);
    m_traffic.Report(m_result, !m_cutShort);
    return m_result;
}

TransferResult
TransferMonitor::RunWithoutMessages(Time window)
{
    m_restFor = window;
    return Run();
}

void
TransferMonitor::NoteSetupProgress()
{
    Simulator::ScheduleNow(&TransferMonitor::AdvanceSetup, this); // not from within a MAC or socket
}

void
TransferMonitor::AdvanceSetup()
{
    NoteProgress();
    const auto failure = m_link.WhyFailed() ? m_link.WhyFailed() : m_traffic.WhyRefused();
    // A sender that wakes from deep sleep sets up again within the window.
    const bool settingUp = m_phase < Phase::Sending ||
                           (m_phase == Phase::Sending && m_options.sleep == SleepMode::Deep);
    if (failure && settingUp)
    {
        End(Outcome::NoLink, *failure);
    }
    else if (m_phase == Phase::Linking && !m_link.WhyNotReady())
    {
        m_phase = Phase::Connecting;
        m_traffic.Connect();
    }
    else if (m_phase == Phase::Connecting && !m_traffic.Any(&TransferFlow::IsSettingUp))
    {
        m_meter.OpenWindow();
        if (m_restFor)
        {
            m_phase = Phase::Resting;
            Simulator::Schedule(*m_restFor, [this] { End(Outcome::Incomplete, "no messages"); });
            return;
        }
        m_phase = Phase::Sending;
        if (m_started)
        {
            m_started();
        }
        m_traffic.Release();
        NoteConclusion(); // a sender may have failed while it waited for the others
    }
}

void
TransferMonitor::NoteProgress()
{
    m_lastProgress = Simulator::Now();
    if (m_watchdog.IsExpired())
    {
        m_watchdog = Simulator::Schedule(GetPatience(), &TransferMonitor::CheckWatchdog, this);
    }
}

void
TransferMonitor::NoteConclusion()
{
    if (m_phase != Phase::Sending)
    {
        return;
    }
    NoteProgress();
    if (m_traffic.IsDelivered())
    {
        End(Outcome::Delivered, "");
    }
    else if (m_traffic.CountRejected(RejectReason::Signature) != 0)
    {
        End(Outcome::BadSignature,
            "the payload's " + m_options.canonical.at("sign") +
                " signature does not verify under the receiver's public key");
    }
    else if (m_drainCheck.IsExpired() && m_traffic.All(&TransferFlow::IsDone))
    {
        m_drainCheck = Simulator::ScheduleNow(&TransferMonitor::CheckDrained, this, false);
    }
}

void
TransferMonitor::NoteDepletion(Role role)
{
    if (m_phase == Phase::Resting || (m_phase == Phase::Sending && role == Role::Sender))
    {
        NoteConclusion(); // what it has sent may still arrive, and the other senders go on
        return;
    }
    m_cutShort = true;
    End(Outcome::BatteryDepleted,
        "the " + std::string(ToString(role)) + "'s battery ran out" +
            (m_phase == Phase::Sending ? "" : " during set-up"));
}

void
TransferMonitor::CheckWatchdog()
{
    if (m_phase == Phase::Resting)
    {
        return;
    }
    const Time left = m_lastProgress + GetPatience() - Simulator::Now();
    const bool sending = m_phase == Phase::Sending;
    const bool computes =
        m_phase != Phase::Connecting || m_traffic.Any(&TransferFlow::IsHandshaking);
    if (left.IsStrictlyPositive() || (computes && IsAnyCpuBusy()))
    {
        m_watchdog = Simulator::Schedule(left.IsStrictlyPositive() ? left : GetPatience(),
                                         &TransferMonitor::CheckWatchdog,
                                         this);
    }
    else if (!sending || m_traffic.Any(&TransferFlow::IsOwed) ||
             m_traffic.All(&TransferFlow::IsDone))
    {
        const auto stalled = "no progress for " + FormatQuantity(GetPatience().GetSeconds(), "s");
        GiveUp(sending ? ExplainMissing(stalled) : stalled);
    }
    // Otherwise the senders are between messages, and the next one sets the timer again.
}

void
TransferMonitor::CheckDrained(bool wasQuiet)
{
    if (m_traffic.GetSink().IsBusy())
    {
        return; // NoteConclusion comes back when it has decoded its message
    }
    const bool quiet = !IsAnyPacketQueued();
    const bool futile = Simulator::Now() - m_lastProgress >
                            Seconds(DEPLETED_PATIENCE_S) + m_link.GetLongestPause() &&
                        m_traffic.Any(&TransferFlow::IsDepleted) && !IsAnyCpuBusy();
    if ((quiet && wasQuiet) || futile)
    {
        GiveUp(ExplainMissing("the rest never arrived"));
        return;
    }
    m_drainCheck =
        Simulator::Schedule(Seconds(DRAIN_CHECK_S), &TransferMonitor::CheckDrained, this, quiet);
}

Time
TransferMonitor::GetPatience() const
{
    const int64_t factor = m_traffic.Any(&TransferFlow::IsHandshaking) ? KEY_PATIENCE_FACTOR : 1;
    return factor * Max(Seconds(m_phase == Phase::Sending ? SENDING_PATIENCE_S : SETUP_PATIENCE_S),
                        PATIENCE_PAUSES * m_link.GetLongestPause());
}

bool
TransferMonitor::IsAnyCpuBusy() const
{
    return std::any_of(m_nodes.begin(), m_nodes.end(), [](const TransferNode& member) {
        const auto cpu = Cpu::Of(member.node);
        return cpu->IsPowered() && cpu->IsBusy() && !SleepsDeeply(member);
    });
}

bool
TransferMonitor::IsAnyPacketQueued() const
{
    return std::any_of(m_nodes.begin(), m_nodes.end(), [](const TransferNode& member) {
        return !PowerManager::Of(member.node)->IsDepleted() && !SleepsDeeply(member) &&
               NodeBacklog::Of(member.node)->GetPackets() != 0;
    });
}

std::string
TransferMonitor::ExplainMissing(const std::string& ifNoneRejected) const
{
    TransferResult tally;
    m_traffic.Report(tally, true);
    const std::string unsure =
        m_options.canonical.at("sign") == "none" ? "" : "; a signature needs the whole payload";
    if (tally.rejectedMessages == 0)
    {
        return ifNoneRejected + unsure;
    }
    const bool areGaps = m_traffic.CountRejected(RejectReason::Gap) == tally.rejectedMessages;
    return std::to_string(tally.rejectedMessages) + " of " + std::to_string(tally.sentMessages) +
           " messages arrived and were rejected" + (areGaps ? " for want of an earlier one" : "") +
           (tally.lostMessages != 0 ? ", and the rest never arrived" : "") + unsure;
}

void
TransferMonitor::GiveUp(const std::string& cause)
{
    const auto senders = [this](size_t count) {
        return m_options.senders == 1 ? "the sender"
                                      : std::to_string(count) + " of " +
                                            std::to_string(m_options.senders) + " senders";
    };
    if (m_phase != Phase::Sending)
    {
        const size_t keyless = m_traffic.Count(&TransferFlow::IsHandshaking);
        const size_t unanswered = m_traffic.Count(&TransferFlow::IsSettingUp) - keyless;
        const auto session = m_traffic.GetFlows().front().GetSession();
        const std::string unconnected =
            unanswered != 0 || !session
                ? senders(unanswered) + " got no answer from the receiver"
                : senders(keyless) + " did not finish the " + session->GetHandshakeName();
        End(Outcome::NoLink, m_link.WhyNotReady().value_or(unconnected) + "; " + cause);
    }
    else if (const size_t depleted = m_traffic.Count(&TransferFlow::IsDepleted); depleted != 0)
    {
        End(Outcome::BatteryDepleted, "the battery of " + senders(depleted) + " ran out");
    }
    else if (const size_t failed = m_traffic.Count(&TransferFlow::HasFailed); failed != 0)
    {
        const auto& flows = m_traffic.GetFlows();
        const auto first =
            std::find_if(flows.begin(), flows.end(), std::mem_fn(&TransferFlow::HasFailed));
        End(Outcome::Incomplete,
            senders(failed) + " " + first->GetApplication().WhyFailed() + "; " + cause);
    }
    else
    {
        End(Outcome::Incomplete, cause);
    }
}

void
TransferMonitor::End(Outcome outcome, const std::string& reason)
{
    m_phase = Phase::Ended;
    m_result.outcome = outcome;
    m_result.reason = reason;
    Simulator::Stop();
}

} // namespace ns3::cryptoenergy
