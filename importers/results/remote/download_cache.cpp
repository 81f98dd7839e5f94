#include "importers/results/remote/download_cache.h"

#include "models/domain/error.h"
#include "models/domain/text.h"
#include "models/domain/utf8.h"

#include <xxhash.h>

#include <cstdlib>
#include <fstream>
#include <map>

namespace crosshatch::remote {
namespace {

namespace fs = std::filesystem;

void requireCached(const fs::path& folder, const std::error_code& failure)
{
    if (failure)
        throw Error(folder.string(), "cannot save a download: " + lowered(failure.message()));
}

std::string cacheNameOf(const std::string& key)
{
    const auto [low, high] = XXH3_128bits(key.data(), key.size());
    return std::to_string(high) + "-" + std::to_string(low);
}

/// A server chose the name. Its end is kept, which holds the job's id.
std::string harmlessName(std::string_view name)
{
    constexpr std::size_t longest = 240;
    if (name.size() > longest)
        name.remove_prefix(characterStart(name, name.size() - longest));
    const auto plain = replaced(replaced(name, '/', '_'), '\0', '_');
    return plain.empty() || plain.starts_with('.') ? "_" + plain : plain;
}

/// Namesakes go into numbered folders, because a file's name may tell its column.
fs::path unusedPlace(const fs::path& folder, const std::string& name)
{
    auto place = folder / harmlessName(name);
    for (int number = 2; fs::exists(place); ++number)
        place = folder / std::to_string(number) / place.filename();
    fs::create_directories(place.parent_path());
    return place;
}

/// A link, so that another program may trim the cache meanwhile.
std::error_code linkOrCopy(const fs::path& from, const fs::path& to)
{
    std::error_code failure;
    fs::create_hard_link(from, to, failure);
    if (failure)
        fs::copy_file(from, to, failure);
    return failure;
}

} // namespace

DownloadCache::DownloadCache(fs::path folder, bool refresh)
    : m_folder(std::move(folder)), m_refresh(refresh)
{
    std::error_code failure;
    for (const char* part : {"files", "work"}) {
        // The artifacts of a private repository are not for other users' eyes.
        if (fs::create_directories(m_folder / part, failure))
            fs::permissions(m_folder / part, fs::perms::owner_all, failure);
        requireCached(m_folder, failure);
    }
    auto name = (m_folder / "work" / "XXXXXX").string();
    if (!mkdtemp(name.data()))
        requireCached(m_folder, {errno, std::generic_category()});
    m_workFolder = name;
}

DownloadCache::~DownloadCache()
{
    std::error_code ignored;
    fs::remove_all(m_workFolder, ignored);
}

fs::path DownloadCache::newFolder(const std::string& name)
{
    auto folder = unusedPlace(m_workFolder / "runs", name);
    fs::create_directory(folder);
    return folder;
}

bool DownloadCache::place(const fs::path& folder, const std::string& name, const std::string& key,
                          const Download& download)
{
    const auto cached = m_folder / "files" / cacheNameOf(key);
    const auto place = unusedPlace(folder, name);
    std::error_code failure;
    if (!m_refresh && !linkOrCopy(cached, place)) {
        fs::last_write_time(cached, fs::file_time_type::clock::now(), failure);
        ++m_reused;
        return true;
    }
    // Only a whole file ever has a name in the cache.
    const auto partial = m_workFolder / "partial";
    if (!download(partial))
        return false;
    requireCached(m_folder, linkOrCopy(partial, place));
    fs::rename(partial, cached, failure);
    requireCached(m_folder, failure);
    ++m_downloaded;
    return true;
}

void DownloadCache::trim(std::uintmax_t keptBytes) const
{
    std::error_code ignored;
    std::multimap<fs::file_time_type, fs::path, std::greater<>> newestFirst;
    for (const auto& file : fs::directory_iterator(m_folder / "files", ignored))
        newestFirst.emplace(file.last_write_time(ignored), file);
    std::uintmax_t total = 0;
    for (const auto& [time, file] : newestFirst) {
        const auto size = fs::file_size(file, ignored);
        total += ignored ? 0 : size;
        if (!ignored && total > keptBytes)
            fs::remove(file, ignored);
    }
    const auto yesterday = fs::file_time_type::clock::now() - std::chrono::hours(24);
    for (const auto& work : fs::directory_iterator(m_folder / "work", ignored)) {
        if (work.last_write_time(ignored) < yesterday)
            fs::remove_all(work, ignored);
    }
}

void writeDownload(const fs::path& file, std::string_view contents)
{
    std::ofstream stream(file, std::ios::binary);
    stream.write(contents.data(), std::ssize(contents));
    stream.close();
    if (!stream)
        requireCached(file.parent_path(), {errno, std::generic_category()});
}

} // namespace crosshatch::remote
