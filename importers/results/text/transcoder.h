#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace crosshatch {

/// The encoding that a byte order mark, the pattern of zero bytes or an XML declaration names, in
/// that order and in lower case. Empty if none does.
std::string detectEncoding(std::string_view firstBytes);

/// Turns blocks of another encoding into UTF-8.
class Transcoder {
public:
    /// Nothing if the system does not know the encoding.
    static std::optional<Transcoder> from(const std::string& encoding);

    /// Keeps a character that the block cuts for the next call. Invalid bytes become U+FFFD.
    std::string convert(std::string_view block);
    bool sawInvalidBytes() const { return m_sawInvalidBytes; }

private:
    Transcoder(void* descriptor, std::size_t unitSize);

    std::unique_ptr<void, int (*)(void*)> m_descriptor;
    std::size_t m_unitSize;
    std::string m_pending;
    bool m_sawInvalidBytes = false;
};

} // namespace crosshatch
