#include "app/usecases/sources/cache/site_codec.h"

#include "models/store/byte_stream.h"

#include <mutex>
#include <set>
#include <unordered_map>

namespace crosshatch {
namespace {

class SiteWriter : public ByteWriter {
public:
    void put(const Location& at)
    {
        const auto [known, isNew] = m_numbers.try_emplace(at.file.get(), m_files.size());
        if (isNew)
            m_files.push_back(at.file);
        number(known->second);
        for (const std::uint32_t value : {at.begin, at.end - at.begin, at.line, at.lastLine})
            number(value);
    }

    void put(const std::optional<Location>& at)
    {
        number(at ? 1 : 0);
        if (at)
            put(*at);
    }

    void put(const SkipSite& site)
    {
        text(site.kind.name);
        number(site.kind.traits);
        put(site.location);
        number(static_cast<std::uint64_t>(site.gate.effect));
        number(static_cast<std::uint64_t>(site.gate.stage));
        site.gate.condition.write(*this);
        number(site.gate.reason.pieces().size());
        for (const std::string& piece : site.gate.reason.pieces())
            text(piece);
    }

    void put(const std::vector<Diagnostic>& warnings)
    {
        number(warnings.size());
        for (const auto& [where, what] : warnings) {
            text(where);
            text(what);
        }
    }

    EncodedSites finish() { return {compressed(), std::move(m_files)}; }

private:
    SourceFiles m_files;
    std::unordered_map<const SourceFile*, std::size_t> m_numbers;
};

/// A kind's name is a view, which must outlive every site.
SiteKind lastingKind(std::string_view name)
{
    static std::mutex mutex;
    static std::set<std::string, std::less<>> names;
    const std::scoped_lock lock(mutex);
    const auto known = names.find(name);
    return (known != names.end() ? *known : *names.emplace(name).first).c_str();
}

class SiteReader : public ByteReader {
public:
    explicit SiteReader(const EncodedSites& encoded)
        : ByteReader(encoded.bytes), m_files(encoded.files)
    {
    }

    template <typename Value>
    Value as()
    {
        return static_cast<Value>(number());
    }

    Location location()
    {
        const auto file = number();
        if (file >= m_files.size())
            throw DamagedBlob("a site is in an unknown file");
        Location at{m_files[file], as<std::uint32_t>(), as<std::uint32_t>(), as<std::uint32_t>(),
                    as<std::uint32_t>()};
        at.end += at.begin;
        return at;
    }

    std::optional<Location> optionalLocation()
    {
        return number() == 0 ? std::nullopt : std::optional(location());
    }

    SkipSite site()
    {
        SiteKind kind = lastingKind(text());
        kind.traits = static_cast<std::uint32_t>(number());
        SkipSite read{kind, location(), {as<Effect>(), as<Stage>()}};
        read.gate.condition = Condition::read(*this);
        const auto pieces = count();
        read.gate.reason = ReasonPattern(text());
        for (std::size_t at = 1; at < pieces; ++at)
            read.gate.reason =
                std::move(read.gate.reason) + ReasonPattern() + ReasonPattern(text());
        return read;
    }

    std::string string() { return std::string(text()); }

    std::vector<Diagnostic> warnings()
    {
        std::vector<Diagnostic> all(count());
        for (Diagnostic& warning : all)
            warning = {string(), string()};
        return all;
    }

private:
    const SourceFiles& m_files;
};

} // namespace

EncodedSites encodeSites(const Ledger& ledger)
{
    SiteWriter writer;
    writer.number(ledger.sites.size());
    for (const DeclaredSite& site : ledger.sites) {
        writer.put(site);
        writer.text(site.target);
        writer.text(site.group);
        writer.put(site.upstream);
        writer.text(site.note);
    }
    writer.number(ledger.faults.size());
    for (const auto& [kind, location, message, related] : ledger.faults) {
        writer.number(static_cast<std::uint64_t>(kind));
        writer.put(location);
        writer.text(message);
        writer.put(related);
    }
    writer.put(ledger.warnings);
    return writer.finish();
}

Ledger decodeLedger(const EncodedSites& encoded)
{
    SiteReader reader(encoded);
    Ledger ledger;
    const auto count = reader.count();
    ledger.sites.reserve(count);
    for (std::size_t at = 0; at < count; ++at)
        ledger.sites.push_back({reader.site(), reader.string(), reader.string(),
                                reader.optionalLocation(), reader.string()});
    ledger.faults.resize(reader.count());
    for (SiteFault& fault : ledger.faults)
        fault = {reader.as<SiteFault::Kind>(), reader.location(), reader.string(),
                 reader.optionalLocation()};
    ledger.warnings = reader.warnings();
    return ledger;
}

EncodedSites encodeSites(const Explanations& explanations)
{
    SiteWriter writer;
    writer.number(explanations.ofCells.size());
    for (const auto& [causes, unresolved] : explanations.ofCells) {
        writer.number(causes.size());
        for (const Cause& cause : causes) {
            writer.put(cause.site);
            writer.number(static_cast<std::uint64_t>(cause.confidence));
        }
        writer.text(unresolved);
    }
    writer.put(explanations.warnings);
    return writer.finish();
}

Explanations decodeExplanations(const EncodedSites& encoded)
{
    SiteReader reader(encoded);
    Explanations explanations;
    explanations.ofCells.resize(reader.count());
    for (auto& [causes, unresolved] : explanations.ofCells) {
        causes.resize(reader.count());
        for (Cause& cause : causes)
            cause = {reader.site(), reader.as<Confidence>()};
        unresolved = reader.text();
    }
    explanations.warnings = reader.warnings();
    return explanations;
}

} // namespace crosshatch
