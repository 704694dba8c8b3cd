// SPDX-License-Identifier: GPL-2.0-only

#include "ce-wifi-security-helper.h"

#include "ns3/boolean.h"
#include "ns3/ce-config-error.h"
#include "ns3/ce-wifi-secure-device.h"
#include "ns3/ipv4.h"
#include "ns3/ipv6.h"
#include "ns3/wifi-net-device.h"

namespace ns3::cryptoenergy
{

namespace
{

/// \return \p device, if a WifiSecureDevice can take it over
Ptr<WifiNetDevice>
CheckDevice(Ptr<NetDevice> device)
{
    const Ptr<Node> node = device->GetNode();
    const std::string who = "device " + std::to_string(device->GetIfIndex()) + " of node " +
                            std::to_string(node->GetId());
    const auto wifi = DynamicCast<WifiNetDevice>(device);
    if (!wifi)
    {
        throw ConfigError(who + " is not a WifiNetDevice, but an " +
                          device->GetInstanceTypeId().GetName());
    }
    const auto hasInterface = [&device](const auto& ip) {
        return ip && ip->GetInterfaceForDevice(device) >= 0;
    };
    if (hasInterface(node->GetObject<Ipv4>()) || hasInterface(node->GetObject<Ipv6>()))
    {
        throw ConfigError(who +
                          " already has an IP address; give addresses to the secured devices");
    }
    for (uint32_t i = 0; i < node->GetNDevices(); ++i)
    {
        if (const auto secure = DynamicCast<WifiSecureDevice>(node->GetDevice(i));
            secure && secure->GetWifiDevice() == wifi)
        {
            throw ConfigError(who + " is already secured");
        }
    }
    return wifi;
}

} // namespace

WifiSecurityHelper::WifiSecurityHelper(const std::string& mode, const std::string& passphrase)
    : m_config{ParseWifiSecurityMode(mode), passphrase}
{
    m_config.Check();
}

void
WifiSecurityHelper::SetSharedKeyAuthentication(bool shared)
{
    m_config.sharedKey = shared;
}

void
WifiSecurityHelper::SetCachedPmk(bool cached)
{
    m_config.cachedPmk = cached;
}

void
WifiSecurityHelper::SetAttribute(const std::string& name, const AttributeValue& value)
{
    m_attributes.emplace_back(name, value.Copy());
}

void
WifiSecurityHelper::SetHub(Ptr<NetDevice> hub)
{
    m_hub = hub;
}

NetDeviceContainer
WifiSecurityHelper::Install(const NetDeviceContainer& devices) const
{
    NetDeviceContainer secured;
    for (uint32_t i = 0; i < devices.GetN(); ++i)
    {
        const auto device = WifiSecureDevice::Install(CheckDevice(devices.Get(i)), m_config);
        if (m_hub)
        {
            device->SetAttribute("MeetNeighbors", BooleanValue(false));
        }
        for (const auto& [name, value] : m_attributes)
        {
            device->SetAttribute(name, *value);
        }
        secured.Add(device);
        if (device->GetRole() != WifiRole::Adhoc || !m_hub)
        {
            continue;
        }
        const bool spoke = m_hub != devices.Get(i);
        const NetDeviceContainer peers = spoke ? NetDeviceContainer(m_hub) : devices;
        for (auto peer = peers.Begin(); peer != peers.End(); ++peer)
        {
            if (*peer != devices.Get(i))
            {
                device->AddPeer(Mac48Address::ConvertFrom((*peer)->GetAddress()));
            }
        }
    }
    return secured;
}

int64_t
WifiSecurityHelper::AssignStreams(const NetDeviceContainer& secured, int64_t stream)
{
    int64_t used = 0;
    for (uint32_t i = 0; i < secured.GetN(); ++i)
    {
        if (const auto device = DynamicCast<WifiSecureDevice>(secured.Get(i)))
        {
            used += device->AssignStreams(stream + used);
        }
    }
    return used;
}

} // namespace ns3::cryptoenergy
