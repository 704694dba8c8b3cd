// SPDX-License-Identifier: GPL-2.0-only

#ifndef CE_WIFI_REPAIRS_PRIVATE_H
#define CE_WIFI_REPAIRS_PRIVATE_H

#include "ns3/wifi-mac.h"
#include "ns3/wifi-phy.h"

/**
 * \file
 * What ns-3's Wi-Fi needs in order to survive a radio that sleeps or loses its power.
 */

namespace ns3::cryptoenergy
{

/// Make a PHY that has just gone off or to sleep forget the frame that it had begun to receive.
void AbandonReception(WifiPhy& phy);

/// Turn \p phy off, unless it is switching channels, so that it and its MAC can start again.
void CutPower(WifiPhy& phy);

/**
 * In early releases a station that has missed its beacons turns its PHY off and on, and aborts if
 * that was off or asleep. This wakes the PHY for that instant.
 */
void WakeForDisassociation(Ptr<WifiMac> mac);

} // namespace ns3::cryptoenergy

#endif // CE_WIFI_REPAIRS_PRIVATE_H
