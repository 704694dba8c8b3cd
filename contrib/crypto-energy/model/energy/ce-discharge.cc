// SPDX-License-Identifier: GPL-2.0-only

#include "ce-discharge.h"

#include "ns3/ce-config-error.h"
#include "ns3/ce-quantity.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace ns3::cryptoenergy
{

namespace
{

constexpr double STEP_SHARE = 0.0005;
/// Every cell ends with its voltage too low. That is the cause only if it strands this much charge.
constexpr double STRANDED_SHARE = 0.1;

SupplySpec
GetLosslessSupply()
{
    SupplySpec supply;
    supply.regulator = Regulator::Switching;
    supply.efficiency = 1;
    return supply;
}

} // namespace

std::string_view
ToString(LifetimeLimit limit)
{
    constexpr std::array names{"load", "self-discharge", "voltage", "shelf-life"};
    return names.at(static_cast<size_t>(limit));
}

double
Discharge::Flow::GetTotalW() const
{
    return deviceW + resistanceW + conversionW + selfDischargeW;
}

Discharge::Discharge(std::shared_ptr<const Cell> cell, const DeviceProfile& device)
    : m_cell(std::move(cell)),
      m_supply(device.supply.value_or(GetLosslessSupply())),
      m_deviceV(device.cpu.voltageV),
      m_lowestV(std::max(m_supply.minVoltageV, m_cell->cutoffV)),
      m_capacityJ(m_cell->GetEnergyJ())
{
}

const Cell&
Discharge::GetCell() const
{
    return *m_cell;
}

double
Discharge::GetStepJ() const
{
    return STEP_SHARE * m_capacityJ;
}

Discharge::Flow
Discharge::Evaluate(const Load& load) const
{
    return Evaluate(load, 0);
}

Discharge::Flow
Discharge::Carry(const Load& load, double seconds)
{
    const Flow flow = Evaluate(load, load.size() == 1 ? seconds / 2 : 0);
    m_spentJ += flow.GetTotalW() * seconds;
    m_selfDischargeJ += flow.selfDischargeW * seconds;
    m_meanA -= (flow.currentA - m_meanA) * std::expm1(-seconds / m_cell->settlingS);
    m_ageS += seconds;
    return flow;
}

void
Discharge::Rest(double seconds)
{
    m_meanA *= std::exp(-seconds / m_cell->settlingS);
    m_ageS += seconds;
}

void
Discharge::SetSpentJ(double spentJ)
{
    m_spentJ = spentJ;
}

bool
Discharge::IsTooLow(const Flow& flow) const
{
    return flow.lowestV < m_lowestV || flow.lowestV <= 0;
}

LifetimeLimit
Discharge::GetLimit() const
{
    if (GetCharge() > STRANDED_SHARE)
    {
        return LifetimeLimit::Voltage;
    }
    return m_selfDischargeJ > m_spentJ / 2 ? LifetimeLimit::SelfDischarge : LifetimeLimit::Load;
}

std::string
Discharge::DescribeSag(const Flow& flow) const
{
    const double charge = GetCharge();
    const std::string opening = "with " + std::to_string(std::lround(100 * charge)) +
                                "% of its charge left, the cell " + Quote(m_cell->name);
    const std::string need = "but over " + FormatQuantity(m_lowestV, "V") + " are needed; ";
    if (const double openV = m_cell->volts.At(charge); openV < m_lowestV)
    {
        return opening + " has " + FormatQuantity(openV, "V") + ", " + need +
               "choose a cell of a higher voltage";
    }
    return opening +
           (flow.lowestV > 0 ? " sags to " + FormatQuantity(flow.lowestV, "V") : " collapses") +
           " under " + FormatQuantity(flow.peakA, "A") + ", " + need +
           "choose a cell of a higher voltage or a lower resistance";
}

Discharge::End
Discharge::Project(const Load& load, double otherW) const
{
    Discharge future = *this;
    while (true)
    {
        const Flow flow = future.Evaluate(load);
        const double leftJ = m_capacityJ - future.m_spentJ;
        if (IsTooLow(flow) || leftJ < GetStepJ() / 1000)
        {
            const LifetimeLimit limit = future.GetLimit();
            return {future.m_ageS - m_ageS,
                    limit,
                    limit == LifetimeLimit::Voltage ? future.DescribeSag(flow) : ""};
        }
        const double watts = flow.GetTotalW() + otherW;
        const double stepJ = std::min(GetStepJ(), leftJ);
        if (watts <= 0 || future.m_ageS + stepJ / watts >= m_cell->shelfLifeS)
        {
            return {m_cell->shelfLifeS - m_ageS, LifetimeLimit::ShelfLife, ""};
        }
        const double spentJ = future.m_spentJ + stepJ;
        future.Carry(load, stepJ / watts);
        future.m_spentJ = spentJ;
    }
}

Discharge::Flow
Discharge::Evaluate(const Load& load, double minLengthS) const
{
    const double charge = GetCharge();
    const double openV = m_cell->volts.At(charge);
    const double pulseOhms = m_cell->pulseOhms.At(charge);
    const double slowOhms = m_cell->steadyOhms.At(charge) - pulseOhms;

    Flow mean;
    mean.selfDischargeW = m_cell->selfDischargeA * openV;
    mean.noLoadW = mean.selfDischargeW + m_supply.quiescentA * openV;
    mean.lowestV = openV;
    const auto add = [&](const Flow& part, double share) {
        mean.deviceW += share * part.deviceW;
        mean.conversionW += share * part.conversionW;
        mean.resistanceW += share * part.currentA * (openV - part.lowestV);
        mean.currentA += share * part.currentA;
    };
    for (const LoadLevel& level : load)
    {
        // How far the moving mean has come towards this level's own current.
        const double settled =
            -std::expm1(-std::max(level.lengthS, minLengthS) / m_cell->settlingS);
        const Flow part = Solve(level.watts,
                                openV - slowOhms * (1 - settled) * m_meanA,
                                pulseOhms + slowOhms * settled,
                                m_supply.quiescentA);
        add(part, level.share);
        mean.lowestV = std::min(mean.lowestV, part.lowestV);
        mean.peakA = std::max(mean.peakA, part.currentA);
        if (level.readingW > 0)
        {
            add(Solve(level.readingW, openV, 0, 0), level.share);
        }
    }
    return mean;
}

Discharge::Flow
Discharge::Solve(double watts, double volts, double ohms, double quiescentA) const
{
    Flow flow;
    if (m_supply.regulator == Regulator::Switching)
    {
        // It takes the same power at any voltage, if the cell has that much to give.
        const double inputW = watts / m_supply.efficiency;
        const double idleV = volts - ohms * quiescentA;
        const double square = idleV * idleV - 4 * ohms * inputW;
        if (square < 0 || idleV <= 0)
        {
            flow.currentA = inputW / m_deviceV;
            return flow;
        }
        flow.lowestV = (idleV + std::sqrt(square)) / 2;
        flow.currentA = inputW / flow.lowestV + quiescentA;
        flow.deviceW = watts;
        flow.conversionW = inputW - watts + quiescentA * flow.lowestV;
        return flow;
    }
    // The chip takes the same current at any voltage.
    const double deviceA = watts / m_deviceV;
    flow.currentA = deviceA + quiescentA;
    flow.lowestV = std::max(volts - ohms * flow.currentA, 0.0);
    const double deviceV =
        m_supply.regulator == Regulator::Linear ? std::min(flow.lowestV, m_deviceV) : flow.lowestV;
    flow.deviceW = deviceA * deviceV;
    flow.conversionW = deviceA * (flow.lowestV - deviceV) + quiescentA * flow.lowestV;
    return flow;
}

double
Discharge::GetCharge() const
{
    return m_cell->GetChargeAt(m_capacityJ - m_spentJ);
}

} // namespace ns3::cryptoenergy
