#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace crosshatch {

/// A blob does not hold what it should. The store turns this into an Error that names its file.
class DamagedBlob : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Writes LEB128 numbers and length-prefixed strings into one checksummed zstd frame.
class ByteWriter {
public:
    void number(std::uint64_t value)
    {
        for (; value >= 0x80; value >>= 7)
            m_pending += static_cast<char>(value | 0x80);
        m_pending += static_cast<char>(value);
    }
    void text(std::string_view value)
    {
        number(value.size());
        m_pending += value;
    }
    /// Many like values, which are compressed apart from what is around them.
    void numbers(std::span<const std::uint32_t> values);
    std::string compressed() const;

private:
    std::string m_pending;
    std::vector<std::size_t> m_sectionEnds;
};

class ByteReader {
public:
    explicit ByteReader(std::string_view compressed);

    std::uint64_t number()
    {
        std::uint64_t value = 0;
        for (int shift = 0; shift < 64 && m_position < m_bytes.size(); shift += 7) {
            const auto byte = static_cast<unsigned char>(m_bytes[m_position++]);
            value |= std::uint64_t{byte & 0x7FU} << shift;
            if (byte < 0x80)
                return value;
        }
        throw DamagedBlob("a number is cut off");
    }
    /// Fills `values`. False if one is not below `limit`, which is at most 2^32.
    [[nodiscard]] bool numbers(std::span<std::uint32_t> values, std::uint64_t limit);
    /// A number of bytes or of items, each of which takes at least one more byte.
    std::size_t count();
    /// Valid as long as the reader.
    std::string_view text();
    std::size_t bytesLeft() const { return m_bytes.size() - m_position; }
    bool atEnd() const { return bytesLeft() == 0; }

private:
    std::string m_bytes;
    std::size_t m_position = 0;
};

} // namespace crosshatch
