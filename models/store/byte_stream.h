#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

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
    std::string compressed() const;

private:
    std::string m_pending;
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
    /// A number of bytes or of items, each of which takes at least one more byte.
    std::size_t count();
    /// Valid as long as the reader.
    std::string_view text();
    bool atEnd() const { return m_position == m_bytes.size(); }

private:
    std::string m_bytes;
    std::size_t m_position = 0;
};

} // namespace crosshatch
