// SPDX-License-Identifier: GPL-2.0-only

#include "ce-quantity.h"

#include "ns3/ce-config-error.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <iomanip>
#include <locale>
#include <sstream>
#include <vector>

namespace ns3::cryptoenergy
{

namespace
{

/// A unit in lower case, and its size.
using Units = std::vector<std::pair<std::string_view, double>>;

constexpr double SECONDS_PER_YEAR = 365.25 * 86400;
/// Above this, two whole numbers can be the same double.
constexpr uint64_t MAX_WHOLE = (uint64_t{1} << 53) - 1;

/// \return the value, if \p text is a number that is not negative followed by one of \p units
std::optional<double>
Measure(std::string_view text, const Units& units)
{
    const std::string_view number = text.substr(0, text.find_first_not_of(" +.0123456789eE-"));
    std::istringstream stream{std::string(number)};
    stream.imbue(std::locale::classic());
    double value = 0;
    if (!(stream >> value) || !(stream >> std::ws).eof() || std::signbit(value))
    {
        return std::nullopt;
    }
    const std::string unit = NormalizeName(text.substr(number.size()));
    for (const auto& [name, scale] : units)
    {
        if (name == unit && std::isfinite(value * scale))
        {
            return value * scale;
        }
    }
    return std::nullopt;
}

bool
Contains(std::string_view text, std::string_view part)
{
    return text.find(part) != std::string_view::npos;
}

double
Require(std::optional<double> value, double most, const std::string& allowed)
{
    if (!value || *value > most)
    {
        throw ConfigError("expected " + allowed);
    }
    return *value;
}

uint64_t
RequireWhole(std::optional<double> value, uint64_t least, uint64_t most, const std::string& allowed)
{
    // "1.1kB" is whole, though not in binary arithmetic.
    const double whole = std::round(value.value_or(0));
    if (!value || std::abs(*value - whole) > 1e-4 || whole < static_cast<double>(least) ||
        whole > static_cast<double>(std::min(most, MAX_WHOLE)))
    {
        throw ConfigError("expected " + allowed);
    }
    return static_cast<uint64_t>(whole);
}

std::string
Range(uint64_t least, uint64_t most)
{
    return "from " + std::to_string(least) + " to " + std::to_string(std::min(most, MAX_WHOLE));
}

std::string
Format(double value, int digits)
{
    std::ostringstream stream;
    stream.imbue(std::locale::classic());
    stream << std::setprecision(digits) << value;
    return stream.str();
}

} // namespace

uint64_t
ParseCount(std::string_view text, uint64_t least, uint64_t most)
{
    return RequireWhole(Measure(text, {{"", 1}}),
                        least,
                        most,
                        "a whole number " + Range(least, most));
}

uint64_t
ParseBytes(std::string_view text, uint64_t least, uint64_t most)
{
    const Units units{{"", 1},
                      {"b", 1},
                      {"bytes", 1},
                      {"kb", 1e3},
                      {"mb", 1e6},
                      {"gb", 1e9},
                      {"kib", 1 << 10},
                      {"mib", 1 << 20},
                      {"gib", 1 << 30}};
    return RequireWhole(Measure(text, units),
                        least,
                        most,
                        "a whole number of bytes " + Range(least, most) +
                            ", in B, kB, MB, GB, KiB, MiB or GiB");
}

double
ParseSeconds(std::string_view text)
{
    const Units units{{"", 1},
                      {"ns", 1e-9},
                      {"us", 1e-6},
                      {"µs", 1e-6},
                      {"ms", 1e-3},
                      {"s", 1},
                      {"min", 60},
                      {"h", 3600},
                      {"d", 86400},
                      {"y", SECONDS_PER_YEAR}};
    return Require(Measure(text, units),
                   100 * SECONDS_PER_YEAR,
                   "a time from 0 to 100 years, in ns, us, ms, s, min, h, d or y");
}

double
ParseMetres(std::string_view text)
{
    return Require(Measure(text, {{"", 1}, {"cm", 0.01}, {"m", 1}, {"km", 1e3}}),
                   1e6,
                   "a distance from 0 to 1000 km, in cm, m or km");
}

double
ParseShare(std::string_view text)
{
    return Require(Measure(text, {{"", 1}, {"%", 0.01}}), 1, "a share from 0 to 1, or 0% to 100%");
}

double
ParseBitsPerSecond(std::string_view text)
{
    const Units units{{"kbps", 1e3},
                      {"kb/s", 1e3},
                      {"kbit/s", 1e3},
                      {"m", 1e6},
                      {"mbps", 1e6},
                      {"mb/s", 1e6},
                      {"mbit/s", 1e6}};
    const bool inBytes = Contains(text, "B/s") || Contains(text, "Bps");
    return Require(inBytes ? std::nullopt : Measure(text, units),
                   HUGE_VAL,
                   "a rate in kbps or Mbps");
}

double
ParseJoules(std::string_view text, double voltageV)
{
    const Units units{{"mj", 1e-3},
                      {"j", 1},
                      {"kj", 1e3},
                      {"mwh", 3.6},
                      {"wh", 3600},
                      {"mah", 3.6 * voltageV},
                      {"ah", 3600 * voltageV}};
    const auto joules = Measure(text, units);
    const bool maybeMega = Contains(text, "MJ") || Contains(text, "MWh");
    return Require(joules > 0.0 && !maybeMega ? joules : std::nullopt,
                   HUGE_VAL,
                   "a capacity above zero, in mJ, J, kJ, mWh, Wh, mAh or Ah");
}

double
ParseEnergy(std::string_view text)
{
    const Units units{{"nj", 1e-9}, {"uj", 1e-6}, {"µj", 1e-6}, {"mj", 1e-3}, {"j", 1}};
    if (Measure(text, {{"", 1}}) == 0.0)
    {
        return 0;
    }
    return Require(Contains(text, "MJ") ? std::nullopt : Measure(text, units),
                   1e3,
                   "an energy from 0 to 1000 J, in nJ, uJ, mJ or J");
}

double
ParseDbm(std::string_view text)
{
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    const bool negative = text.substr(0, 1) == "-" && text.substr(1, 1) != "+";
    const double size = Require(Measure(text.substr(negative ? 1 : 0), {{"", 1}, {"dbm", 1}}),
                                negative ? 40 : 30,
                                "a power from -40 to 30 dBm");
    return negative ? 0 - size : size;
}

bool
ParseFlag(std::string_view text)
{
    const std::string word = NormalizeName(text);
    if (word == "true" || word == "yes" || word == "on" || word == "1")
    {
        return true;
    }
    if (word == "false" || word == "no" || word == "off" || word == "0")
    {
        return false;
    }
    throw ConfigError("expected true or false");
}

std::string
FormatQuantity(double value, std::string_view unit)
{
    constexpr std::array prefixes{"n", "u", "m", "", "k", "M"};
    const double size = std::abs(value) / 0.99995; // 999.95 rounds up to the next prefix
    const int most = unit == "s" ? 0 : 2;          // Nobody counts in kiloseconds.
    const int power = std::isnormal(size)
                          ? std::clamp(static_cast<int>(std::floor(std::log10(size) / 3)), -3, most)
                          : 0;
    const double scaled = value / std::pow(1000, power);
    const int digits = power > -3 && std::abs(scaled) < 1 ? 3 : 4;
    const std::string number =
        std::abs(scaled) < 1000 ? Format(scaled, digits) : FormatNumber(std::round(scaled));
    return number + " " + prefixes.at(power + 3) + std::string(unit);
}

std::string
FormatNumber(double value)
{
    return Format(value, 15);
}

} // namespace ns3::cryptoenergy
