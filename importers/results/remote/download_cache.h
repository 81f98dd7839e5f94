#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>

namespace crosshatch::remote {

/// Keeps downloads that cannot change, and lays them out in folders for an import. Several
/// programs may share one.
class DownloadCache {
public:
    /// Fills the file that it is given, or returns false if there is nothing to keep.
    using Download = std::function<bool(const std::filesystem::path&)>;

    /// With `refresh`, it downloads again what it has.
    DownloadCache(std::filesystem::path folder, bool refresh);
    DownloadCache(const DownloadCache&) = delete;
    DownloadCache& operator=(const DownloadCache&) = delete;
    /// Removes the folders that it laid out.
    ~DownloadCache();

    /// A new, empty folder, named as closely to `name` as is safe.
    std::filesystem::path newFolder(const std::string& name);
    /// Puts the file that `key` stands for into `folder`. False if the download gave nothing.
    bool place(const std::filesystem::path& folder, const std::string& name, const std::string& key,
               const Download& download);
    /// Removes the downloads that were used longest ago, and what killed programs left.
    void trim(std::uintmax_t keptBytes) const;

    std::size_t downloaded() const { return m_downloaded; }
    std::size_t reused() const { return m_reused; }

private:
    std::filesystem::path m_folder;
    std::filesystem::path m_workFolder;
    bool m_refresh;
    std::size_t m_downloaded = 0;
    std::size_t m_reused = 0;
};

/// Throws an Error that names the folder.
void writeDownload(const std::filesystem::path& file, std::string_view contents);

} // namespace crosshatch::remote
