// SPDX-License-Identifier: GPL-2.0-only

#include "ce-hardware-helper.h"

#include "ce-energy-checks-private.h"

#include "ns3/boolean.h"
#include "ns3/ce-answer-wait.h"
#include "ns3/ce-base-energy-model.h"
#include "ns3/ce-config-error.h"
#include "ns3/ce-cpu-energy-model.h"
#include "ns3/ce-exact-energy-source.h"
#include "ns3/ce-network-lifetime.h"
#include "ns3/ce-node-backlog.h"
#include "ns3/ce-power-manager.h"
#include "ns3/ce-quantity.h"
#include "ns3/ce-radio-kind.h"
#include "ns3/ce-stack-cost.h"
#include "ns3/double.h"
#include "ns3/simulator.h"

#include <cmath>

namespace ns3::cryptoenergy
{

namespace
{

using stockenergy::EnergySource;
using stockenergy::EnergySourceContainer;

/// \return the voltage at which a charge in mAh is meant
double
GetSupplyVoltageV(const DeviceProfile& profile)
{
    return profile.battery ? profile.battery->voltageV : profile.cpu.voltageV;
}

/// \return a battery that never runs out
BatterySpec
GetMains(const DeviceProfile& profile)
{
    return {HUGE_VAL, GetSupplyVoltageV(profile), {}};
}

/// \return the first energy source of \p node, or null
Ptr<EnergySource>
FindSource(Ptr<Node> node)
{
    const auto sources = node->GetObject<EnergySourceContainer>();
    return sources && sources->GetN() > 0 ? sources->Get(0) : nullptr;
}

Ptr<ExactEnergySource>
AddSource(Ptr<Node> node, const BatterySpec& battery)
{
    const bool mains = std::isinf(battery.energyJ);
    const auto source = CreateObject<ExactEnergySource>();
    source->SetAttribute("Mains", BooleanValue(mains));
    source->SetAttribute("SupplyVoltageV", DoubleValue(battery.voltageV));
    if (!mains)
    {
        source->SetAttribute("InitialEnergyJ", DoubleValue(battery.energyJ));
    }
    source->SetNode(node);
    if (!node->GetObject<EnergySourceContainer>())
    {
        node->AggregateObject(CreateObject<EnergySourceContainer>());
    }
    node->GetObject<EnergySourceContainer>()->Add(source);
    return source;
}

Ptr<EnergySource>
AddCell(Ptr<Node> node, const std::shared_ptr<const Cell>& cell, CostModel& costs)
{
    const DeviceProfile& profile = costs.GetProfile();
    const auto source = AddSource(node, GetMains(profile));
    source->SetCell(cell, profile);
    for (const auto& [figure, what, provenance] : cell->sources)
    {
        costs.NoteUse(figure, what, provenance);
    }
    const Provenance assumed{Basis::Estimated,
                             "the profile has no 'supply', so a lossless converter is assumed that "
                             "works down to the cell's cut-off"};
    costs.NoteUse(figure::SUPPLY,
                  "the supply",
                  profile.supply ? profile.supply->provenance : assumed);
    return source;
}

} // namespace

HardwareHelper::HardwareHelper(const std::string& profile)
    : HardwareHelper(DeviceProfile::Load(profile))
{
}

HardwareHelper::HardwareHelper(std::shared_ptr<const DeviceProfile> profile)
    : m_profile(std::move(profile))
{
}

void
HardwareHelper::SetBattery(const std::string& battery)
{
    const std::string word = NormalizeName(battery);
    if (word == "default")
    {
        m_battery.reset();
    }
    else if (word == "mains")
    {
        m_battery = GetMains(*m_profile);
    }
    else if (Cell::IsNamedBy(battery))
    {
        m_cell = Cell::Load(battery);
        m_battery.reset();
        return;
    }
    else
    {
        try
        {
            const double voltageV = GetSupplyVoltageV(*m_profile);
            m_battery = BatterySpec{ParseJoules(battery, voltageV), voltageV, {}};
        }
        catch (const ConfigError& error)
        {
            throw ConfigError("battery " + Quote(battery) + ": " + error.what() +
                              ", or 'default' or 'mains', or a cell: " +
                              Join(Cell::GetBuiltinNames()) + " or a JSON file");
        }
    }
    m_cell.reset();
    LoadCell(); // a profile's faulty cell is refused now
}

void
HardwareHelper::SetChargeStack(bool charge)
{
    m_chargeStack = charge;
}

void
HardwareHelper::Install(const NodeContainer& nodes) const
{
    const auto cell = LoadCell();
    for (uint32_t i = 0; i < nodes.GetN(); ++i)
    {
        InstallOn(nodes.Get(i), cell);
    }
    Simulator::ScheduleNow([nodes] { CheckEnergyParts(nodes); });
}

std::shared_ptr<const Cell>
HardwareHelper::LoadCell() const
{
    return m_cell || m_battery || m_profile->cell.empty() ? m_cell : Cell::Load(m_profile->cell);
}

void
HardwareHelper::InstallOn(Ptr<Node> node, const std::shared_ptr<const Cell>& cell) const
{
    Ptr<EnergySource> source = FindSource(node);
    if (source && (m_battery || m_cell))
    {
        throw ConfigError("node " + std::to_string(node->GetId()) +
                          " already has an energy source, so its battery cannot be set");
    }
    const Ptr<Cpu> cpu = Cpu::Install(node, m_profile);
    if (!source && cell)
    {
        source = AddCell(node, cell, cpu->GetCosts());
    }
    else if (!source)
    {
        source =
            AddSource(node, m_battery.value_or(m_profile->battery.value_or(GetMains(*m_profile))));
        if (!m_battery && m_profile->battery)
        {
            cpu->GetCosts().NoteUse(figure::BATTERY,
                                    "the battery's capacity",
                                    m_profile->battery->provenance);
        }
    }

    const auto base = CreateObject<BaseEnergyModel>();
    base->SetBasePowerW(m_profile->base.powerW);
    base->Attach(source);
    cpu->GetCosts().NoteUse(figure::BASE, "the base power", m_profile->base.provenance);

    const auto cpuModel = CreateObject<CpuEnergyModel>();
    cpuModel->SetCpu(cpu);
    cpuModel->Attach(source);
    OutageLog::Install(node);
    // No layer may be left to add these during the run: ns-3's DSR starts again whenever an object
    // joins its node, and then fails an assert.
    PowerManager::Of(node);
    NodeBacklog::Of(node);
    AwaitedAnswers::Of(node);

    // The node also tells a new listener of the devices that it already has.
    node->RegisterDeviceAdditionListener(MakeBoundCallback(&MeterRadio, source));

    if (m_chargeStack)
    {
        StackCost::Install(node);
    }
}

} // namespace ns3::cryptoenergy
