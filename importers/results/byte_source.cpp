#include "importers/results/byte_source.h"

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

} // namespace crosshatch
