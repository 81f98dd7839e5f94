#pragma once

#include "importers/results/text/byte_source.h"
#include "importers/results/text/transcoder.h"

#include <vector>

namespace crosshatch {

/// Any text file as valid UTF-8 with no byte order mark, colour codes or control characters.
class TextStream {
public:
    explicit TextStream(ByteSource& source);

    /// The first block, for recognising a format. Only valid before appendTo().
    std::string_view head() const { return m_head; }
    /// Appends the next block. False at the end.
    bool appendTo(std::string& text);
    /// What had to be mended in the text so far.
    std::vector<std::string> repairs() const;

private:
    void readBlock(std::size_t size);
    void scrubInto(std::string& text);
    std::size_t scrubOne(std::string_view rest, std::size_t offset, std::string& text);

    ByteSource& m_source;
    std::optional<Transcoder> m_transcoder;
    std::string m_encoding;
    std::string m_head;
    /// Read but not yet scrubbed; m_offset bytes came before it.
    std::string m_pending;
    std::size_t m_offset = 0;
    bool m_ended = false;
    bool m_unknownEncoding = false;
    std::optional<std::size_t> m_firstControl;
    std::optional<std::size_t> m_firstStrayByte;
};

/// The same cleaning for UTF-8 that was decoded from escapes.
std::string scrubbed(std::string_view text);
bool needsScrubbing(std::string_view text);

} // namespace crosshatch
