// SPDX-License-Identifier: GPL-2.0-only

#include "ce-metered-energy-model.h"

#include "ce-exact-energy-source.h"

#include "ns3/ce-config-error.h"
#include "ns3/simulator.h"

namespace ns3::cryptoenergy
{

NS_OBJECT_ENSURE_REGISTERED(MeteredEnergyModel);

TypeId
MeteredEnergyModel::GetTypeId()
{
    static TypeId tid = TypeId("ns3::cryptoenergy::MeteredEnergyModel")
                            .SetParent<DeviceEnergyModel>()
                            .SetGroupName("CryptoEnergy");
    return tid;
}

MeteredEnergyModel::MeteredEnergyModel() = default;
MeteredEnergyModel::~MeteredEnergyModel() = default;

void
MeteredEnergyModel::Attach(Ptr<stockenergy::EnergySource> source)
{
    SetEnergySource(source);
    source->AppendDeviceEnergyModel(this);
}

void
MeteredEnergyModel::SetEnergySource(Ptr<stockenergy::EnergySource> source)
{
    if (m_source || !source->GetNode())
    {
        throw ConfigError("an energy model takes one source, and the source must have its node");
    }
    m_source = source;
    m_ledger = EnergyLedger::Of(source->GetNode());
    m_meter = m_ledger->AddMeter();
    m_exactSource = DynamicCast<ExactEnergySource>(source);
    if (m_exactSource)
    {
        m_exactSource->AddMeteredModel(this);
        if (m_exactSource->IsDepleted())
        {
            SetPowered(false);
        }
    }
    UpdateDraws();
}

double
MeteredEnergyModel::GetTotalEnergyConsumption() const
{
    return m_ledger ? m_ledger->GetEnergyJ(m_meter) : 0;
}

double
MeteredEnergyModel::GetPowerW() const
{
    return m_ledger ? m_ledger->GetPowerW(m_meter) : 0;
}

double
MeteredEnergyModel::GetPeakPowerW() const
{
    return m_ledger ? m_ledger->GetPeakPowerW(m_meter) : 0;
}

bool
MeteredEnergyModel::IsPowered() const
{
    return m_powered;
}

void
MeteredEnergyModel::ChangeState(int)
{
}

void
MeteredEnergyModel::HandleEnergyDepletion()
{
    SetPowered(false);
}

void
MeteredEnergyModel::HandleEnergyRecharged()
{
    SetPowered(true);
}

void
MeteredEnergyModel::HandleEnergyChanged()
{
}

void
MeteredEnergyModel::DoDispose()
{
    m_interposedEnd.Cancel();
    m_source = nullptr;
    m_exactSource = nullptr;
    m_ledger = nullptr;
    DeviceEnergyModel::DoDispose();
}

void
MeteredEnergyModel::SwitchHardware(bool)
{
}

void
MeteredEnergyModel::SetDraws(const std::vector<EnergyLedger::Draw>& draws, double restingW)
{
    if (BeginChange())
    {
        m_ledger->SetDraws(m_meter, draws, restingW);
        EndChange();
    }
}

void
MeteredEnergyModel::Interpose(const EnergyLedger::Draw& draw, Time duration)
{
    if (!BeginChange())
    {
        return;
    }
    if (m_exactSource)
    {
        m_ledger->Interpose(m_meter, draw, duration);
    }
    else
    {
        // Such a source bills the past at the current that it finds, so the draw must outlast
        // the update at its end.
        m_ledger->Interpose(m_meter, draw, duration + TimeStep(1));
        m_interposedEnd = Simulator::Schedule(duration, &MeteredEnergyModel::UpdateDraws, this);
    }
    EndChange();
}

double
MeteredEnergyModel::DoGetCurrentA() const
{
    // An exact source reads the ledger, and samples only the currents of other models.
    return m_source && !m_exactSource ? GetPowerW() / m_source->GetSupplyVoltage() : 0;
}

void
MeteredEnergyModel::SetPowered(bool powered)
{
    if (powered == m_powered || !m_source)
    {
        return;
    }
    m_powered = powered;
    if (!powered)
    {
        m_ledger->SetDraws(m_meter, {}, 0);
    }
    // A stock source can report this from deep inside the hardware's own state change.
    Simulator::ScheduleWithContext(m_source->GetNode()->GetId(),
                                   Time(),
                                   [self = Ptr(this), powered] {
                                       self->SwitchHardware(powered);
                                       self->UpdateDraws();
                                   });
}

bool
MeteredEnergyModel::BeginChange()
{
    if (m_exactSource)
    {
        m_exactSource->BeginChange();
    }
    else if (m_source)
    {
        m_interposedEnd.Cancel();
        m_source->UpdateEnergySource();
    }
    return m_source && m_powered;
}

void
MeteredEnergyModel::EndChange()
{
    if (m_exactSource)
    {
        m_exactSource->Predict();
    }
}

} // namespace ns3::cryptoenergy
