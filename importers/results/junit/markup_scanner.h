#pragma once

#include "importers/results/junit/case_attributes.h"
#include "importers/results/text/text_stream.h"

namespace crosshatch {

/// A stretch of a JUnit file, from one structural tag up to the next.
struct Piece {
    enum class Kind : std::uint8_t {
        Other,
        RootOpen,
        RootClose,
        SuiteOpen,
        SuiteClose,
        Case,
        Recorded
    };

    Kind kind = Kind::Other;
    /// The caller may overwrite it, until it asks for the next piece.
    std::span<char> bytes;
    std::size_t offset = 0;
    /// For a Case: `bytes` is the whole element and nothing more.
    bool complete = false;
    /// For a Case that needs no parser.
    std::optional<CaseAttributes> barePass;

    std::string_view text() const { return {bytes.data(), bytes.size()}; }
};

/// One past the `>` of the tag that `text` starts with, or npos if it is cut off.
std::size_t tagEnd(std::string_view text);

/// Cuts a JUnit stream into pieces that parse one by one. So damage costs one testcase, and memory
/// does not grow with the file: the middle of a very long text is dropped as it streams by.
class MarkupScanner {
public:
    explicit MarkupScanner(TextStream& stream) : m_stream(stream) {}

    std::optional<Piece> next();
    std::size_t offset() const { return m_dropped + m_scan; }

private:
    std::string_view lookAhead();
    bool seek(std::string_view needle);
    void skipPast(std::string_view needle);
    bool refill();
    void dropUnread(std::size_t from);
    void dropMiddle(std::size_t textBegin);

    TextStream& m_stream;
    std::string m_buffer;
    /// Offsets in the buffer: of the current piece, of the last `<` in it, and of the cursor.
    std::size_t m_begin = 0;
    std::size_t m_lastTag = 0;
    std::size_t m_scan = 0;
    std::size_t m_dropped = 0;
};

} // namespace crosshatch
