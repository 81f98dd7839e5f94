#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>

namespace crosshatch {

class ByteSource {
public:
    virtual ~ByteSource() = default;

    /// Fills the buffer unless the bytes end first. An Error gives the cause, and leaves
    /// naming the file to the caller.
    virtual std::size_t read(std::span<char> buffer) = 0;
};

class FileSource final : public ByteSource {
public:
    /// `onRead` hears the size of each block, and may throw to stop the reading.
    FileSource(const std::filesystem::path& path, std::function<void(std::size_t)> onRead);

    std::size_t read(std::span<char> buffer) override;

private:
    std::function<void(std::size_t)> m_onRead;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> m_file;
};

} // namespace crosshatch
