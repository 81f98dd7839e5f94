#pragma once

#include "importers/results/archives/checked_source.h"

#include <exception>
#include <optional>
#include <vector>

struct archive;

namespace crosshatch {

enum class Packing : std::uint8_t { None, Zip, Tar, Gzip, Xz, Zstd, Bzip2, Unsupported };

/// From the first 512 bytes. The name counts only for the oldest tar format, which has no mark.
Packing packingOf(std::string_view head, std::string_view name);

/// One layer of any packing but gzip, and the source of its current entry's bytes. A compressed
/// file has one entry, with no path.
class ArchiveReader final : public CheckedSource {
public:
    struct Entry {
        /// Only ever a label: nothing is written to disk.
        std::string path;
        enum class Kind : std::uint8_t { File, Link, Encrypted, Other } kind = Kind::File;
        std::uintmax_t size = 0;
    };

    /// With `seekable`, which must be the same bytes as `source`, a zip is read by its directory.
    /// `onUnpacked` hears the size of each block, and may throw.
    ArchiveReader(ByteSource& source, Packing packing, FileSource* seekable,
                  std::function<void(std::size_t)> onUnpacked);
    ArchiveReader(const ArchiveReader&) = delete;
    ArchiveReader& operator=(const ArchiveReader&) = delete;

    /// Nothing at the end, or after a fault() that hides the rest.
    std::optional<Entry> next();
    std::size_t read(std::span<char> buffer) override;
    /// Of the current entry, or of the archive once next() has given nothing.
    std::string fault() const override { return m_fault; }
    bool isCorrupt() const override { return m_isCorrupt; }

private:
    struct Callbacks;

    std::size_t readBlock();
    void noteFault();
    void requireTarEnd();
    void requireAllOfZip();
    void requireNothingAfter();
    bool isCompressedFile() const { return m_packing != Packing::Zip && m_packing != Packing::Tar; }

    ByteSource& m_source;
    FileSource* m_seekable;
    std::function<void(std::size_t)> m_onUnpacked;
    std::vector<char> m_block;
    /// What a callback caught, since nothing may be thrown through libarchive.
    std::exception_ptr m_thrown;
    std::string m_fault;
    Packing m_packing;
    /// How many bytes the source has given, and how many up to the last that is not zero.
    std::int64_t m_given = 0;
    std::int64_t m_givenBeforeZeros = 0;
    std::size_t m_entries = 0;
    /// The last bytes that it gave.
    std::string m_tail;
    bool m_isCorrupt = false;
    bool m_isOpen = false;
    std::unique_ptr<archive, int (*)(archive*)> m_archive;
};

} // namespace crosshatch
