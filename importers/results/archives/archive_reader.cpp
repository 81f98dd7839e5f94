#include "importers/results/archives/archive_reader.h"

#include "importers/results/text/text_stream.h"
#include "models/domain/text.h"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <utility>

namespace crosshatch {
namespace {

constexpr std::string_view zipEnd = "PK\5\6";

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

/// libarchive tells a cut from wrong bytes only in its words. -5 is zlib's lack of input.
bool tellsOfCut(std::string_view cause)
{
    return containsCaseBlind(cause, "truncated") || containsCaseBlind(cause, "no progress")
           || cause.ends_with("(-5)");
}

} // namespace

Packing packingOf(std::string_view head, std::string_view name)
{
    using namespace std::string_view_literals;
    constexpr std::array<std::pair<std::string_view, Packing>, 9> signatures{{
        {"PK\3\4"sv, Packing::Zip},
        {zipEnd, Packing::Zip},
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
            return static_cast<la_ssize_t>(self.readBlock());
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
      m_packing(packing),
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
    m_isCorrupt = false;
    const Utf8Locale locale;
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(m_archive.get(), &entry);
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) {
        m_isOpen = false;
        if (status != ARCHIVE_EOF || m_thrown)
            noteFault();
        if (!m_fault.empty() && !earlierFault.empty())
            m_fault = earlierFault;
        if (m_fault.empty())
            m_fault = m_source.fault();
        if (m_fault.empty() && m_packing == Packing::Tar)
            requireTarEnd();
        if (m_fault.empty() && m_packing == Packing::Zip && !m_seekable)
            requireAllOfZip();
        return std::nullopt;
    }
    if (isCompressedFile()) {
        m_isOpen = false;
        return Entry{};
    }
    ++m_entries;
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
        else if (size == 0 && isCompressedFile())
            requireNothingAfter();
        if (size <= 0)
            break;
        filled += static_cast<std::size_t>(size);
    }
    m_onUnpacked(filled);
    return filled;
}

std::size_t ArchiveReader::readBlock()
{
    const auto size = (m_seekable ? *m_seekable : m_source).read(m_block);
    const std::string_view block(m_block.data(), size);
    if (const auto last = block.find_last_not_of('\0'); last != std::string_view::npos)
        m_givenBeforeZeros = m_given + static_cast<std::int64_t>(last) + 1;
    constexpr std::size_t tailBytes = 1024;
    m_tail += block.substr(size - std::min(size, tailBytes));
    m_tail.erase(0, m_tail.size() - std::min(m_tail.size(), tailBytes));
    m_given += static_cast<std::int64_t>(size);
    return size;
}

void ArchiveReader::noteFault()
{
    if (m_thrown)
        std::rethrow_exception(std::exchange(m_thrown, nullptr));
    const char* cause = archive_error_string(m_archive.get());
    // In a stream, libarchive finds the end of a stored entry by its checksum. With a wrong one it
    // reads on through the record that ends the zip, and then tells of a cut.
    const bool isWholeZip = m_packing == Packing::Zip && contains(m_tail, zipEnd);
    m_isCorrupt = cause && (isWholeZip || !tellsOfCut(cause));
    m_fault = m_source.fault();
    if (m_fault.empty()) {
        m_fault = m_isCorrupt ? "the archive is damaged" : "the archive is damaged or cut off";
        m_fault += cause ? " (" + scrubbed(trimmed(cause)) + ")" : "";
    }
}

/// libarchive takes a cut between two entries for the end. A whole tar has a block of zeros there.
void ArchiveReader::requireTarEnd()
{
    constexpr std::int64_t blockBytes = 512;
    const auto endOfEntries = archive_read_header_position(m_archive.get());
    if (m_givenBeforeZeros > endOfEntries || m_given < endOfEntries + blockBytes)
        m_fault = "the archive is cut off (the end of a tar is missing)";
}

/// In a stream, libarchive silently passes over an entry whose signature is damaged.
void ArchiveReader::requireAllOfZip()
{
    while (readBlock() > 0) {
    }
    constexpr std::size_t offsetOfCount = 10;
    constexpr std::size_t countOfZip64 = 0xFFFF;
    const auto end = m_tail.rfind(zipEnd);
    if (end == std::string::npos || end + offsetOfCount + 2 > m_tail.size())
        return;
    const auto byte = [&](std::size_t at) -> std::size_t {
        return static_cast<unsigned char>(m_tail[end + offsetOfCount + at]);
    };
    if (const auto count = byte(0) | byte(1) << 8; count != countOfZip64 && count > m_entries)
        m_fault = "the archive is damaged (it holds fewer files than it lists)";
}

/// Of several streams in one file, libarchive silently drops those from a damaged signature on.
void ArchiveReader::requireNothingAfter()
{
    const auto used = archive_filter_bytes(m_archive.get(), -1);
    while (m_givenBeforeZeros <= used && readBlock() > 0) {
    }
    m_fault = m_source.fault();
    if (m_fault.empty() && m_givenBeforeZeros > used)
        m_fault = bytesAfterPackedData;
}

} // namespace crosshatch
