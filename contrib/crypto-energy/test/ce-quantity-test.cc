// SPDX-License-Identifier: GPL-2.0-only

#include "ce-hardware-test.h"

namespace ns3::cryptoenergy::hardwaretest
{

namespace
{

class UnitsTest : public HardwareTest
{
  public:
    UnitsTest()
        : HardwareTest("numbers with units")
    {
    }

  private:
    void DoRun() override
    {
        NS_TEST_EXPECT_MSG_EQ(ParseCount("1024.0", 0, 2000), 1024, "a whole number with a point");
        NS_TEST_EXPECT_MSG_EQ(ParseBytes("1MB", 0, 1 << 30), 1000000, "decimal");
        NS_TEST_EXPECT_MSG_EQ(ParseBytes("1MiB", 0, 1 << 30), 1048576, "binary");
        NS_TEST_EXPECT_MSG_EQ(ParseBytes(" 1.1 kb ", 0, 1 << 30), 1100, "spaces and case");
        CE_EXPECT_CLOSE(ParseSeconds("10min"), 600, "minutes");
        CE_EXPECT_CLOSE(ParseSeconds("2.5ms"), 0.0025, "milliseconds");
        CE_EXPECT_CLOSE(ParseSeconds("1e2"), 100, "no unit");
        CE_EXPECT_CLOSE(ParseMetres("5km"), 5000, "kilometres");
        CE_EXPECT_CLOSE(ParseShare("5%"), 0.05, "per cent");
        CE_EXPECT_CLOSE(ParseBitsPerSecond("5.5Mbps"), 5.5e6, "rate");
        CE_EXPECT_CLOSE(ParseJoules("1300mAh", 3.7), 17316, "1.3 A for 3600 s at 3.7 V");
        CE_EXPECT_CLOSE(ParseJoules("2Wh", 3.7), 7200, "watt-hours");
        CE_EXPECT_CLOSE(ParseJoules("10mJ", 3.7), 0.01, "millijoules");
        NS_TEST_EXPECT_MSG_EQ(ParseFlag("Yes"), true, "flag");
        NS_TEST_EXPECT_MSG_EQ(ParseFlag("off"), false, "flag");
    }
};

class BadQuantityTest : public HardwareTest
{
  public:
    BadQuantityTest()
        : HardwareTest("bad quantities are refused")
    {
    }

  private:
    void DoRun() override
    {
        for (const char* text :
             {"", "-1", "1.5", "1,000", "1 000", "nan", "inf", "0x10", "1XB", "2GB", "1e999"})
        {
            CE_EXPECT_CONFIG_ERROR(ParseBytes(text, 0, 1 << 30), "from 0 to 1073741824");
        }
        CE_EXPECT_CONFIG_ERROR(ParseCount("0", 1, 9), "from 1 to 9");
        CE_EXPECT_CONFIG_ERROR(ParseCount("18446744073709551616", 0, UINT64_MAX), "whole number");
        CE_EXPECT_CONFIG_ERROR(ParseCount("9007199254740993", 0, UINT64_MAX),
                               "to 9007199254740991");
        CE_EXPECT_CONFIG_ERROR(ParseSeconds("101y"), "100 years");
        CE_EXPECT_CONFIG_ERROR(ParseSeconds("5m"), "min");
        CE_EXPECT_CONFIG_ERROR(ParseShare("5"), "0 to 1");
        CE_EXPECT_CONFIG_ERROR(ParseBitsPerSecond("11"), "Mbps");
        CE_EXPECT_CONFIG_ERROR(ParseBitsPerSecond("11MB/s"), "Mbps");
        for (const char* text : {"0J", "2", "-2J", "1MJ", "1 MWh"})
        {
            CE_EXPECT_CONFIG_ERROR(ParseJoules(text, 3), "a capacity above zero");
        }
        CE_EXPECT_CONFIG_ERROR(ParseFlag("maybe"), "true or false");
    }
};

class FormatTest : public HardwareTest
{
  public:
    FormatTest()
        : HardwareTest("printing")
    {
    }

  private:
    void DoRun() override
    {
        NS_TEST_EXPECT_MSG_EQ(FormatQuantity(7.7142e-6, "J"), "7.714 uJ", "micro");
        NS_TEST_EXPECT_MSG_EQ(FormatQuantity(-1500, "J"), "-1.5 kJ", "negative");
        NS_TEST_EXPECT_MSG_EQ(FormatQuantity(0, "s"), "0 s", "zero");
        NS_TEST_EXPECT_MSG_EQ(FormatQuantity(86400.4, "s"), "86400 s", "no kiloseconds");
        NS_TEST_EXPECT_MSG_EQ(FormatQuantity(0.99999, "s"), "1 s", "rounded up to the next prefix");
        NS_TEST_EXPECT_MSG_EQ(FormatNumber(0.1 + 0.2), "0.3", "no binary noise");
    }
};

class QuantitySuite : public TestSuite
{
  public:
    QuantitySuite()
        : TestSuite("crypto-energy-quantity", TestSuite::Type::UNIT)
    {
        AddTestCase(new UnitsTest);
        AddTestCase(new BadQuantityTest);
        AddTestCase(new FormatTest);
    }
};

QuantitySuite g_quantitySuite;

} // namespace

} // namespace ns3::cryptoenergy::hardwaretest
