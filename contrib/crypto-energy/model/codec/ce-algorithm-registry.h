// SPDX-License-Identifier: GPL-2.0-only

#ifndef CE_ALGORITHM_REGISTRY_H
#define CE_ALGORITHM_REGISTRY_H

#include "ce-activity.h"
#include "ce-codec.h"
#include "ce-key-agreement.h"
#include "ce-typical-ratios.h"

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace ns3::cryptoenergy
{

/**
 * \ingroup crypto-energy-codec
 * The bytes of RAM that an algorithm needs beside its input and output.
 */
struct WorkingMemory
{
    size_t encode{0};   ///< to compress, encrypt, authenticate, sign or encapsulate
    size_t decode{0};   ///< to decompress, decrypt, verify or decapsulate
    size_t generate{0}; ///< to make a key pair, if that is an operation of its own
};

/**
 * \ingroup crypto-energy-codec
 * What the registry knows of every algorithm.
 */
struct AlgorithmInfo
{
    std::string name;                 ///< canonical name, such as "aes-128-gcm" or "zlib-6"
    std::vector<std::string> aliases; ///< other names that users write
    /// Shared by entries that differ only in #variant ("aes-gcm", "zlib"); empty if there are none.
    std::string family;
    uint32_t variant{0};      ///< key length in bits, or compression level
    uint32_t strengthBits{0}; ///< security strength as in NIST SP 800-57; 0 for a compressor
    std::string weakness;     ///< why it counts as broken; empty if it does not
    uint8_t id{0};            ///< its number in message headers, set by the registry; 0 is "none"
    /// For a call on this many uncompressed or unencrypted bytes; empty if it is not known.
    std::function<WorkingMemory(size_t plainSize)> memory{};
};

/**
 * \ingroup crypto-energy-codec
 * How far a compressor can be set to refer back: any power of two in a range. Sizes are in bytes.
 */
struct WindowRange
{
    size_t min{0};
    size_t max{0};
    size_t standard{0}; ///< at which a profile's cost holds, unless it names another window
    std::function<std::unique_ptr<Compressor>(size_t window)> create;
    /// As AlgorithmInfo::memory. The decoder's is for a stream, and so includes the window.
    std::function<WorkingMemory(size_t window, size_t plainSize)> memory;
};

/**
 * \ingroup crypto-energy-codec
 * A compressor at one level.
 */
struct CompressorInfo : AlgorithmInfo
{
    std::function<std::unique_ptr<Compressor>()> create;
    /// It gains from frequent bytes, and not from repeats alone.
    bool isThorough{true};
    /// It skips ahead until it finds a repeat, and so can pass over a whole sample of text.
    bool skipsAhead{false};
    /// The set "default", from which "auto" chooses, holds it.
    bool isInDefaultSet{true};
    /// Without them CostPolicy starts from those of zlib-6, and warns.
    std::optional<TypicalRatios> typicalRatios{};
    /// What WithWindow can make of it; nothing if it has no choice.
    std::optional<WindowRange> windows{};
    /// The window in which a receiver decodes it as a stream; 0 if that needs the whole message.
    size_t window{0};
    /// It has Compressor::SetDictionary; if it has #windows, then at each of them.
    bool takesDictionary{false};
    /// The scenario adds it to the set "default" if the receiver's profile prices it.
    bool isDefaultIfPriced{false};
};

/**
 * \ingroup crypto-energy-codec
 * A cipher with one key size and mode. Sizes are in bytes.
 */
struct CipherInfo : AlgorithmInfo
{
    size_t keySize{0};
    size_t nonceSize{0};
    size_t blockSize{1}; ///< the plaintext must be a multiple of this
    size_t tagSize{0};   ///< not zero if, and only if, the cipher authenticates
    /// For a cipher that expands chunk by chunk, as RSA does: plaintext in a full chunk; else 0.
    size_t chunkSize{0};
    size_t sealedChunkSize{0}; ///< what each chunk, full or not, becomes
    std::function<std::unique_ptr<Cipher>(ByteView key)> create;

    /// \return the length of what Cipher::Encrypt makes of \p plainSize bytes
    size_t GetSealedSize(size_t plainSize) const;
};

/**
 * \ingroup crypto-energy-codec
 * A message authentication code. Sizes are in bytes.
 */
struct MacInfo : AlgorithmInfo
{
    size_t keySize{0}; ///< the length of key that the module makes for it
    size_t tagSize{0};
    std::function<std::unique_ptr<Mac>(ByteView key)> create;
};

/// The calls of a KeyAgreement that compute.
enum class KeyExchangeStep : uint8_t
{
    Offer,
    Answer,
    Conclude,
};

/**
 * \ingroup crypto-energy-codec
 * One call of an algorithm, as a profile prices it.
 */
struct Operation
{
    std::string algorithm;
    Activity activity{Activity::KeyExchange};
    size_t bytes{0};
    /// Multiplies the profile's cycles, which are a mean where the work varies from call to call.
    double times{1};
};

/**
 * \ingroup crypto-energy-codec
 * A method of key exchange.
 */
struct KeyExchangeInfo : AlgorithmInfo
{
    /// It encrypts a secret under a long-lived key, which the initiator must fetch first.
    bool isTransport{false};
    std::function<std::unique_ptr<KeyAgreement>()> create;
    /// What each step is charged; a step that is left out is free. See GetOperations if it is
    /// empty.
    std::map<KeyExchangeStep, std::vector<Operation>> operations{};
    bool isPostQuantum{false}; ///< no attack by a quantum computer is known

    /**
     * \return what \p step is charged. An entry without #operations is priced as Diffie-Hellman,
     *         by the scalar multiplication; or, if #isTransport, as the cipher of the same name.
     */
    std::vector<Operation> GetOperations(KeyExchangeStep step) const;
};

/**
 * \ingroup crypto-energy-codec
 * The algorithms of one kind. Entries stay at their address until the program ends.
 */
template <typename Info>
class AlgorithmTable
{
  public:
    /// For each name that gives way to a user's entry, how to free it.
    using YieldingNames = std::map<std::string, std::function<void()>>;

    /**
     * \param kind the word for an entry in error messages
     * \param takenNames shared by tables whose names must not collide; null for a table on its own
     * \param yieldingNames shared likewise
     */
    explicit AlgorithmTable(std::string kind,
                            std::shared_ptr<std::set<std::string>> takenNames = nullptr,
                            std::shared_ptr<YieldingNames> yieldingNames = nullptr);

    /**
     * Add an entry. Its AlgorithmInfo::id is the next, counting up.
     *
     * \throws ConfigError if it is incomplete or one of its names is taken
     */
    const Info& Register(Info info);

    /**
     * Add a built-in entry that is newer than release 0.1.0, and so must not disturb what users
     * have registered since. It leaves the count of Register alone. If a user's entry wants one of
     * its aliases it gives that up; if its name, it is called "builtin-NAME" from then on.
     * The table must stay at its address.
     *
     * \param id fixed for good; take them from 255 downward
     * \throws ConfigError as Register does, or if \p id is taken
     */
    const Info& RegisterYielding(Info info, uint8_t id);

    /// Make Get answer the names in \p info with the \p library that this build lacks.
    void RegisterMissing(const AlgorithmInfo& info, const std::string& library);

    /// \return whether \p name was given to RegisterMissing
    bool IsMissing(std::string_view name) const;

    /// \return the entry with this name or alias, whatever the letter case; else null
    const Info* Find(std::string_view name) const;

    /// \return the entry with this AlgorithmInfo::id; else null
    const Info* FindById(uint8_t id) const;

    /// \return as Find, but null only for "none". \throws ConfigError listing the valid names
    const Info* Get(std::string_view name) const;

    /// \return the entries in order of registration
    const std::deque<Info>& GetAll() const;

  private:
    Info& Add(Info info, size_t id);
    /// Take \p name from \p entry.
    void Yield(Info& entry, const std::string& name);

    std::string m_kind;
    std::deque<Info> m_entries;
    std::map<uint8_t, size_t> m_places;                    ///< in #m_entries, by id
    size_t m_counted{0};                                   ///< the last id that Register gave
    std::map<std::string, uint8_t> m_ids;                  ///< by normalized name or alias
    std::map<std::string, std::string> m_missingLibraries; ///< by normalized name or alias
    std::shared_ptr<std::set<std::string>> m_takenNames;
    std::shared_ptr<YieldingNames> m_yieldingNames;
};

extern template class AlgorithmTable<CompressorInfo>;
extern template class AlgorithmTable<CipherInfo>;
extern template class AlgorithmTable<MacInfo>;
extern template class AlgorithmTable<KeyExchangeInfo>;

/**
 * \ingroup crypto-energy-codec
 * Every algorithm of the module, and those that a user adds.
 */
class AlgorithmRegistry
{
  public:
    static AlgorithmTable<CompressorInfo>& Compressors();
    static AlgorithmTable<CipherInfo>& Ciphers();
    static AlgorithmTable<MacInfo>& Macs();
    static AlgorithmTable<KeyExchangeInfo>& KeyExchanges();

    /// \return the algorithm of any kind with this name or alias, a key exchange last; else null
    static const AlgorithmInfo* Find(std::string_view name);
};

} // namespace ns3::cryptoenergy

#endif // CE_ALGORITHM_REGISTRY_H
