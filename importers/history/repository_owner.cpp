#include "importers/history/repository_owner.h"

#include "importers/history/git_handles.h"
#include "models/domain/error.h"
#include "models/domain/text.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <optional>

namespace crosshatch {
namespace {

namespace fs = std::filesystem;

constexpr const char* safeDirectoryKey = "safe.directory";

std::optional<std::string> gitVariable(const std::string& name)
{
    const char* value = std::getenv(name.c_str());
    return value ? std::optional<std::string>(value) : std::nullopt;
}

bool isOwnedByUser(const fs::path& path)
{
    struct stat status {};
    if (lstat(path.c_str(), &status) != 0)
        return errno == ENOENT;
    return status.st_uid == geteuid()
           || (geteuid() == 0 && gitVariable("SUDO_UID") == std::to_string(status.st_uid));
}

/// In the order in which git reads them.
std::vector<std::string> trustedSettingsFiles()
{
    std::vector<std::string> files;
    int skipsSystem = 0;
    git_config_parse_bool(&skipsSystem, gitVariable("GIT_CONFIG_NOSYSTEM").value_or("").c_str());
    if (skipsSystem == 0)
        files.push_back(gitVariable("GIT_CONFIG_SYSTEM").value_or("/etc/gitconfig"));
    if (const auto global = gitVariable("GIT_CONFIG_GLOBAL")) {
        files.push_back(*global);
        return files;
    }
    const auto home = gitVariable("HOME");
    if (const auto xdg = gitVariable("XDG_CONFIG_HOME").value_or(""); !xdg.empty() || home)
        files.push_back((xdg.empty() ? *home + "/.config" : xdg) + "/git/config");
    if (home)
        files.push_back(*home + "/.gitconfig");
    return files;
}

void addValuesOfFile(const std::string& file, std::vector<std::string>& values)
{
    if (std::error_code unknown; !fs::is_regular_file(file, unknown))
        return;
    if (access(file.c_str(), R_OK) != 0)
        return;
    const auto config = git::make<git::Config>(git_config_open_ondisk, file.c_str());
    if (!config)
        throw Error(file, "cannot be read: " + git::lastError());
    const auto entries = git::make<git::ConfigIterator>(git_config_multivar_iterator_new,
                                                        config.get(), safeDirectoryKey, nullptr);
    for (git_config_entry* one = nullptr; entries && git_config_next(&one, entries.get()) == 0;)
        values.emplace_back(one->value ? one->value : "");
}

/// `git -c` hands its settings to hooks and aliases as `'key'='value'`, quoted as for a shell.
std::vector<std::string> settingsOfCallingGit()
{
    const auto text = gitVariable("GIT_CONFIG_PARAMETERS").value_or("");
    std::vector<std::string> settings(1);
    bool isQuoted = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\'')
            isQuoted = !isQuoted;
        else if (!isQuoted && isSpace(text[at]))
            settings.emplace_back();
        else
            settings.back() += text[!isQuoted && text[at] == '\\' ? ++at : at];
    }
    return settings;
}

std::vector<std::string> safeDirectoryValues()
{
    std::vector<std::string> values;
    for (const std::string& file : trustedSettingsFiles())
        addValuesOfFile(file, values);
    const auto count =
        std::strtoul(gitVariable("GIT_CONFIG_COUNT").value_or("").c_str(), nullptr, 10);
    for (unsigned long at = 0; at < count; ++at) {
        const auto key = gitVariable("GIT_CONFIG_KEY_" + std::to_string(at));
        const auto value = gitVariable("GIT_CONFIG_VALUE_" + std::to_string(at));
        if (!key || !value)
            throw Error("GIT_CONFIG_COUNT",
                        "counts the setting " + std::to_string(at) + ", which has no key or value");
        if (lowered(*key) == safeDirectoryKey)
            values.push_back(*value);
    }
    for (const std::string& setting : settingsOfCallingGit()) {
        const auto sign = std::min(setting.find('='), setting.size());
        if (lowered(setting.substr(0, sign)) == safeDirectoryKey)
            values.push_back(setting.substr(std::min(sign + 1, setting.size())));
    }
    return values;
}

bool valueListsFolder(std::string value, const fs::path& folder)
{
    if (value == "*")
        return true;
    if (const auto home = gitVariable("HOME"); home && (value == "~" || value.starts_with("~/")))
        value.replace(0, 1, *home);
    // The one relative path that git takes.
    if (!value.starts_with('/') && value != ".")
        return false;
    const bool listsAllBelow = value.ends_with("/*");
    if (listsAllBelow)
        value.pop_back();
    std::error_code failure;
    const fs::path listed = fs::canonical(value, failure);
    return !failure
           && (listsAllBelow ? folder.string().starts_with((listed / "").string())
                             : folder == listed);
}

/// By git's system and global settings and by the environment, and never by a repository's own.
bool isSafeDirectory(const fs::path& folder)
{
    git::initialize();
    const fs::path real = fs::weakly_canonical(folder);
    bool isSafe = false;
    // An empty value takes back all before it.
    for (const std::string& value : safeDirectoryValues())
        isSafe = !value.empty() && (isSafe || valueListsFolder(value, real));
    return isSafe;
}

} // namespace

void requireTrustedOwner(const fs::path& folder, const fs::path& gitFolder)
{
    fs::path top = fs::canonical(folder);
    if (top.filename() == ".git")
        top = top.parent_path();
    for (const fs::path& path : {top, top / ".git", fs::canonical(gitFolder)}) {
        if (isOwnedByUser(path))
            continue;
        if (isSafeDirectory(top))
            return;
        throw Error(path.string(), "belongs to another user; if you trust it, add " + top.string()
                                       + " to safe.directory in git's global settings");
    }
}

} // namespace crosshatch
