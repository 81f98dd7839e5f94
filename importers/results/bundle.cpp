#include "importers/results/bundle.h"

#include "models/domain/paths.h"
#include "models/domain/text.h"

#include <algorithm>
#include <set>

namespace crosshatch {
namespace {

namespace fs = std::filesystem;

class FolderWalk {
public:
    FolderWalk(Bundle& bundle, std::stop_token stop) : m_bundle(bundle), m_stop(std::move(stop)) {}

    void visit(const fs::path& folder, const std::string& label)
    {
        // Links are followed, since bundles are often put together from them, but not in circles.
        std::error_code failure;
        const auto real = fs::canonical(folder, failure);
        if (!m_ancestors.insert(real).second)
            return;
        for (fs::directory_iterator entry(folder, failure), end; !failure && entry != end;
             entry.increment(failure)) {
            throwIfStopped(m_stop);
            add(*entry, label + "/" + entry->path().filename().string());
        }
        if (failure)
            m_bundle.warnings.push_back(
                {folder.string(), "cannot be listed: " + failure.message()});
        m_ancestors.erase(real);
    }

private:
    void add(const fs::directory_entry& entry, const std::string& label)
    {
        // Git's own files, and the resource forks that macOS packs beside each real file.
        const auto name = afterLast(label, '/');
        if (name == ".git" || name.starts_with("._"))
            return;
        std::error_code failure;
        const auto status = entry.status(failure);
        if (fs::is_directory(status))
            visit(entry.path(), label);
        else if (fs::is_regular_file(status))
            m_bundle.files.push_back({entry.path(), label, entry.file_size(failure)});
        else if (failure)
            m_bundle.files.push_back({entry.path(), label, 0});
    }

    Bundle& m_bundle;
    std::stop_token m_stop;
    std::set<fs::path> m_ancestors;
};

} // namespace

Bundle listBundle(const fs::path& path, const std::stop_token& stop)
{
    std::error_code failure;
    const auto status = fs::status(path, failure);
    if (failure)
        throw Error(path.string(), lowered(failure.message()));

    const auto absolute = plainAbsolute(path);
    Bundle bundle{path, fs::is_directory(status)};
    if (bundle.isFolder) {
        FolderWalk(bundle, stop).visit(path, absolute.filename().string());
        std::ranges::sort(bundle.files, {}, &BundleFile::label);
    } else {
        const auto label = absolute.parent_path().filename() / absolute.filename();
        const auto size = fs::is_regular_file(status) ? fs::file_size(path) : 0;
        bundle.files.push_back({path, label.string(), size});
    }
    return bundle;
}

ReadResult readBundleFile(const BundleFile& file, std::function<void(std::size_t)> onRead)
{
    try {
        FileSource source(file.path, std::move(onRead));
        return readReport(file.label, source);
    } catch (const Error& error) {
        return unreadableReport(file.label, error.what());
    }
}

} // namespace crosshatch
