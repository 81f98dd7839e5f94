#include "importers/results/archives/archive_reader.h"

#include "importers/results/text/text_stream.h"
#include "models/domain/error.h"
#include "models/domain/text.h"

#include <archive.h>
#include <archive_entry.h>

#include <array>
#include <clocale>
#include <utility>

namespace crosshatch {
namespace {

/// libarchive converts names to the thread's locale, and loses those that it cannot hold.
class Utf8Locale {
public:
    Utf8Locale()
    {
        static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
        m_previous = uselocale(utf8);
    }
    Utf8Locale(const Utf8Locale&) = delete;
    Utf8Locale& operator=(const Utf8Locale&) = delete;
    ~Utf8Locale() { uselocale(m_previous); }

private:
    locale_t m_previous;
};

int supportPacking(archive* reader, Packing packing)
{
    if (packing == Packing::Zip)
        return archive_read_support_format_zip(reader);
    if (packing == Packing::Tar) {
        archive_read_support_format_tar(reader);
        return archive_read_set_options(reader, "tar:read_concatenated_archives");
    }
    archive_read_support_format_raw(reader);
    archive_read_support_format_empty(reader);
    switch (packing) {
    case Packing::Gzip:
        return archive_read_support_filter_gzip(reader);
    case Packing::Xz:
        return archive_read_support_filter_xz(reader);
    case Packing::Zstd:
        return archive_read_support_filter_zstd(reader);
    case Packing::Bzip2:
        return archive_read_support_filter_bzip2(reader);
    default:
        return ARCHIVE_FATAL;
    }
}

ArchiveReader::Entry::Kind kindOfEntry(archive_entry* entry)
{
    using Kind = ArchiveReader::Entry::Kind;
    if (archive_entry_filetype(entry) == AE_IFLNK || archive_entry_hardlink(entry))
        return Kind::Link;
    if (archive_entry_filetype(entry) != AE_IFREG)
        return Kind::Other;
    return archive_entry_is_encrypted(entry) != 0 ? Kind::Encrypted : Kind::File;
}

} // namespace

Packing packingOf(std::string_view head, std::string_view name)
{
    using namespace std::string_view_literals;
    constexpr std::array<std::pair<std::string_view, Packing>, 9> signatures{{
        {"PK\3\4"sv, Packing::Zip},
        {"PK\5\6"sv, Packing::Zip},
        {"\x1F\x8B\x08"sv, Packing::Gzip},
        {"\xFD\x37zXZ\0"sv, Packing::Xz},
        {"\x28\xB5\x2F\xFD"sv, Packing::Zstd},
        {"\x50\x2A\x4D\x18"sv, Packing::Zstd},
        {"7z\xBC\xAF\x27\x1C"sv, Packing::Unsupported},
        {"Rar!\x1A\x07"sv, Packing::Unsupported},
        {"\x04\x22\x4D\x18"sv, Packing::Unsupported},
    }};
    for (const auto& [signature, packing] : signatures) {
        if (head.starts_with(signature))
            return packing;
    }
    if (head.size() >= 10 && head.starts_with("BZh") && head.substr(4, 6) == "1AY&SY")
        return Packing::Bzip2;
    const bool hasTarHeader = head.size() >= 512 && contains(head.substr(100, 57), "\0"sv);
    return hasTarHeader && (head.substr(257, 5) == "ustar" || lowered(name).ends_with(".tar"))
               ? Packing::Tar
               : Packing::None;
}

struct ArchiveReader::Callbacks {
    static la_ssize_t read(archive*, void* data, const void** block) noexcept
    {
        auto& self = *static_cast<ArchiveReader*>(data);
        try {
            *block = self.m_block.data();
            ByteSource& source = self.m_seekable ? *self.m_seekable : self.m_source;
            return static_cast<la_ssize_t>(source.read(self.m_block));
        } catch (...) {
            self.m_thrown = std::current_exception();
            return ARCHIVE_FATAL;
        }
    }

    static la_int64_t seek(archive*, void* data, la_int64_t offset, int whence) noexcept
    {
        const auto position = static_cast<ArchiveReader*>(data)->m_seekable->seek(offset, whence);
        return position < 0 ? ARCHIVE_FATAL : position;
    }
};

ArchiveReader::ArchiveReader(ByteSource& source, Packing packing, FileSource* seekable,
                             std::function<void(std::size_t)> onUnpacked)
    : m_source(source),
      m_seekable(packing == Packing::Zip && seekable && seekable->seek(0, SEEK_SET) == 0 ? seekable
                                                                                         : nullptr),
      m_onUnpacked(std::move(onUnpacked)),
      m_block(32 * 1024),
      m_isCompressedFile(packing != Packing::Zip && packing != Packing::Tar),
      m_archive(archive_read_new(), archive_read_free)
{
    // Anything less means that libarchive would start another program to do the work.
    if (supportPacking(m_archive.get(), packing) != ARCHIVE_OK) {
        m_fault = "cannot be unpacked by this system's libarchive";
        return;
    }
    if (m_seekable)
        archive_read_set_seek_callback(m_archive.get(), Callbacks::seek);
    m_isOpen =
        archive_read_open(m_archive.get(), this, nullptr, Callbacks::read, nullptr) >= ARCHIVE_WARN;
    if (!m_isOpen)
        noteFault();
}

std::optional<ArchiveReader::Entry> ArchiveReader::next()
{
    if (!m_isOpen)
        return std::nullopt;
    const auto earlierFault = std::exchange(m_fault, {});
    const Utf8Locale locale;
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(m_archive.get(), &entry);
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) {
        m_isOpen = false;
        if (status != ARCHIVE_EOF || m_thrown)
            noteFault();
        if (!m_fault.empty() && !earlierFault.empty())
            m_fault = earlierFault;
        // A tar that is cut between two entries shows no fault of its own.
        if (m_fault.empty())
            m_fault = m_source.fault();
        return std::nullopt;
    }
    if (m_isCompressedFile) {
        m_isOpen = false;
        return Entry{};
    }
    const char* path = archive_entry_pathname(entry);
    return Entry{scrubbed(replaced(path ? path : "(unnamed)", '\\', '/')), kindOfEntry(entry),
                 static_cast<std::uintmax_t>(std::max<la_int64_t>(archive_entry_size(entry), 0))};
}

std::size_t ArchiveReader::read(std::span<char> buffer)
{
    // In small steps, since libarchive discards all of a step that meets a fault.
    constexpr std::size_t step = 16 * 1024;
    std::size_t filled = 0;
    while (filled < buffer.size() && m_fault.empty()) {
        const auto size = archive_read_data(m_archive.get(), buffer.data() + filled,
                                            std::min(step, buffer.size() - filled));
        if (size < 0 || m_thrown)
            noteFault();
        if (size <= 0)
            break;
        filled += static_cast<std::size_t>(size);
    }
    m_onUnpacked(filled);
    return filled;
}

void ArchiveReader::noteFault()
{
    if (m_thrown)
        std::rethrow_exception(std::exchange(m_thrown, nullptr));
    const char* cause = archive_error_string(m_archive.get());
    m_fault = m_source.fault();
    if (m_fault.empty()) {
        m_fault = "the archive is damaged or cut off";
        m_fault += cause ? " (" + scrubbed(trimmed(cause)) + ")" : "";
    }
}

} // namespace crosshatch
