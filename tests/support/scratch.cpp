#include "tests/support/scratch.h"

#include "models/domain/text.h"

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <sys/wait.h>

namespace crosshatch {
namespace {

/// No test may write to the user's own cache, or depend on it.
[[maybe_unused]] const int cacheIsPrivate = [] {
    static const ScratchFolder folder;
    return setenv("XDG_CACHE_HOME", folder.path().c_str(), 1);
}();

} // namespace

std::string contentsOf(const std::filesystem::path& file)
{
    std::ifstream stream(file, std::ios::binary);
    if (!stream)
        throw std::runtime_error("cannot read " + file.string());
    std::ostringstream contents;
    contents << stream.rdbuf();
    return contents.str();
}

Finished runProgram(const std::vector<std::string>& command)
{
    std::string line;
    for (const std::string& word : command) {
        line += '\'';
        for (const char c : word)
            line += c == '\'' ? "'\\''" : std::string(1, c);
        line += "' ";
    }
    std::FILE* pipe = popen((line + "2>&1").c_str(), "r");
    if (!pipe)
        throw std::runtime_error("cannot start " + line);
    Finished finished;
    for (int c = std::fgetc(pipe); c != EOF; c = std::fgetc(pipe))
        finished.out += static_cast<char>(c);
    const int status = pclose(pipe);
    finished.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    return finished;
}

ScratchFolder::ScratchFolder()
{
    auto name = (std::filesystem::temp_directory_path() / "crosshatch-test-XXXXXX").string();
    if (!mkdtemp(name.data()))
        throw std::runtime_error("cannot create " + name);
    m_path = name;
}

ScratchFolder::~ScratchFolder()
{
    std::error_code ignored;
    std::filesystem::remove_all(m_path, ignored);
}

std::filesystem::path ScratchFolder::write(const std::string& name,
                                           const std::string& contents) const
{
    auto file = m_path / name;
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << contents;
    return file;
}

ScratchRepository::ScratchRepository()
{
    git({"init", "--quiet", "--initial-branch=main"});
}

std::string ScratchRepository::git(const std::vector<std::string>& arguments) const
{
    // An empty environment, because a git hook that runs the tests sets GIT_DIR.
    std::vector<std::string> command{"env",
                                     "-i",
                                     std::string("PATH=") + std::getenv("PATH"),
                                     "GIT_CONFIG_NOSYSTEM=1",
                                     std::string("GIT_AUTHOR_DATE=") + date + "T23:30:00-0800",
                                     "git",
                                     "-C",
                                     path(),
                                     "-c",
                                     std::string("user.name=") + author,
                                     "-c",
                                     "user.email=author@example.invalid"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    const Finished finished = runProgram(command);
    if (finished.status != 0)
        throw std::runtime_error("git " + joined(arguments, " ") + ": " + finished.out);
    return std::string(trimmed(finished.out));
}

std::string ScratchRepository::commit(const std::map<std::string, std::string>& files,
                                      const std::string& subject) const
{
    for (const auto& [name, contents] : files)
        write(name, contents);
    git({"add", "--all"});
    git({"commit", "--quiet", "--allow-empty", "--message", subject});
    return git({"rev-parse", "HEAD"});
}

void ScratchRepository::apply(const std::string& diff) const
{
    git({"apply", write(".git/change.patch", diff)});
}

} // namespace crosshatch
