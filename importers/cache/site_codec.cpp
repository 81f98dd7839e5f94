#include "importers/cache/site_codec.h"

#include "models/store/byte_stream.h"

#include <tuple>
#include <unordered_map>

namespace crosshatch {
namespace {

/// The members that are kept, for writing and for reading alike.
template <typename Value>
auto keptPartsOf(Value& value)
{
    using Plain = std::remove_const_t<Value>;
    if constexpr (std::is_same_v<Plain, Gate>)
        return std::tie(value.effect, value.stage, value.condition, value.reason);
    else if constexpr (std::is_same_v<Plain, SkipSite>)
        return std::tie(value.kind, value.location, value.gate);
    else if constexpr (std::is_same_v<Plain, DeclaredSite>)
        return std::tie(value.kind, value.location, value.gate, value.target, value.group,
                        value.upstream, value.note);
    else if constexpr (std::is_same_v<Plain, SiteFault>)
        return std::tie(value.kind, value.location, value.message, value.related);
    else if constexpr (std::is_same_v<Plain, Ledger>)
        return std::tie(value.sites, value.faults, value.warnings);
    else if constexpr (std::is_same_v<Plain, Cause>)
        return std::tie(value.site, value.confidence, value.isRecorded, value.actedAt);
    else if constexpr (std::is_same_v<Plain, Origin>)
        return std::tie(value.certainty, value.commit.id, value.path, value.line,
                        value.scopeChanges);
    else if constexpr (std::is_same_v<Plain, ScopeChange>)
        return std::tie(value.commit.id, value.before, value.after);
    else {
        // The others have two members.
        auto& [first, second] = value;
        return std::tie(first, second);
    }
}

class SiteWriter : public ByteWriter {
public:
    template <typename Value>
    void put(const Value& value)
    {
        if constexpr (std::is_scalar_v<Value>)
            number(static_cast<std::uint64_t>(value));
        else
            std::apply([this](const auto&... parts) { (this->put(parts), ...); },
                       keptPartsOf(value));
    }

    template <typename Value>
    void put(const std::vector<Value>& values)
    {
        number(values.size());
        for (const Value& value : values)
            put(value);
    }

    void put(const std::string& value) { text(value); }
    void put(const Condition& condition) { condition.write(*this); }
    void put(const ReasonPattern& reason) { put(reason.pieces()); }

    void put(const SiteKind& kind)
    {
        text(kind.name);
        number(kind.traits);
    }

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

    EncodedSites finish() { return {compressed(), std::move(m_files)}; }

private:
    SourceFiles m_files;
    std::unordered_map<const SourceFile*, std::size_t> m_numbers;
};

class SiteReader : public ByteReader {
public:
    explicit SiteReader(const EncodedSites& encoded)
        : ByteReader(encoded.bytes), m_files(encoded.files)
    {
    }

    template <typename Value>
    void get(Value& value)
    {
        if constexpr (std::is_scalar_v<Value>)
            value = static_cast<Value>(number());
        else
            std::apply([this](auto&... parts) { (this->get(parts), ...); }, keptPartsOf(value));
    }

    template <typename Value>
    void get(std::vector<Value>& values)
    {
        values.resize(count());
        for (Value& value : values)
            get(value);
    }

    void get(std::string& value) { value = text(); }
    void get(Condition& condition) { condition = Condition::read(*this); }

    void get(ReasonPattern& reason)
    {
        const auto pieces = count();
        reason = ReasonPattern(text());
        for (std::size_t at = 1; at < pieces; ++at)
            reason = std::move(reason) + ReasonPattern() + ReasonPattern(text());
    }

    void get(SiteKind& kind)
    {
        kind = lastingKind(text());
        get(kind.traits);
    }

    void get(Location& at)
    {
        const auto file = number();
        if (file >= m_files.size())
            throw DamagedBlob("a site is in an unknown file");
        at.file = m_files[file];
        for (std::uint32_t* value : {&at.begin, &at.end, &at.line, &at.lastLine})
            get(*value);
        at.end += at.begin;
    }

    void get(std::optional<Location>& at)
    {
        if (number() != 0)
            get(at.emplace());
    }

private:
    const SourceFiles& m_files;
};

} // namespace

template <typename Value>
EncodedSites encodeSites(const Value& value)
{
    SiteWriter writer;
    writer.put(value);
    return writer.finish();
}

template <typename Value>
Value decodeSites(const EncodedSites& encoded)
{
    Value value;
    SiteReader(encoded).get(value);
    return value;
}

template EncodedSites encodeSites(const Ledger&);
template EncodedSites encodeSites(const Explanations&);
template EncodedSites encodeSites(const SiteOrigins&);
template Ledger decodeSites(const EncodedSites&);
template Explanations decodeSites(const EncodedSites&);
template SiteOrigins decodeSites(const EncodedSites&);

} // namespace crosshatch
