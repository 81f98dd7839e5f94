#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace crosshatch {

struct Finished {
    int status = 0;
    std::string out;
    std::string err;
};

std::string contentsOf(const std::filesystem::path& file);

/// Runs a program. Its standard error is part of `out`.
Finished runProgram(const std::vector<std::string>& command);

/// A new temporary folder, removed with all that it holds.
class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    const std::filesystem::path& path() const { return m_path; }
    std::filesystem::path operator/(const std::string& name) const { return m_path / name; }
    std::filesystem::path write(const std::string& name, const std::string& contents) const;

private:
    std::filesystem::path m_path;
};

/// A repository made by git itself, untouched by the user's configuration.
class ScratchRepository : public ScratchFolder {
public:
    static constexpr const char* author = "Test Author";
    static constexpr const char* date = "2024-03-05";

    ScratchRepository();

    /// Returns the output, trimmed. Throws if git fails.
    std::string git(const std::vector<std::string>& arguments) const;
    /// Writes the files, commits the whole working tree and returns the commit's id.
    std::string commit(const std::map<std::string, std::string>& files,
                       const std::string& subject = "Change the tests") const;
    void apply(const std::string& diff) const;
};

} // namespace crosshatch
