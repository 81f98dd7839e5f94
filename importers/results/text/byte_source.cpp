#include "importers/results/text/byte_source.h"

#include "models/domain/error.h"

#include <cerrno>

namespace crosshatch {
namespace {

[[noreturn]] void fail()
{
    throw Error("cannot be read: " + std::generic_category().message(errno));
}

} // namespace

FileSource::FileSource(const std::filesystem::path& path, std::function<void(std::size_t)> onRead)
    : m_onRead(std::move(onRead)), m_file(std::fopen(path.c_str(), "rb"), std::fclose)
{
    if (!m_file)
        fail();
}

std::size_t FileSource::read(std::span<char> buffer)
{
    const auto size = std::fread(buffer.data(), 1, buffer.size(), m_file.get());
    if (std::ferror(m_file.get()))
        fail();
    m_onRead(size);
    return size;
}

std::int64_t FileSource::seek(std::int64_t offset, int whence)
{
    return fseeko(m_file.get(), offset, whence) == 0 ? ftello(m_file.get()) : -1;
}

std::string readAll(ByteSource& source, std::size_t mostBytes)
{
    constexpr std::size_t step = 256 * 1024;
    std::string bytes;
    for (std::size_t filled = step; filled == step;) {
        const auto kept = bytes.size();
        bytes.resize(kept + step);
        filled = source.read({bytes.data() + kept, step});
        bytes.resize(kept + filled);
        if (bytes.size() > mostBytes)
            throw Error("larger than " + std::to_string(mostBytes >> 20) + " MiB");
    }
    return bytes;
}

PeekedSource::PeekedSource(ByteSource& source) : m_source(source), m_head(512, '\0')
{
    m_head.resize(source.read(m_head));
}

std::size_t PeekedSource::read(std::span<char> buffer)
{
    const auto size = m_head.copy(buffer.data(), buffer.size(), m_given);
    m_given += size;
    return size == buffer.size() ? size : size + m_source.read(buffer.subspan(size));
}

} // namespace crosshatch
