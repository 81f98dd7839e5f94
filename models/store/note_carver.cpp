// SQLite's own recovery extension is not in the library that Debian ships. The layouts here are
// those of "Database File Format" in SQLite's documentation.

#include "models/store/note_carver.h"

#include <fstream>
#include <map>
#include <optional>
#include <span>

namespace crosshatch {
namespace {

/// SQLite's default, which a store never changes.
constexpr std::size_t pageBytes = 4096;
constexpr char tableLeafPage = 0x0D;
constexpr std::size_t largestNoteBytes = 16 << 20;

/// Throws std::out_of_range, as everything here does when the bytes are not what it takes them for.
std::size_t takeBigEndian(std::string_view& bytes, std::size_t count)
{
    std::size_t value = 0;
    for (std::size_t at = 0; at < count; ++at)
        value = value << 8 | static_cast<unsigned char>(bytes.at(at));
    bytes.remove_prefix(count);
    return value;
}

std::size_t bigEndianAt(std::string_view bytes, std::size_t offset, std::size_t count)
{
    bytes = bytes.substr(offset);
    return takeBigEndian(bytes, count);
}

std::size_t takeSqliteVarint(std::string_view& bytes)
{
    std::size_t value = 0;
    for (int count = 0; count < 8; ++count) {
        const auto byte = takeBigEndian(bytes, 1);
        value = value << 7 | (byte & 0x7F);
        if (byte < 0x80)
            return value;
    }
    return value << 8 | takeBigEndian(bytes, 1);
}

/// The pages of the file, with those of the log's committed transactions in their place.
class StorePages {
public:
    explicit StorePages(const std::filesystem::path& file)
        : m_file(file, std::ios::binary),
          m_log(file.string() + "-wal", std::ios::binary),
          m_count((std::filesystem::file_size(file) + pageBytes - 1) / pageBytes)
    {
        constexpr std::size_t logHeader = 32;
        constexpr std::size_t frameHeader = 24;
        const auto header = read(m_log, 0, logHeader);
        std::map<std::size_t, std::size_t> uncommitted;
        for (auto at = logHeader; header.size() == logHeader; at += frameHeader + pageBytes) {
            const auto frame = read(m_log, at, frameHeader);
            // Other salts mark what is left of an earlier log.
            if (frame.size() < frameHeader || frame.substr(8, 8) != header.substr(16, 8))
                break;
            uncommitted[bigEndianAt(frame, 0, 4)] = at + frameHeader;
            if (bigEndianAt(frame, 4, 4) == 0)
                continue;
            uncommitted.merge(m_inLog);
            m_inLog = std::move(uncommitted);
            uncommitted.clear();
        }
    }

    std::vector<std::size_t> numbers() const
    {
        std::vector<std::size_t> all;
        for (std::size_t number = 1; number <= m_count; ++number)
            all.push_back(number);
        for (auto later = m_inLog.upper_bound(m_count); later != m_inLog.end(); ++later)
            all.push_back(later->first);
        return all;
    }

    /// Short if the file ends first.
    std::string page(std::size_t number)
    {
        if (const auto logged = m_inLog.find(number); logged != m_inLog.end())
            return read(m_log, logged->second, pageBytes);
        return number == 0 ? "" : read(m_file, (number - 1) * pageBytes, pageBytes);
    }

private:
    static std::string read(std::ifstream& stream, std::size_t offset, std::size_t size)
    {
        std::string bytes(size, '\0');
        stream.clear();
        stream.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), std::ssize(bytes));
        bytes.resize(static_cast<std::size_t>(stream.gcount()));
        return bytes;
    }

    std::ifstream m_file;
    std::ifstream m_log;
    std::size_t m_count;
    std::map<std::size_t, std::size_t> m_inLog;
};

/// How much of a record lies in its cell, and not on overflow pages.
std::size_t bytesInCell(std::size_t size)
{
    constexpr std::size_t most = pageBytes - 35;
    constexpr std::size_t least = (pageBytes - 12) * 32 / 255 - 23;
    if (size <= most)
        return size;
    const auto fitting = least + (size - least) % (pageBytes - 4);
    return fitting <= most ? fitting : least;
}

/// No other table's rows are ten texts and then an integer. Version 3 had nine: no project.
std::optional<Note> noteInCell(std::string_view cell, StorePages& pages)
{
    const auto size = takeSqliteVarint(cell);
    takeSqliteVarint(cell);
    std::string_view types = cell;
    const auto headerSize = takeSqliteVarint(types);
    constexpr std::size_t mostTexts = 10;
    std::vector<std::size_t> lengths;
    auto timeType = takeSqliteVarint(types);
    for (; lengths.size() < mostTexts && timeType >= 13 && timeType % 2 == 1;
         timeType = takeSqliteVarint(types))
        lengths.push_back((timeType - 13) / 2);
    if (lengths.size() < mostTexts - 1 || cell.size() - types.size() != headerSize
        || size > largestNoteBytes)
        return std::nullopt;

    std::string record(cell.substr(0, bytesInCell(size)));
    for (auto next = record.size() < size ? bigEndianAt(cell, record.size(), 4) : 0;
         record.size() < size;) {
        const auto overflow = pages.page(next);
        if (overflow.size() < pageBytes)
            return std::nullopt;
        next = bigEndianAt(overflow, 0, 4);
        record += overflow.substr(4, size - record.size());
    }

    Note note;
    auto values = std::string_view(record).substr(headerSize);
    const auto* length = lengths.data();
    const std::array fields{&note.project,       &note.key.file,   &note.key.suites,
                            &note.key.className, &note.key.name,   &note.key.column,
                            &note.text.status,   &note.text.owner, &note.text.comment,
                            &note.text.link};
    for (std::string* field : std::span(fields).last(lengths.size())) {
        *field = values.substr(0, *length);
        values = values.substr(*length++);
    }
    // Types 8 and 9 are the numbers 0 and 1.
    constexpr std::array<std::size_t, 10> integerBytes{0, 1, 2, 3, 4, 6, 8, 0, 0, 0};
    note.updatedAt = static_cast<std::int64_t>(
        timeType == 9 ? 1 : takeBigEndian(values, integerBytes.at(timeType)));
    return values.empty() ? std::optional(note) : std::nullopt;
}

} // namespace

std::vector<Note> carveNotes(const std::filesystem::path& storeFile)
{
    constexpr std::size_t pageHeader = 8;
    StorePages pages(std::filesystem::canonical(storeFile));
    std::vector<Note> notes;
    for (const auto number : pages.numbers()) {
        const auto page = pages.page(number);
        if (page.size() < pageHeader || page.front() != tableLeafPage)
            continue;
        const auto cells = std::min(bigEndianAt(page, 3, 2), (page.size() - pageHeader) / 2);
        for (std::size_t cell = 0; cell < cells; ++cell) {
            try {
                const auto start = bigEndianAt(page, pageHeader + 2 * cell, 2);
                if (auto note = noteInCell(std::string_view(page).substr(start), pages))
                    notes.push_back(std::move(*note));
            } catch (const std::out_of_range&) {
                continue;
            }
        }
    }
    return notes;
}

} // namespace crosshatch
