#include "app/usecases/example.h"

#include "importers/history/patch_series.h"
#include "models/files/locations.h"
#include "models/files/save_file.h"

#include <unistd.h>

namespace crosshatch {
namespace {

namespace fs = std::filesystem;

constexpr const char* repositoryName = "example-suite";
constexpr const char* recordedRepositoryName = "arrays/arrays";

void unpackInto(const fs::path& folder, const std::map<std::string, std::string>& files)
{
    // Under another name first, so that an interrupted start leaves no half of an example.
    const fs::path unfinished = folder.string() + "." + std::to_string(getpid());
    fs::remove_all(unfinished);
    for (const auto& [path, contents] : files) {
        fs::create_directories((unfinished / path).parent_path());
        saveFile(unfinished / path, contents);
    }
    buildRepository(unfinished / repositoryName, files.at("history.patch"));
    buildRepository(unfinished / recordedRepositoryName, files.at("arrays/history.patch"));
    std::error_code anotherWasFirst;
    fs::rename(unfinished, folder, anotherWasFirst);
    fs::remove_all(unfinished);
}

} // namespace

Example unpackExample(const std::map<std::string, std::string>& files)
{
    std::string everything;
    for (const auto& [path, contents] : files)
        everything.append(path).append(contents);
    const fs::path folder =
        cacheFolder() / "example" / std::to_string(std::hash<std::string>()(everything));
    if (!fs::exists(folder))
        unpackInto(folder, files);
    return {.change = {.store = folder / "store.db",
                       .imports = {{{folder / "base"}, "example-base", "", "HEAD~1"},
                                   {{folder / "head"}, "example-head", "", "HEAD"}},
                       .sources = {folder / repositoryName}},
            .recorded = {.store = folder / "arrays/arrays.db",
                         .imports = {{{folder / "arrays/junit.xml"}, "example-arrays"}},
                         .sources = {folder / recordedRepositoryName},
                         .trial = folder / "arrays/trial"}};
}

} // namespace crosshatch
