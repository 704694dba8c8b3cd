// SPDX-License-Identifier: GPL-2.0-only

#include "ce-cpu.h"

#include "ns3/boolean.h"
#include "ns3/ce-config-error.h"
#include "ns3/log.h"
#include "ns3/simulator.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ns3::cryptoenergy
{

NS_LOG_COMPONENT_DEFINE("CryptoEnergyCpu");
NS_OBJECT_ENSURE_REGISTERED(Cpu);

namespace
{

/// A third of what ns-3's clock can count in nanoseconds.
constexpr double MAX_WORK_SECONDS = 100 * 365.25 * 86400;

bool
IsUrgent(Layer layer)
{
    return layer != Layer::Application && layer != Layer::Session && layer != Layer::None;
}

/// \return such as "link encrypt on cpu", for the log
[[maybe_unused]] std::string
DescribeWork(Layer layer, const Work& work)
{
    return std::string(ToString(layer)) + ' ' + std::string(ToString(work.activity)) + " on " +
           std::string(ToString(work.unit));
}

} // namespace

TypeId
Cpu::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::cryptoenergy::Cpu")
            .SetParent<Object>()
            .SetGroupName("CryptoEnergy")
            .AddAttribute("SleepWhenIdle",
                          "Draw the sleep current, not the idle current, while there is no job.",
                          BooleanValue(false),
                          MakeBooleanAccessor(&Cpu::SetSleepWhenIdle, &Cpu::SleepsWhenIdle),
                          MakeBooleanChecker())
            .AddTraceSource("LoadChanged",
                            "Work has started or stopped.",
                            MakeTraceSourceAccessor(&Cpu::m_loadChanged),
                            "ns3::TracedValueCallback::Void")
            .AddTraceSource("WorkDone",
                            "A stretch of work has ended, having run for so long.",
                            MakeTraceSourceAccessor(&Cpu::m_workDone),
                            "ns3::cryptoenergy::Cpu::WorkDoneCallback");
    return tid;
}

Ptr<Cpu>
Cpu::Install(Ptr<Node> node, std::shared_ptr<const DeviceProfile> profile)
{
    if (node->GetObject<Cpu>())
    {
        throw ConfigError("node " + std::to_string(node->GetId()) + " already has a CPU");
    }
    auto cpu = CreateObject<Cpu>(std::move(profile));
    node->AggregateObject(cpu);
    return cpu;
}

Ptr<Cpu>
Cpu::Of(Ptr<Node> node)
{
    auto cpu = node->GetObject<Cpu>();
    return cpu ? cpu : Install(node, DeviceProfile::Load("ideal"));
}

Cpu::Cpu(std::shared_ptr<const DeviceProfile> profile)
    : m_costs(std::move(profile)),
      m_ticksPerCycle(Seconds(1).GetDouble() / GetProfile().cpu.clockHz)
{
    m_cores.lanes = GetProfile().cpu.cores;
}

const DeviceProfile&
Cpu::GetProfile() const
{
    return m_costs.GetProfile();
}

CostModel&
Cpu::GetCosts()
{
    return m_costs;
}

void
Cpu::Submit(Layer layer, WorkList work, std::function<void()> done)
{
    NS_LOG_FUNCTION(this << ToString(layer) << work.size());
    const DeviceProfile& profile = GetProfile();
    for (const Work& step : work)
    {
        if (std::isnan(step.cycles) || step.cycles < 0 ||
            step.cycles / profile.cpu.clockHz > MAX_WORK_SECONDS)
        {
            throw ConfigError("a job on " + Quote(profile.name) + " must last from 0 to 100 years");
        }
        if (step.unit != Component::Cpu &&
            (step.unit != Component::Accelerator || !profile.accelerator))
        {
            throw ConfigError(Quote(profile.name) + " has no " + std::string(ToString(step.unit)) +
                              " to run a job on");
        }
    }
    if (work.empty())
    {
        work.emplace_back();
    }

    WakeUp();
    if (m_spare.empty())
    {
        m_spare.emplace_back();
    }
    const auto job = m_spare.begin();
    job->layer = layer;
    job->work = std::move(work);
    job->done = std::move(done);
    job->step = 0;
    Enqueue(m_spare, job);
    if (!m_finishing)
    {
        Dispatch();
    }
}

bool
Cpu::IsBusy() const
{
    const auto busy = [](const Unit& unit) {
        return !unit.running.empty() || !unit.urgent.empty() || !unit.normal.empty();
    };
    return m_waking || busy(m_cores) || busy(m_accelerator);
}

void
Cpu::SetPowered(bool powered)
{
    NS_LOG_FUNCTION(this << powered);
    m_powered = powered;
    if (!powered)
    {
        Halt();
    }
    Dispatch();
}

bool
Cpu::IsPowered() const
{
    return m_powered;
}

bool
Cpu::SleepsWhenIdle() const
{
    return m_sleepWhenIdle;
}

void
Cpu::SetSleepWhenIdle(bool sleep)
{
    m_sleepWhenIdle = sleep;
    m_loadChanged();
}

void
Cpu::WakeUp()
{
    if (!m_sleepWhenIdle || !m_powered || m_deepSleep || m_holds > 0 || IsBusy() ||
        Simulator::Now() <= m_awakeUntil)
    {
        return;
    }
    if (!m_lightSleep)
    {
        m_lightSleep = m_costs.GetLightSleep();
    }
    if (m_lightSleep->timeS > 0)
    {
        StartWaking(Activity::Wake, *m_lightSleep, {});
    }
}

void
Cpu::HoldAwake(bool hold)
{
    m_holds = hold ? m_holds + 1 : m_holds - 1;
    HoldAwakeFor(Time());
}

void
Cpu::HoldAwakeFor(Time duration)
{
    m_awakeUntil = Max(m_awakeUntil, Simulator::Now() + duration);
}

void
Cpu::EnterDeepSleep()
{
    NS_LOG_FUNCTION(this);
    m_costs.GetDeepSleep();
    m_deepSleep = true;
    Halt();
    Dispatch();
}

bool
Cpu::IsInDeepSleep() const
{
    return m_deepSleep;
}

void
Cpu::Boot(std::function<void()> done)
{
    NS_LOG_FUNCTION(this);
    m_deepSleep = false;
    StartWaking(Activity::Boot, m_costs.GetDeepSleep().boot, std::move(done));
}

void
Cpu::StartWaking(Activity activity, const WakeSpec& wake, std::function<void()> done)
{
    static const FigureId LIGHT = GetFigureId(figure::LIGHT_SLEEP);
    static const FigureId DEEP = GetFigureId(figure::DEEP_SLEEP);
    m_waking = Work{activity,
                    wake.timeS * GetProfile().cpu.clockHz,
                    Component::Cpu,
                    wake.timeS > 0 ? wake.energyJ / wake.timeS : 0,
                    activity == Activity::Boot ? DEEP : LIGHT};
    const Time duration = Quantize(Layer::None, *m_waking);
    NS_LOG_DEBUG(this << " takes " << duration.As(Time::US) << " to " << ToString(activity));
    m_wakingEnd = Simulator::Schedule(duration, [this, done = std::move(done)] {
        m_waking.reset();
        HoldAwakeFor(Time());
        Dispatch();
        if (done)
        {
            done();
        }
    });
    m_loadChanged();
}

void
Cpu::Halt()
{
    m_waking.reset();
    m_wakingEnd.Cancel();
    for (Unit* unit : {&m_cores, &m_accelerator})
    {
        while (!unit->running.empty())
        {
            Suspend(*unit, std::prev(unit->running.end()));
        }
    }
}

void
Cpu::GetLoads(Component unit, std::vector<Load>& loads) const
{
    loads.clear();
    if (m_waking && unit == Component::Cpu)
    {
        loads.push_back({Layer::None, *m_waking});
    }
    for (const Job& job : (unit == Component::Cpu ? m_cores : m_accelerator).running)
    {
        loads.push_back({job.layer, job.work[job.step]});
    }
}

void
Cpu::DoDispose()
{
    m_powered = false;
    std::exchange(m_wakingEnd, {}).Cancel(); // Its callback may hold the node.
    for (Unit* unit : {&m_cores, &m_accelerator})
    {
        for (Job& job : unit->running)
        {
            job.end.Cancel();
        }
        *unit = Unit{};
    }
    m_loadChanged = {};
    Object::DoDispose();
}

void
Cpu::Enqueue(JobList& from, JobList::iterator job)
{
    const Work& work = job->work[job->step];
    job->duration = job->left = Quantize(job->layer, work);
    Unit& unit = work.unit == Component::Cpu ? m_cores : m_accelerator;
    JobList& queue = IsUrgent(job->layer) ? unit.urgent : unit.normal;
    // A job that stays on its unit keeps its place.
    const bool stays = job->step > 0 && job->work[job->step - 1].unit == work.unit;
    queue.splice(stays ? queue.begin() : queue.end(), from, job);
}

void
Cpu::Dispatch()
{
    if (m_powered && !m_deepSleep && !m_waking)
    {
        Dispatch(m_cores);
        Dispatch(m_accelerator);
    }
    m_loadChanged();
}

void
Cpu::Dispatch(Unit& unit)
{
    while (!unit.urgent.empty() || !unit.normal.empty())
    {
        if (unit.running.size() == unit.lanes)
        {
            const auto victim = std::find_if(unit.running.rbegin(),
                                             unit.running.rend(),
                                             [](const Job& job) { return !IsUrgent(job.layer); });
            // An accelerator finishes what it has begun.
            if (unit.urgent.empty() || victim == unit.running.rend() || &unit == &m_accelerator)
            {
                return;
            }
            Suspend(unit, std::prev(victim.base()));
        }
        JobList& queue = unit.urgent.empty() ? unit.normal : unit.urgent;
        const auto job = queue.begin();
        unit.running.splice(unit.running.end(), queue, job);
        NS_LOG_DEBUG(this << " runs " << DescribeWork(job->layer, job->work[job->step]) << " for "
                          << job->left.As(Time::US) << "; "
                          << unit.urgent.size() + unit.normal.size() << " waiting");
        job->end = Simulator::Schedule(job->left, &Cpu::Finish, this, &unit, job);
    }
}

void
Cpu::Suspend(Unit& unit, JobList::iterator job)
{
    job->left = Simulator::GetDelayLeft(job->end);
    NS_LOG_DEBUG("suspends " << DescribeWork(job->layer, job->work[job->step]) << " with "
                             << job->left.As(Time::US) << " left");
    // Cancel would leave an event in the scheduler for each time that a long job gives way.
    Simulator::Remove(job->end);
    JobList& queue = IsUrgent(job->layer) ? unit.urgent : unit.normal;
    queue.splice(queue.begin(), unit.running, job);
}

void
Cpu::Finish(Unit* unit, JobList::iterator job)
{
    JobList finished;
    finished.splice(finished.end(), unit->running, job);
    NS_LOG_DEBUG(this << " has done " << DescribeWork(job->layer, job->work[job->step]));
    m_finishing = true;
    HoldAwakeFor(Time());
    m_workDone(job->layer, job->work[job->step].activity, job->duration);
    if (++job->step < job->work.size())
    {
        Enqueue(finished, job);
    }
    else
    {
        const auto done = std::exchange(job->done, nullptr);
        m_spare.splice(m_spare.begin(), finished);
        if (done)
        {
            done();
        }
    }
    m_finishing = false;
    Dispatch();
}

Time
Cpu::Quantize(Layer layer, const Work& work)
{
    // Carrying the remainder over keeps the sum right, even for jobs shorter than a tick.
    double& owed = m_owedTicks.at(GetCombinationIndex(work.unit, layer, work.activity));
    const double exact = work.cycles * m_ticksPerCycle + owed;
    const double ticks = std::floor(exact + 0.5);
    owed = exact - ticks;
    return TimeStep(static_cast<uint64_t>(ticks));
}

} // namespace ns3::cryptoenergy
