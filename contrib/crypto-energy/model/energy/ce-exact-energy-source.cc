// SPDX-License-Identifier: GPL-2.0-only

#include "ce-exact-energy-source.h"

#include "ce-metered-energy-model.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/log.h"
#include "ns3/simulator.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace ns3::cryptoenergy
{

NS_LOG_COMPONENT_DEFINE("CryptoEnergyExactEnergySource");
NS_OBJECT_ENSURE_REGISTERED(ExactEnergySource);

TypeId
ExactEnergySource::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::cryptoenergy::ExactEnergySource")
            .SetParent<EnergySource>()
            .SetGroupName("CryptoEnergy")
            .AddConstructor<ExactEnergySource>()
            .AddAttribute("InitialEnergyJ",
                          "The capacity; the source starts full.",
                          DoubleValue(10),
                          MakeDoubleAccessor(&ExactEnergySource::m_capacityJ),
                          MakeDoubleChecker<double>(0))
            .AddAttribute("SupplyVoltageV",
                          "Turns the currents of stock device models into power.",
                          DoubleValue(3),
                          MakeDoubleAccessor(&ExactEnergySource::m_voltageV),
                          MakeDoubleChecker<double>(1e-15))
            .AddAttribute("Mains",
                          "Never run out.",
                          BooleanValue(false),
                          MakeBooleanAccessor(&ExactEnergySource::m_mains),
                          MakeBooleanChecker())
            .AddAttribute(
                "RestartFraction",
                "The share of the capacity at which a depleted source powers its devices again.",
                DoubleValue(0.15),
                MakeDoubleAccessor(&ExactEnergySource::m_restartFraction),
                MakeDoubleChecker<double>(1e-9, 1))
            .AddTraceSource("Depleted",
                            "The source has run out.",
                            MakeTraceSourceAccessor(&ExactEnergySource::m_depletedTrace),
                            "ns3::TracedValueCallback::Void")
            .AddTraceSource("Recharged",
                            "The source powers its devices again.",
                            MakeTraceSourceAccessor(&ExactEnergySource::m_rechargedTrace),
                            "ns3::TracedValueCallback::Void");
    return tid;
}

ExactEnergySource::ExactEnergySource()
    : m_settled(Simulator::Now())
{
}

ExactEnergySource::~ExactEnergySource() = default;

double
ExactEnergySource::GetSupplyVoltage() const
{
    return m_voltageV;
}

double
ExactEnergySource::GetInitialEnergy() const
{
    return m_capacityJ;
}

double
ExactEnergySource::GetRemainingEnergy()
{
    return m_mains ? m_capacityJ : std::max(m_capacityJ - GetEnergyLoss(), 0.0);
}

double
ExactEnergySource::GetEnergyFraction()
{
    return m_capacityJ > 0 ? GetRemainingEnergy() / m_capacityJ : 0;
}

void
ExactEnergySource::UpdateEnergySource()
{
    // Stock models call this before they change their power, and harvesters after. Either way the
    // past is billed at the old sample, and a new one is taken when the caller has returned.
    Settle();
    if (m_sample.IsExpired())
    {
        m_sample = Simulator::ScheduleNow(&ExactEnergySource::SampleOthers, this);
    }
}

double
ExactEnergySource::GetEnergyLoss()
{
    Settle();
    return m_lossJ;
}

bool
ExactEnergySource::IsMains() const
{
    return m_mains;
}

bool
ExactEnergySource::IsDepleted() const
{
    return m_depleted;
}

void
ExactEnergySource::DoInitialize()
{
    m_checkW = 0; // the attributes may have changed since the models were attached
    UpdateEnergySource();
    EnergySource::DoInitialize();
}

void
ExactEnergySource::DoDispose()
{
    m_sample.Cancel();
    m_check.Cancel();
    m_metered.clear();
    m_meteredJ = 0;
    BreakDeviceEnergyModelRefCycle();
}

void
ExactEnergySource::AddMeteredModel(Ptr<MeteredEnergyModel> model)
{
    m_metered.push_back(model);
}

void
ExactEnergySource::BeginChange()
{
    // Without a harvest the loss is a plain sum, which can wait until it is needed.
    if (m_otherW != 0)
    {
        Settle();
    }
}

void
ExactEnergySource::Settle()
{
    const Time now = Simulator::Now();
    if (now == m_settled)
    {
        return;
    }
    double meteredJ = 0;
    for (const auto& model : m_metered)
    {
        meteredJ += model->GetTotalEnergyConsumption();
    }
    m_lossJ += meteredJ - m_meteredJ;
    if (m_otherW != 0)
    {
        m_lossJ += m_otherW * (now - m_settled).GetSeconds();
        m_lossJ = std::max(m_lossJ, 0.0); // a full battery wastes the harvest
        m_lossJ = m_depleted ? std::min(m_lossJ, m_capacityJ) : m_lossJ;
    }
    m_meteredJ = meteredJ;
    m_settled = now;
}

void
ExactEnergySource::SampleOthers()
{
    Settle();
    m_otherW = CalculateTotalCurrent() * m_voltageV;
    Predict();
}

void
ExactEnergySource::Predict()
{
    // A prediction for more power is merely early, so most changes of state leave it alone.
    const double approachW = GetApproachW();
    if (m_mains || approachW <= m_checkW)
    {
        return;
    }
    Settle();
    m_checkW = approachW;
    const double exact = std::max(GetMarginJ(), 0.0) / approachW * Seconds(1).GetDouble();
    const double ticks = m_depleted ? std::max(std::ceil(exact), 1.0) : std::floor(exact);
    Simulator::Remove(m_check);
    if (ticks < (Time::Max() - Simulator::Now()).GetDouble()) // else the clock ends first
    {
        m_check = Simulator::Schedule(TimeStep(static_cast<uint64_t>(ticks)),
                                      &ExactEnergySource::Check,
                                      this);
    }
}

void
ExactEnergySource::Check()
{
    Settle();
    const double approachW = GetApproachW();
    // Less than this is lost in the sums, so waiting for it to flow would never end.
    const double resolutionJ =
        2 * std::numeric_limits<double>::epsilon() * std::max(m_capacityJ, m_meteredJ);
    const double marginJ = GetMarginJ() - resolutionJ;
    if (m_depleted && marginJ <= 0)
    {
        NS_LOG_INFO("recharged");
        m_depleted = false;
        NotifyEnergyRecharged();
        m_rechargedTrace();
    }
    else if (!m_depleted && approachW > 0 && marginJ / approachW * Seconds(1).GetDouble() < 1)
    {
        NS_LOG_INFO("depleted");
        m_depleted = true;
        NotifyEnergyDrained();
        m_depletedTrace();
    }
    m_checkW = 0;
    SampleOthers();
}

double
ExactEnergySource::GetApproachW() const
{
    double watts = m_otherW;
    for (const auto& model : m_metered)
    {
        watts += model->GetPeakPowerW();
    }
    return m_depleted ? -watts : watts;
}

double
ExactEnergySource::GetMarginJ() const
{
    return m_depleted ? m_lossJ - (1 - m_restartFraction) * m_capacityJ : m_capacityJ - m_lossJ;
}

} // namespace ns3::cryptoenergy
