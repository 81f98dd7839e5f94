#include "app/usecases/runs/run_names.h"

#include "importers/results/archives/unpacking.h"
#include "models/domain/paths.h"
#include "models/domain/text.h"

#include <algorithm>
#include <set>

namespace crosshatch {

namespace fs = std::filesystem;

std::string sourceOf(const std::vector<fs::path>& paths)
{
    std::set<std::string> sorted;
    for (const fs::path& path : paths)
        sorted.insert(plainAbsolute(path).string());
    return joined(sorted, "\n");
}

std::string unusedRunName(const std::vector<RunInfo>& runs, const fs::path& path)
{
    const auto absolute = plainAbsolute(path);
    auto name = absolute.filename().string();
    if (!fs::is_directory(absolute)) {
        // The dots in "suite-2.9.zip" are part of its name, while "junit.xml.gz" has two suffixes.
        const std::string unpacked(withoutArchiveSuffix(name));
        const auto suffix = fs::path(unpacked).extension().string();
        const bool isWord =
            suffix.size() > 1 && suffix.size() <= 6 && std::ranges::none_of(suffix, isDigit);
        name = unpacked == name || isWord ? fs::path(unpacked).stem().string() : unpacked;
    }
    if (name.empty())
        name = "run";
    const auto namesake = std::ranges::find(runs, name, &RunInfo::name);
    if (namesake != runs.end() && namesake->source != absolute.string())
        name = (absolute.parent_path().filename() / name).string();
    return unusedName(runs, name);
}

std::string unusedName(const std::vector<RunInfo>& runs, const std::string& name)
{
    std::string unused = name;
    for (int number = 2; std::ranges::count(runs, unused, &RunInfo::name) > 0; ++number)
        unused = name + "-" + std::to_string(number);
    return unused;
}

} // namespace crosshatch
