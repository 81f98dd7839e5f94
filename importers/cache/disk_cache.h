#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace crosshatch {

/// 128 bits, in hexadecimal.
std::string digestOf(std::string_view bytes);

/// Names an entry by all that it depends on. No two sequences of parts give one key.
class CacheKey {
public:
    CacheKey& add(std::string_view part);
    const std::string& parts() const { return m_parts; }

private:
    std::string m_parts;
};

/// A folder of results that can be made again, shared by any number of threads and processes. It
/// never fails: an entry that cannot be read is missing, and one that cannot be written is lost.
class DiskCache {
public:
    /// The oldest entries go when all take more than `mostBytes`.
    explicit DiskCache(std::filesystem::path folder, std::uintmax_t mostBytes = 256 << 20);

    std::optional<std::string> read(const CacheKey& key) const;
    void write(const CacheKey& key, std::string_view bytes) const;

private:
    std::filesystem::path fileOf(const CacheKey& key) const;
    void prune() const;

    std::filesystem::path m_folder;
    std::uintmax_t m_mostBytes;
    /// Another build may read the same sources differently.
    std::string m_build;
};

} // namespace crosshatch
