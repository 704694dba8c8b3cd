// SPDX-License-Identifier: GPL-2.0-only

#include "../options/ce-ns3-settings-private.h"
#include "../options/ce-option-values.h"
#include "../topology/ce-transfer-ipsec-private.h"
#include "ce-builtin-sessions-private.h"

#include "ns3/boolean.h"
#include "ns3/ce-config-error.h"
#include "ns3/ce-quantity.h"
#include "ns3/ce-sockets.h"
#include "ns3/ce-tls-helper.h"
#include "ns3/ce-x509.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

namespace ns3::cryptoenergy
{

namespace
{

/// The values of the options below.
struct TlsSettings
{
    std::string auth{"psk"};
    bool mutual{false};
    std::string signature{"ecdsa-p256"};
    uint64_t chainLength{1};
    uint64_t certificateSize{0};
    std::string resume{"none"};
    bool cookie{false};
    uint64_t connectionIdSize{0};
    bool packed{true};
};

TlsHelper
MakeTlsHelper(const TransferOptions& options)
{
    const auto settings = options.Get<TlsSettings>();
    TlsHelper helper(options.session);
    helper.SetAttribute("Auth", StringValue(settings.auth));
    helper.SetAttribute("Mutual", BooleanValue(settings.mutual));
    helper.SetAttribute("Cipher", StringValue(options.cipher));
    helper.SetAttribute("KeyExchange", StringValue(options.keyExchange));
    helper.SetAttribute("Signature", StringValue(settings.signature));
    helper.SetAttribute("ChainLength", UintegerValue(settings.chainLength));
    helper.SetAttribute("CertificateSize", UintegerValue(settings.certificateSize));
    helper.SetAttribute("Resume", StringValue(settings.resume));
    helper.SetAttribute("Cookie", BooleanValue(settings.cookie));
    helper.SetAttribute("ConnectionIdSize", UintegerValue(settings.connectionIdSize));
    helper.SetAttribute("Packed", BooleanValue(settings.packed));
    return helper;
}

void
InstallTls(const TransferOptions& options,
           const TransferLink& link,
           Ptr<Application> sender,
           Ptr<Application> sink)
{
    SuggestDefault(options,
                   "ns3::cryptoenergy::TlsSession::RetransmissionTimeout",
                   TimeValue(link.GetAnswerTimeout(Seconds(1))));
    const uint32_t size =
        GetDatagramSize(GetInnerMtu(options, link), link.GetSinkAddress(0).value_or(Address()));
    SuggestDefault(options, "ns3::cryptoenergy::TlsSession::DatagramSize", UintegerValue(size));
    const auto session = MakeTlsHelper(options).Install(sender, sink);
    if (options.sleep != SleepMode::Deep)
    {
        session->WaitFor(sink->GetObject<TlsSession>()); // so that set-up holds the whole handshake
    }
}

void
CheckTls(const TransferOptions& options, CostModel& sender, CostModel& receiver)
{
    const auto settings = options.Get<TlsSettings>();
    if (!options.link->Uses("transport"))
    {
        throw ConfigError(
            DescribeBadOption("session",
                              options.session,
                              "needs IP, which --link=" + options.link->name + " lacks"));
    }
    if (settings.resume != "none" && options.sleep != SleepMode::Deep)
    {
        throw ConfigError(DescribeBadOption(
            "resume",
            settings.resume,
            "has no meaning without --sleep=deep, as the first connection then stays open"));
    }
    const tls::Config config = MakeTlsHelper(options).Create()->GetConfig();
    CheckTlsCosts(config, true, sender);
    CheckTlsCosts(config, false, receiver);
}

std::string
ResolveCipher(const TransferOptions& options, const std::string& value)
{
    const auto settings = options.Get<TlsSettings>();
    const bool lacksCcm = options.session == "dtls1.2" && settings.signature == "rsa-2048";
    if (value == "default")
    {
        // What RFC 8446 requires of all, and RFC 7925 of constrained devices.
        return options.session == "tls1.3" || lacksCcm ? "aes-128-gcm" : "aes-128-ccm-8";
    }
    if (value == "none" || value == "auto")
    {
        throw ConfigError("--session=" + options.session +
                          " always encrypts, with one cipher; name it, or leave the option out");
    }
    const CipherInfo& cipher = *AlgorithmRegistry::Ciphers().Get(value);
    tls::CheckCipher(cipher);
    if (lacksCcm)
    {
        tls::GetCipherSuite({tls::Version::Dtls12,
                             tls::Authentication::Certificate,
                             false,
                             &cipher,
                             nullptr,
                             GetSignatures().Get(settings.signature)});
    }
    return value;
}

std::string
ResolveTlsSuite(const TransferOptions& options, const std::string& option, const std::string& value)
{
    if (option == "cipher")
    {
        return ResolveCipher(options, value);
    }
    if (option == "mac")
    {
        if (value != "none")
        {
            throw ConfigError("has no meaning with --session=" + options.session +
                              ", whose ciphers all authenticate");
        }
        return value;
    }
    const std::string auth = options.Get<TlsSettings>().auth;
    if (value == "default")
    {
        return auth == "psk" ? "none" : "ecdh-p256";
    }
    if (value != "none")
    {
        const KeyExchangeInfo& method = *AlgorithmRegistry::KeyExchanges().Get(value);
        tls::GetNamedGroup(method);
        if (options.session == "dtls1.2")
        {
            tls::CheckPostQuantum(tls::Version::Dtls12, method, method.isPostQuantum);
        }
    }
    else if (auth != "psk")
    {
        throw ConfigError("--auth=" + auth +
                          " only signs, so it needs a key exchange such as x25519");
    }
    return value;
}

std::string
SetSignature(TransferOptions& options, const std::string& text)
{
    const SignatureInfo* scheme = GetSignatures().Get(text);
    if (!scheme)
    {
        throw ConfigError("keys and certificates need a scheme; --auth=psk does without one");
    }
    if (options.session == "dtls1.2")
    {
        tls::CheckPostQuantum(tls::Version::Dtls12, *scheme, scheme->isPostQuantum);
    }
    return options.Edit<TlsSettings>().signature = scheme->name;
}

std::string
SetCertificateSize(TransferOptions& options, const std::string& text)
{
    if (NormalizeName(text) == "default")
    {
        return "default";
    }
    auto& settings = options.Edit<TlsSettings>();
    settings.certificateSize = ParseBytes(text, 1, MAX_CERTIFICATE_SIZE);
    // Only a real chain shows how small a certificate can be.
    MakeCertificateChain(*GetSignatures().Get(settings.signature),
                         Bytes(SignatureScheme::RANDOM_SIZE),
                         "server",
                         settings.chainLength,
                         settings.certificateSize);
    if (settings.chainLength * settings.certificateSize > tls::MAX_CHAIN_SIZE)
    {
        throw ConfigError("a chain may have " + std::to_string(tls::MAX_CHAIN_SIZE) +
                          " bytes in all; lower this or --chainLength");
    }
    return std::to_string(settings.certificateSize);
}

std::string
SetResume(TransferOptions& options, const std::string& text)
{
    const std::string resume =
        ParseChoice("way to resume", text, {"none", "ticket", "0-rtt", "keep"});
    if (resume == "0-rtt" && options.session == "dtls1.2")
    {
        throw ConfigError("DTLS 1.2 has no 0-RTT; choose ticket or keep");
    }
    if (resume == "keep" && options.session == "tls1.3")
    {
        throw ConfigError(
            "the state of TLS ends with its TCP connection; choose ticket, 0-rtt or DTLS");
    }
    return options.Edit<TlsSettings>().resume = resume;
}

std::string
UnlessSigning(const TransferOptions& options)
{
    return options.Get<TlsSettings>().auth == "psk" ? "--auth=psk; it is for --auth=rpk or cert"
                                                    : "";
}

std::string
UnlessCertificates(const TransferOptions& options)
{
    const std::string auth = options.Get<TlsSettings>().auth;
    return auth == "cert" ? "" : "--auth=" + auth + "; it is for --auth=cert";
}

std::vector<OptionSpec>
GetTlsOptions(bool datagram)
{
    using Options = TransferOptions;
    using Text = const std::string&;
    constexpr auto scope = OptionSpec::Scope::Session;
    std::vector<OptionSpec> specs{
        {"auth",
         "psk",
         scope,
         "How a session's ends prove who they are: psk for a pre-shared key, rpk for raw public "
         "keys, or cert for X.509 certificates",
         [](Options& o, Text text) {
             return o.Edit<TlsSettings>().auth =
                        ParseChoice("authentication", text, {"psk", "rpk", "cert"});
         }},
        {"mutual",
         "false",
         scope,
         "The sender has a public key or a certificate too; always so with oscore",
         [](Options& o, Text text) { return SetFlag(o.Edit<TlsSettings>().mutual, text); },
         UnlessSigning},
        {"signature",
         "ecdsa-p256",
         scope,
         "The scheme of all keys and certificates: ecdsa-p256, ed25519, rsa-2048, ml-dsa-44 or "
         "ml-dsa-65",
         SetSignature,
         UnlessSigning},
        {"chainLength",
         "1",
         scope,
         "The certificates that an end sends; the root is not among them",
         [](Options& o, Text text) {
             return std::to_string(o.Edit<TlsSettings>().chainLength =
                                       ParseCount(text, 1, MAX_CHAIN_LENGTH));
         },
         UnlessCertificates},
        {"certificateSize",
         "default",
         scope,
         "Bytes to which each certificate is padded; by default it is as small as can be",
         SetCertificateSize,
         UnlessCertificates},
        {"resume",
         "none",
         scope,
         "After deep sleep: none for a full handshake, ticket, 0-rtt, or keep, where the state of "
         "DTLS or OSCORE survives",
         SetResume},
    };
    if (datagram)
    {
        specs.insert(
            specs.end(),
            {
                {"cookie",
                 "false",
                 scope,
                 "The server of DTLS checks the client's address first, which takes one more round "
                 "trip",
                 [](Options& o, Text text) { return SetFlag(o.Edit<TlsSettings>().cookie, text); }},
                {"connectionId",
                 "0",
                 scope,
                 "The bytes of a connection ID in each record of DTLS; 0 for none",
                 [](Options& o, Text text) {
                     return std::to_string(o.Edit<TlsSettings>().connectionIdSize =
                                               ParseBytes(text, 0, tls::MAX_CONNECTION_ID_SIZE));
                 }},
                {"dtlsRecords",
                 "packed",
                 scope,
                 "packed: a handshake's messages share datagrams, and headers are the shortest; or "
                 "separate: each has its own",
                 [](Options& o, Text text) {
                     std::string word =
                         ParseChoice("kind of records", text, {"packed", "separate"});
                     o.Edit<TlsSettings>().packed = word == "packed";
                     return word;
                 }},
            });
    }
    for (OptionSpec& spec : specs)
    {
        spec.before = "cipher"; // whose default depends on them
    }
    return specs;
}

SessionType
MakeTlsSessionType(const std::string& name, const std::string& description, bool datagram)
{
    SessionType type{name,
                     description,
                     InstallTls,
                     {"keyExchange"},
                     GetTlsOptions(datagram),
                     CheckTls};
    type.carrier = datagram ? SessionType::Carrier::Datagram : SessionType::Carrier::Stream;
    type.protects = true;
    type.resolve = ResolveTlsSuite;
    return type;
}

} // namespace

std::vector<SessionType>
GetTlsSessionTypes()
{
    return {MakeTlsSessionType("tls1.3", "TLS 1.3 over TCP", false),
            MakeTlsSessionType("dtls1.3", "DTLS 1.3 over UDP", true),
            MakeTlsSessionType("dtls1.2", "DTLS 1.2 over UDP", true)};
}

} // namespace ns3::cryptoenergy
