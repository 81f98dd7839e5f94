#include "importers/results/archives/unpacking.h"

#include "importers/results/archives/archive_reader.h"
#include "importers/results/archives/gzip_reader.h"
#include "importers/results/reports/read_report.h"
#include "models/domain/error.h"
#include "models/domain/text.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

namespace crosshatch {
namespace {

/// Not an Error, which would cost only the entry that is being read.
class PastLimit : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

std::string_view withoutSuffix(std::string_view name,
                               std::initializer_list<std::string_view> suffixes)
{
    const auto lower = lowered(name);
    for (const auto suffix : suffixes) {
        if (lower.ends_with(suffix) && name.size() > suffix.size())
            return name.substr(0, name.size() - suffix.size());
    }
    return name;
}

std::string_view withoutCompressionSuffix(std::string_view name)
{
    return withoutSuffix(name, {".gz", ".xz", ".zst", ".bz2"});
}

bool isNamedLikeResults(std::string_view name)
{
    return withoutArchiveSuffix(name) != name
           || withoutSuffix(name, {".xml", ".json", ".jsonl", ".csv", ".log"}) != name;
}

bool isUnrelated(const Reading& reading)
{
    return reading.reports.empty() && reading.jobs.empty() && reading.lists.empty()
           && reading.exported.empty();
}

/// Reads on to the checksum, which a reader that has all it wants leaves unread.
void readToEnd(ByteSource& source)
{
    std::array<char, 16 * 1024> block{};
    while (source.read(block) == block.size()) {
    }
}

/// Counts what the outermost source gives.
class MeteredSource final : public ByteSource {
public:
    explicit MeteredSource(ByteSource& source) : m_source(source) {}

    std::size_t read(std::span<char> buffer) override
    {
        const auto size = m_source.read(buffer);
        total += size;
        return size;
    }

    std::uintmax_t total = 0;

private:
    ByteSource& m_source;
};

class Unpacker {
public:
    Unpacker(const std::string& label, ByteSource& source, const UnpackOptions& options,
             const ReadingSink& sink)
        : m_label(label),
          m_source(source),
          m_options(options),
          m_limits(options.limits),
          m_sink(sink),
          m_unpacked(options.limits.layers)
    {
    }

    void run()
    {
        try {
            if (m_options.seekable) {
                m_fileSize = std::max<std::int64_t>(m_options.seekable->seek(0, SEEK_END), 0);
                m_options.seekable->seek(0, SEEK_SET);
            }
            visit(m_source, "", 0, false);
        } catch (const PastLimit& limit) {
            // No checksum will come.
            m_openChecks = 0;
            fail("", limit.what() + std::string("; the rest of it was not read"));
        }
    }

private:
    void visit(ByteSource& bytes, const std::string& inner, std::size_t layer, bool isDecompressed)
    {
        std::optional<PeekedSource> source;
        try {
            source.emplace(bytes);
        } catch (const Error& error) {
            return fail(inner, error.what());
        }
        const auto path = m_label + inner;
        const auto plainPath = std::string(withoutCompressionSuffix(path));
        const auto packing = packingOf(source->head(), plainPath);
        if (packing == Packing::Unsupported)
            return fail(inner, "7z, rar and lz4 are not read; pack it as zip or tar");
        if (packing != Packing::None)
            return visitArchive(*source, packing, inner, layer);

        Reading reading = readReport(plainPath, *source);
        // As when a download saved an error page, or nothing at all.
        const auto& name = isDecompressed ? plainPath : path;
        if (isUnrelated(reading) && withoutArchiveSuffix(name) != name)
            return fail(inner, source->head().empty() ? "the file is empty"
                                                      : "named like an archive, but is none");
        add(inner, std::move(reading));
    }

    /// After a wrong checksum any byte may be wrong, and a mangled failure reads as a pass.
    void visitChecked(CheckedSource& source, const std::string& inner, std::size_t layer,
                      bool isDecompressed)
    {
        const auto first = m_held.size();
        ++m_openChecks;
        visit(source, inner, layer, isDecompressed);
        const auto readings = std::span(m_held).subspan(first);
        const auto matters = [](const Reading& one) {
            return !isUnrelated(one) || one.configuration || !one.refusal.empty();
        };
        const bool isFaultTold = !source.fault().empty();
        try {
            if (readings.size() != 1 || readings[0].inner != inner || matters(readings[0])
                || isNamedLikeResults(m_label + inner))
                readToEnd(source);
        } catch (const Error& error) {
            fail(inner, error.what());
        }
        if (source.isCorrupt()) {
            discredit(first, inner);
            fail(inner, source.fault() + "; nothing in it is believed");
        } else if (!isFaultTold && !source.fault().empty()) {
            fail(inner, source.fault());
        }
        --m_openChecks;
        release();
    }

    /// Leaves of the readings from `first` on only that their reports are lost. They get no failure
    /// of their own: one warning, about the file at `inner`, is enough.
    void discredit(std::size_t first, const std::string& inner)
    {
        std::vector<Reading> doubted;
        std::ranges::move(std::span(m_held).subspan(first), std::back_inserter(doubted));
        m_held.resize(first);
        for (const Reading& reading : doubted) {
            if (!reading.reports.empty() && reading.inner != inner)
                add(reading.inner, unreadableReport(reading.reports.front().info.path, ""));
        }
    }

    void visitArchive(ByteSource& source, Packing packing, const std::string& inner,
                      std::size_t layer)
    {
        if (layer == m_limits.layers)
            throw PastLimit("archives nest more than " + std::to_string(layer) + " deep");
        const EntryRange wanted = layer == 0 ? m_options.entries : EntryRange{};
        const auto onUnpacked = [this, layer](std::size_t bytes) { count(bytes, layer); };
        try {
            if (packing == Packing::Gzip) {
                GzipReader gzip(source, onUnpacked);
                return visitChecked(gzip, inner, layer + 1, true);
            }
            ArchiveReader archive(source, packing, layer == 0 ? m_options.seekable : nullptr,
                                  onUnpacked);
            if (packing != Packing::Zip && packing != Packing::Tar) {
                if (archive.next())
                    return visitChecked(archive, inner, layer + 1, true);
                return fail(inner, archive.fault().empty() ? "the file is empty" : archive.fault());
            }
            for (std::size_t at = 0; at < wanted.end; ++at) {
                const auto entry = archive.next();
                if (!entry && !archive.fault().empty())
                    fail(inner, archive.fault() + "; any later files in it are lost");
                if (!entry)
                    return;
                if (++m_entries > m_limits.entries)
                    throw PastLimit("holds more than " + std::to_string(m_limits.entries)
                                    + " files");
                if (at >= wanted.begin)
                    visitEntry(archive, *entry, inner, layer);
            }
        } catch (const Error& error) {
            fail(inner, error.what());
        }
    }

    void visitEntry(ArchiveReader& archive, const ArchiveReader::Entry& entry, std::string inner,
                    std::size_t layer)
    {
        using Kind = ArchiveReader::Entry::Kind;
        if (entry.path.size() > m_limits.pathBytes)
            return fail(inner, "holds a path longer than " + std::to_string(m_limits.pathBytes)
                                   + " bytes");
        for (const auto name : split(entry.path, "/")) {
            if (isHousekeeping(name))
                return;
            if (name != ".")
                inner.append("/").append(name);
        }
        if (entry.kind == Kind::File)
            visitChecked(archive, inner, layer + 1, false);
        else if (entry.kind == Kind::Encrypted)
            fail(inner, "is encrypted; unpack it first");
        else if (entry.kind == Kind::Link && isNamedLikeResults(inner))
            fail(inner, "is a link, which is not followed inside an archive");
    }

    /// By layer, so that the same bytes do not count again for each archive around them.
    void count(std::size_t bytes, std::size_t layer)
    {
        if (m_options.heartbeat)
            m_options.heartbeat();
        m_unpacked[layer] += bytes;
        const auto packed = std::max(m_source.total, m_fileSize);
        if (m_unpacked[layer] > m_limits.freeBytes + m_limits.ratio * packed)
            throw PastLimit("unpacks to more than " + std::to_string(m_limits.ratio)
                            + " times its size");
    }

    void fail(const std::string& inner, std::string why)
    {
        add(inner, unreadableReport(std::string(withoutCompressionSuffix(m_label + inner)),
                                    std::move(why)));
    }

    void add(const std::string& inner, Reading reading)
    {
        m_held.emplace_back(std::move(reading)).inner = inner;
        release();
    }

    /// Checksums nest, as archives do, and the sink hears nothing until the outermost is settled.
    void release()
    {
        if (m_openChecks > 0)
            return;
        for (Reading& reading : std::exchange(m_held, {}))
            m_sink(std::move(reading));
    }

    const std::string& m_label;
    MeteredSource m_source;
    const UnpackOptions& m_options;
    const ArchiveLimits& m_limits;
    const ReadingSink& m_sink;
    std::vector<Reading> m_held;
    std::size_t m_openChecks = 0;
    std::vector<std::uintmax_t> m_unpacked;
    std::uintmax_t m_fileSize = 0;
    std::size_t m_entries = 0;
};

} // namespace

void readPacked(const std::string& label, ByteSource& source, const UnpackOptions& options,
                const ReadingSink& sink)
{
    Unpacker(label, source, options, sink).run();
}

void markSurvivorsOfDamage(std::span<ReportInfo> reports)
{
    std::set<std::string_view> damaged;
    for (const ReportInfo& report : reports) {
        if (report.damaged)
            damaged.insert(report.path);
    }
    if (damaged.empty())
        return;
    for (ReportInfo& report : reports) {
        for (auto around = beforeLast(report.path, '/'); !around.empty();
             around = beforeLast(around, '/'))
            report.partial |= damaged.contains(withoutCompressionSuffix(around));
    }
}

bool isHousekeeping(std::string_view name)
{
    return name == ".git" || name == "__MACOSX" || name.starts_with("._");
}

std::string_view withoutArchiveSuffix(std::string_view name)
{
    return withoutSuffix(withoutCompressionSuffix(name),
                         {".zip", ".tar", ".tgz", ".txz", ".tbz2", ".tzst"});
}

} // namespace crosshatch
