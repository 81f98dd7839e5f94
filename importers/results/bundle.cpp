#include "importers/results/bundle.h"

#include "importers/results/archives/archive_reader.h"
#include "importers/results/reports/read_report.h"
#include "models/domain/paths.h"
#include "models/domain/text.h"

#include <algorithm>
#include <set>

#include <sys/stat.h>

namespace crosshatch {
namespace {

namespace fs = std::filesystem;

void addFolder(Bundle& bundle, const fs::path& folder, const std::string& label,
               std::set<std::pair<dev_t, ino_t>> ancestors, const std::stop_token& stop)
{
    // Links are followed, since bundles are often put together from them, but not in circles.
    if (struct stat own{};
        stat(folder.c_str(), &own) == 0 && !ancestors.emplace(own.st_dev, own.st_ino).second)
        return;
    std::error_code failure;
    for (fs::directory_iterator entry(folder, failure), end; !failure && entry != end;
         entry.increment(failure)) {
        throwIfStopped(stop);
        const auto inner = label + "/" + entry->path().filename().string();
        if (isHousekeeping(afterLast(inner, '/')))
            continue;
        std::error_code unknown;
        if (entry->is_directory(unknown))
            addFolder(bundle, entry->path(), inner, ancestors, stop);
        else if (entry->is_regular_file(unknown))
            bundle.files.push_back({entry->path(), inner, entry->file_size(unknown)});
        else if (unknown)
            bundle.files.push_back({entry->path(), inner, 0});
    }
    if (failure)
        bundle.warnings.push_back({folder.string(), "cannot be listed: " + failure.message()});
}

/// Where to cut a zip into parts of about equal work. Empty for any other file, or a damaged zip.
std::vector<std::size_t> zipCuts(const BundleFile& file, const std::stop_token& stop)
{
    // Each part walks the entries before its own, so many parts would cost more than they gain.
    constexpr std::uintmax_t mostParts = 64;
    constexpr std::uintmax_t smallestPart = 8 * 1024 * 1024;
    std::vector<std::uintmax_t> ends;
    try {
        FileSource source(file.path, [&](std::size_t) { throwIfStopped(stop); });
        PeekedSource peeked(source);
        if (packingOf(peeked.head(), "") != Packing::Zip)
            return {};
        ArchiveReader zip(peeked, Packing::Zip, &source, [](std::size_t) {});
        while (const auto entry = zip.next())
            ends.push_back((ends.empty() ? 0 : ends.back())
                           + std::min<std::uintmax_t>(entry->size, 1ULL << 40));
        // One that may be past a limit stays whole, so that its parts do not each get the
        // allowance.
        if (!zip.fault().empty() || ends.empty() || ends.back() / file.size > ArchiveLimits().ratio)
            return {};
    } catch (const Error&) {
        return {}; // Reading it will meet the same fault, and report it.
    }
    const auto partBytes = std::max(smallestPart, ends.back() / mostParts);
    std::vector<std::size_t> cuts;
    for (std::size_t at = 1, begin = 0; at < ends.size(); ++at) {
        if (ends[at - 1] - begin >= partBytes) {
            cuts.push_back(at);
            begin = ends[at - 1];
        }
    }
    return cuts;
}

/// Only where there are too few files to keep the cores busy.
void splitLargeZips(std::vector<BundleFile>& files, const std::stop_token& stop)
{
    constexpr std::uintmax_t smallestZip = 512 * 1024;
    if (files.size() >= 16)
        return;
    std::vector<BundleFile> parts;
    for (BundleFile& file : files) {
        const auto cuts =
            file.size < smallestZip ? std::vector<std::size_t>() : zipCuts(file, stop);
        file.size /= cuts.size() + 1;
        for (const std::size_t cut : cuts) {
            parts.push_back(file);
            parts.back().entries.end = file.entries.begin = cut;
        }
        parts.push_back(std::move(file));
    }
    files = std::move(parts);
}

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
        addFolder(bundle, path, absolute.filename().string(), {}, stop);
        std::ranges::sort(bundle.files, {}, &BundleFile::label);
    } else {
        const auto label = absolute.parent_path().filename() / absolute.filename();
        const auto size = fs::is_regular_file(status) ? fs::file_size(path) : 0;
        bundle.files.push_back({path, label.string(), size});
    }
    splitLargeZips(bundle.files, stop);
    return bundle;
}

void readBundleFile(const BundleFile& file, const std::function<void(std::size_t)>& onRead,
                    const ReadingSink& sink)
{
    // A zip is read in places twice, and an unrelated file hardly at all.
    std::uintmax_t unreported = file.size;
    const auto report = [&](std::uintmax_t bytes) {
        bytes = std::min(bytes, unreported);
        unreported -= bytes;
        onRead(bytes);
    };
    std::optional<FileSource> source;
    try {
        source.emplace(file.path, report);
    } catch (const Error& error) {
        return sink(unreadableReport(file.label, error.what()));
    }
    readPacked(file.label, *source, {&*source, file.entries, {}, [&] { onRead(0); }}, sink);
    report(unreported);
}

} // namespace crosshatch
