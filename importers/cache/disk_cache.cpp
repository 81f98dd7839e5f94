#include "importers/cache/disk_cache.h"

#include "models/domain/error.h"
#include "models/domain/text.h"
#include "models/files/save_file.h"

#include <xxhash.h>

#include <algorithm>
#include <fstream>
#include <mutex>
#include <vector>

namespace crosshatch {
namespace {

/// Empty if it cannot be told.
std::string buildOfThisProgram()
{
    const std::filesystem::path program = "/proc/self/exe";
    std::error_code failure;
    const auto size = file_size(program, failure);
    const auto written =
        static_cast<std::int64_t>(last_write_time(program, failure).time_since_epoch().count());
    return failure ? "" : std::to_string(size) + " " + std::to_string(written);
}

} // namespace

std::string digestOf(std::string_view bytes)
{
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    std::string digits;
    for (const std::uint64_t part : {hash.high64 >> 32, hash.high64, hash.low64 >> 32, hash.low64})
        digits += hexDigits(static_cast<char32_t>(part), 8);
    return digits;
}

CacheKey& CacheKey::add(std::string_view part)
{
    m_parts.append(std::to_string(part.size())).append(":").append(part);
    return *this;
}

DiskCache::DiskCache(std::filesystem::path folder, std::uintmax_t mostBytes)
    : m_folder(std::move(folder)), m_mostBytes(mostBytes), m_build(buildOfThisProgram())
{
}

std::optional<std::string> DiskCache::read(const CacheKey& key) const
{
    const auto file = fileOf(key);
    std::error_code failure;
    const auto size = file_size(file, failure);
    if (failure || size > m_mostBytes)
        return std::nullopt;
    std::string bytes(size, '\0');
    if (!std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
        return std::nullopt;
    return bytes;
}

void DiskCache::write(const CacheKey& key, std::string_view bytes) const
{
    if (m_build.empty())
        return;
    // The file that is being written is named for the process.
    static std::mutex writing;
    static std::uintmax_t sincePruned = 0;
    const std::scoped_lock lock(writing);
    std::error_code ignored;
    // Entries hold the text of sources, which may be private.
    if (create_directories(m_folder, ignored))
        permissions(m_folder, std::filesystem::perms::owner_all, ignored);
    try {
        saveFile(fileOf(key), bytes);
    } catch (const Error&) {
        return;
    }
    if (sincePruned == 0 || sincePruned + bytes.size() > m_mostBytes / 8) {
        prune();
        sincePruned = 1;
    }
    sincePruned += bytes.size();
}

std::filesystem::path DiskCache::fileOf(const CacheKey& key) const
{
    return m_folder / digestOf(m_build + digestOf(key.parts()));
}

void DiskCache::prune() const
{
    constexpr std::uintmax_t block = 4096;
    std::vector<std::tuple<std::filesystem::file_time_type, std::uintmax_t, std::filesystem::path>>
        entries;
    std::error_code failure;
    for (std::filesystem::directory_iterator entry(m_folder, failure), end;
         !failure && entry != end; entry.increment(failure)) {
        std::error_code gone;
        if (const auto size = entry->file_size(gone); !gone)
            entries.emplace_back(entry->last_write_time(gone), std::max(size, block), *entry);
    }
    std::ranges::sort(entries, std::greater());
    std::uintmax_t total = 0;
    for (const auto& [written, size, file] : entries) {
        total += size;
        if (total > m_mostBytes)
            remove(file, failure);
    }
}

} // namespace crosshatch
