#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>

namespace crosshatch {

class ByteSource {
public:
    virtual ~ByteSource() = default;

    /// Fills the buffer unless the bytes end first. An Error gives the cause, and leaves
    /// naming the file to the caller.
    virtual std::size_t read(std::span<char> buffer) = 0;
    /// Why the bytes ended early, where those before the fault are still of use. Else empty.
    virtual std::string fault() const { return {}; }
};

/// Throws Error past `mostBytes`.
std::string readAll(ByteSource& source, std::size_t mostBytes);

/// Shows the first bytes of another source, and still gives them to its reader.
class PeekedSource final : public ByteSource {
public:
    explicit PeekedSource(ByteSource& source);

    std::string_view head() const { return m_head; }
    std::size_t read(std::span<char> buffer) override;
    std::string fault() const override { return m_source.fault(); }

private:
    ByteSource& m_source;
    std::string m_head;
    std::size_t m_given = 0;
};

class FileSource final : public ByteSource {
public:
    /// `onRead` hears the size of each block, and may throw to stop the reading.
    FileSource(const std::filesystem::path& path, std::function<void(std::size_t)> onRead);

    std::size_t read(std::span<char> buffer) override;
    /// As fseek(), but returns the new position, or a negative number for a pipe.
    std::int64_t seek(std::int64_t offset, int whence);

private:
    std::function<void(std::size_t)> m_onRead;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> m_file;
};

} // namespace crosshatch
