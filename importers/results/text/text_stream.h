#pragma once

#include "importers/results/text/byte_source.h"

#include <optional>
#include <vector>

struct UConverter;

namespace crosshatch {

/// Any text file as valid UTF-8 with no byte order mark, colour codes or control characters.
/// It is taken for UTF-8 unless a byte order mark or an XML declaration names another encoding.
class TextStream {
public:
    explicit TextStream(ByteSource& source);

    /// The first block, for recognising a format. Only valid before appendTo().
    std::string_view head() const { return m_head; }
    /// Appends the next block. False at the end.
    bool appendTo(std::string& text);
    /// What had to be mended in the text so far.
    std::vector<std::string> repairs(bool isTerminalOutput) const;

private:
    /// Spares a block its copy, up to the first byte that needs care. The rest is left pending.
    void readPlainBytesInto(std::string& text);
    void readBlock(std::size_t size);
    void decodeFrom(std::size_t start);
    void scrubInto(std::string& text);

    ByteSource& m_source;
    /// Empty for UTF-8.
    std::string m_encoding;
    std::unique_ptr<UConverter, void (*)(UConverter*)> m_converter;
    std::string m_head;
    /// Read but not yet scrubbed; m_offset bytes came before it.
    std::string m_pending;
    std::size_t m_offset = 0;
    bool m_ended = false;
    char m_lastPlainByte = '\n';
    std::optional<std::size_t> m_firstControl;
    std::optional<std::size_t> m_firstStrayByte;
};

/// The same cleaning for UTF-8 that was decoded from escapes.
std::string scrubbed(std::string_view text);
bool needsScrubbing(std::string_view text);

} // namespace crosshatch
