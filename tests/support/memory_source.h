#pragma once

#include "importers/results/text/byte_source.h"

namespace crosshatch {

/// The bytes must outlive it.
class MemorySource final : public ByteSource {
public:
    explicit MemorySource(std::string_view bytes) : m_rest(bytes) {}

    std::size_t read(std::span<char> buffer) override
    {
        const auto size = m_rest.copy(buffer.data(), buffer.size());
        m_rest.remove_prefix(size);
        return size;
    }

private:
    std::string_view m_rest;
};

} // namespace crosshatch
