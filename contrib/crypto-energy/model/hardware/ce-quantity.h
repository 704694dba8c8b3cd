// SPDX-License-Identifier: GPL-2.0-only

#ifndef CE_QUANTITY_H
#define CE_QUANTITY_H

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

/**
 * \file
 * Numbers with units, as people write them: "1MiB", "1.5 kB", "10min", "1024.0". Units ignore
 * letter case, but "MJ", "MWh" and "MB/s" are refused rather than read as mJ, mWh and Mb/s. None
 * but dBm is negative. Bad text is a ConfigError that says what is allowed.
 */

namespace ns3::cryptoenergy
{

/// \return a whole number from \p least to \p most
uint64_t ParseCount(std::string_view text, uint64_t least, uint64_t most);

/// \return a size from \p least to \p most; kB, MB, GB are powers of 1000, KiB, MiB, GiB of 1024
uint64_t ParseBytes(std::string_view text, uint64_t least, uint64_t most);

/// \return a duration of at most 100 years; a bare number is in seconds
double ParseSeconds(std::string_view text);

/// \return a distance; a bare number is in metres
double ParseMetres(std::string_view text);

/// \return a number from 0 to 1, which may be written as a percentage
double ParseShare(std::string_view text);

/// \return a data rate, which needs its unit
double ParseBitsPerSecond(std::string_view text);

/// \return a battery's capacity, given as energy (J, Wh) or as charge (mAh) at \p voltageV
double ParseJoules(std::string_view text, double voltageV);

/// \return an energy from 0 to 1 kJ, which needs its unit unless it is 0
double ParseEnergy(std::string_view text);

/// \return a sending power from -40 to 30 dBm; a bare number is in dBm
double ParseDbm(std::string_view text);

/// \return the value of true, yes, on, 1 or their opposites
bool ParseFlag(std::string_view text);

/// \return \p value to four digits, with an SI prefix before \p unit: "7.714 uJ", but "86400 s"
std::string FormatQuantity(double value, std::string_view unit);

/// \return \p value to at most 15 digits, without trailing zeros
std::string FormatNumber(double value);

} // namespace ns3::cryptoenergy

#endif // CE_QUANTITY_H
