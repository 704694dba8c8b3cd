// SPDX-License-Identifier: GPL-2.0-only

#include "ce-builtin-private.h"
#include "ce-compressor-private.h"
#include "ce-deflate.h"
#include "ce-ratio-table-private.h"

#include "ns3/ce-config.h"

namespace ns3::cryptoenergy
{

namespace
{

using CompressorTable = AlgorithmTable<CompressorInfo>;
using Names = std::vector<std::string>;

/// As WindowRange, for all levels of a family.
struct FamilyWindows
{
    size_t min;
    size_t max;
    size_t standard;
    std::unique_ptr<Compressor> (*make)(int level, size_t window);
    WorkingMemory (*memory)(int level, size_t window, size_t plainSize);

    WindowRange At(int level) const
    {
        return {min,
                max,
                standard,
                [make = make, level](size_t window) { return make(level, window); },
                [memory = memory, level](size_t window, size_t plainSize) {
                    return memory(level, window, plainSize);
                }};
    }
};

/// The compressors that one library provides.
struct Family
{
    std::string name;
    std::string library;
    Names aliases;         ///< of the default level, which also answers to #name
    uint32_t levels;       ///< numbered from 1; 0 if the library offers no choice
    uint32_t defaultLevel; ///< 0 if there are no levels
    /// Empty if the build lacks #library.
    std::function<std::unique_ptr<Compressor>(int level)> make;
    WorkingMemory (*memory)(int level, size_t plainSize);
    /// The few levels, spanning the range, that are in the default set; {0} without levels.
    std::set<uint32_t> defaultSet{0};
    bool isThorough{true};
    bool skipsAhead{false};
    std::optional<FamilyWindows> windows{};
    bool takesDictionary{false};
};

constexpr size_t KIB = 1024;

/// Inflating in one call needs no window.
WorkingMemory
GetZlibMemory(int level, size_t plainSize)
{
    constexpr size_t window = 32 * KIB;
    const WorkingMemory stream = GetDeflateMemory(level, window, plainSize);
    return {stream.encode, stream.decode - window};
}

/// From "Memory management" in bzip2's manual. It allocates a whole block for any input.
WorkingMemory
GetBzip2Memory(int level, size_t)
{
    const size_t block = size_t{100'000} * level;
    return {400'000 + 8 * block, 100'000 + 4 * block};
}

/// LZO1X_1_MEM_COMPRESS where a pointer has 32 bits.
WorkingMemory
GetLzoMemory(int, size_t)
{
    return {65536, 0};
}

/// The hash table at the default LZ4_MEMORY_USAGE of 14.
WorkingMemory
GetLz4Memory(int, size_t)
{
    return {16384, 0};
}

/**
 * The library's encoder has a buffer of two windows, and an index of 16 bits for each byte of it.
 * Its decoder has one window. 32 bytes stand for the state of each.
 */
WorkingMemory
GetHeatshrinkMemory(size_t window, size_t)
{
    return {6 * window + 32, window + 32};
}

std::optional<TypicalRatios>
FindRatios(const std::string& name)
{
    for (const RatioRow& row : RATIO_TABLE)
    {
        if (row.compressor == name)
        {
            return row.ratios;
        }
    }
    return std::nullopt;
}

/// Add a compressor without levels that always decodes as a stream.
void
AddWindowed(CompressorTable& table,
            const std::string& name,
            const WindowRange& windows,
            bool isThorough,
            uint8_t id)
{
    CompressorInfo info;
    info.name = name;
    info.create = [windows] { return windows.create(windows.standard); };
    info.memory = [windows](size_t size) { return windows.memory(windows.standard, size); };
    info.typicalRatios = FindRatios(name);
    info.isThorough = isThorough;
    info.isInDefaultSet = false; // a receiver's profile of release 0.1.0 has no cost for it
    info.isDefaultIfPriced = true;
    info.windows = windows;
    info.window = windows.standard;
    info.takesDictionary = true;
    table.RegisterYielding(std::move(info), id);
}

void
Add(CompressorTable& table, const Family& family)
{
    std::optional<TypicalRatios> ratios;
    for (uint32_t level = family.levels == 0 ? 0 : 1; level <= family.levels; ++level)
    {
        CompressorInfo info;
        info.name = family.name;
        if (level == family.defaultLevel)
        {
            info.aliases = family.aliases;
        }
        if (level != 0)
        {
            info.name += "-" + std::to_string(level);
            info.family = family.name;
            info.variant = level;
            if (level == family.defaultLevel)
            {
                info.aliases.insert(info.aliases.begin(), family.name);
            }
        }
        if (!family.make)
        {
            table.RegisterMissing(info, family.library);
            continue;
        }
        info.create = [make = family.make, level] { return make(static_cast<int>(level)); };
        info.memory = [memory = family.memory, level](size_t plainSize) {
            return memory(static_cast<int>(level), plainSize);
        };
        if (const auto own = FindRatios(info.name))
        {
            ratios = own;
        }
        if (family.windows)
        {
            info.windows = family.windows->At(static_cast<int>(level));
        }
        info.takesDictionary = family.takesDictionary;
        info.typicalRatios = ratios;
        info.isThorough = family.isThorough;
        info.skipsAhead = family.skipsAhead;
        info.isInDefaultSet = family.defaultSet.count(level) != 0;
        table.Register(std::move(info));
    }
}

} // namespace

void
RegisterBuiltins(CompressorTable& table)
{
    // HTTP calls the zlib format "deflate". gzip frames the data differently, so it is no alias.
    Family zlib{"zlib", "zlib", {"deflate"}, 9, 6, MakeZlib, GetZlibMemory, {1, 6, 9}};
    zlib.windows = FamilyWindows{512, 32 * KIB, 32 * KIB, MakeRawDeflate, GetDeflateMemory};
    zlib.takesDictionary = true;
    Add(table, zlib);
    Add(table, {"bzip2", "libbz2", {"bz2"}, 9, 9, MakeBzip2, GetBzip2Memory, {1, 9}});

    Family lzo{"lzo", "liblzo2", {"lzo1x", "lzo1x-1"}, 0, 0, nullptr, GetLzoMemory};
    lzo.make = [](int) { return MakeLzo(); };
    lzo.isThorough = false;
    lzo.skipsAhead = true;
    Add(table, lzo);

    Family lz4{"lz4", "liblz4", {}, 0, 0, nullptr, GetLz4Memory};
    lz4.isThorough = false;
    lz4.takesDictionary = true;
#if CRYPTO_ENERGY_HAVE_LZ4
    lz4.make = [](int) { return MakeLz4(); };
#endif
    Add(table, lz4);

    // A bare "zstd" is level 1, the fastest, and not the library's own default of 3.
    Family zstd{"zstd", "libzstd", {"zstandard"}, 19, 1, nullptr, nullptr, {1, 3, 6, 10, 15, 19}};
#if CRYPTO_ENERGY_HAVE_ZSTD
    zstd.make = [](int level) { return MakeZstd(level, 0); };
    zstd.memory = [](int level, size_t size) { return GetZstdMemory(level, 0, size); };
    zstd.windows = FamilyWindows{KIB, 8192 * KIB, 128 * KIB, MakeZstd, GetZstdMemory};
    zstd.takesDictionary = true;
#endif
    Add(table, zstd);

    // The library's own encoder overflows its index at 32 KiB.
    const WindowRange heatshrink{32, 16 * KIB, 2 * KIB, MakeHeatshrink, GetHeatshrinkMemory};
    AddWindowed(table, "heatshrink", heatshrink, false, 255);

#if CRYPTO_ENERGY_HAVE_LZMA
    AddWindowed(table, "lzma", {4 * KIB, 8192 * KIB, 64 * KIB, MakeLzma, GetLzmaMemory}, true, 254);
#else
    AlgorithmInfo lzma;
    lzma.name = "lzma";
    table.RegisterMissing(lzma, "liblzma");
#endif
}

} // namespace ns3::cryptoenergy
