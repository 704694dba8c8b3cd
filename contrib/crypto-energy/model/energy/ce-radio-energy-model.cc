// SPDX-License-Identifier: GPL-2.0-only

#include "ce-radio-energy-model.h"

#include "ns3/double.h"
#include "ns3/simulator.h"

namespace ns3::cryptoenergy
{

NS_OBJECT_ENSURE_REGISTERED(RadioEnergyModel);

TypeId
RadioEnergyModel::GetTypeId()
{
    static TypeId tid = TypeId("ns3::cryptoenergy::RadioEnergyModel")
                            .SetParent<MeteredEnergyModel>()
                            .SetGroupName("CryptoEnergy")
                            .AddConstructor<RadioEnergyModel>()
                            .AddAttribute("TxPowerW",
                                          "Drawn while sending.",
                                          DoubleValue(0),
                                          MakeDoubleAccessor(&RadioEnergyModel::m_txW),
                                          MakeDoubleChecker<double>(0))
                            .AddAttribute("RxPowerW",
                                          "Drawn while receiving.",
                                          DoubleValue(0),
                                          MakeDoubleAccessor(&RadioEnergyModel::m_rxW),
                                          MakeDoubleChecker<double>(0))
                            .AddAttribute("IdlePowerW",
                                          "Drawn while awake, neither sending nor receiving.",
                                          DoubleValue(0),
                                          MakeDoubleAccessor(&RadioEnergyModel::m_idleW),
                                          MakeDoubleChecker<double>(0))
                            .AddAttribute("SleepPowerW",
                                          "Drawn while asleep.",
                                          DoubleValue(0),
                                          MakeDoubleAccessor(&RadioEnergyModel::m_sleepW),
                                          MakeDoubleChecker<double>(0));
    return tid;
}

void
RadioEnergyModel::SetRadio(const RadioSpec& radio)
{
    m_txW = radio.txW;
    m_rxW = radio.rxW;
    m_idleW = radio.idleW;
    m_sleepW = radio.sleepW;
    UpdateDraws();
}

void
RadioEnergyModel::SetState(State state)
{
    m_state = state;
    m_passingUntil = Simulator::Now();
    UpdateDraws();
}

void
RadioEnergyModel::SetStateFor(State state, Time duration)
{
    m_passingState = state;
    m_passingUntil = Simulator::Now() + duration;
    Interpose(GetDraw(state), duration);
}

RadioEnergyModel::State
RadioEnergyModel::GetState() const
{
    return Simulator::Now() < m_passingUntil ? m_passingState : m_state;
}

void
RadioEnergyModel::SetRestsAsleep(bool asleep)
{
    m_restsAsleep = asleep;
    UpdateDraws();
}

void
RadioEnergyModel::ChangeState(int newState)
{
    SetState(static_cast<State>(newState));
}

void
RadioEnergyModel::DoInitialize()
{
    UpdateDraws(); // the attributes may have changed since the model was attached
    MeteredEnergyModel::DoInitialize();
}

void
RadioEnergyModel::UpdateDraws()
{
    if (m_state == State::Off)
    {
        SetDraws({}, 0);
    }
    else
    {
        m_draws = {GetDraw(m_state)};
        SetDraws(m_draws, m_restsAsleep ? m_sleepW : m_idleW);
    }
    if (const Time left = m_passingUntil - Simulator::Now(); left.IsStrictlyPositive())
    {
        Interpose(GetDraw(m_passingState), left);
    }
}

EnergyLedger::Draw
RadioEnergyModel::GetDraw(State state) const
{
    switch (state)
    {
    case State::Tx:
        return {{Component::Radio, Layer::Link, Activity::Tx}, m_txW};
    case State::Rx:
        return {{Component::Radio, Layer::Link, Activity::Rx}, m_rxW};
    case State::Idle:
        return {{Component::Radio, Layer::None, Activity::Idle}, m_idleW};
    default:
        return {{Component::Radio, Layer::None, Activity::Sleep},
                state == State::Sleep ? m_sleepW : 0};
    }
}

} // namespace ns3::cryptoenergy
