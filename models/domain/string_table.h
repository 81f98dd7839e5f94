#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace crosshatch {

/// Strings with dense ids, in one buffer: a million names cost little more than their bytes.
/// Adding a string invalidates the views handed out before.
class StringTable {
public:
    /// The id of an equal string, which is added if there is none.
    std::uint32_t intern(std::string_view text);
    /// Adds without a look-up, so that a table that is only read never builds its index.
    std::uint32_t append(std::string_view text);
    /// Makes room for that many more strings, of that many bytes in all.
    void reserve(std::size_t strings, std::size_t bytes);

    std::string_view operator[](std::uint32_t id) const
    {
        return {m_bytes.data() + m_offsets[id], m_offsets[id + 1] - m_offsets[id]};
    }
    /// False if no string holds the text. One pass over the buffer, so it may span two strings.
    bool mayHold(std::string_view text) const;
    std::uint32_t size() const { return static_cast<std::uint32_t>(m_offsets.size() - 1); }

private:
    struct Slot {
        std::uint32_t hash = 0;
        std::uint32_t idPlusOne = 0;
    };

    std::uint32_t lookUp(std::string_view text);
    void updateIndex();
    void place(Slot slot);

    std::string m_bytes;
    std::vector<std::size_t> m_offsets{0};
    std::vector<Slot> m_slots;
    std::uint32_t m_indexed = 0;
    /// The id after the one that intern() gave last.
    std::uint32_t m_expected = 0;
};

/// A table whose id zero is the empty string, for texts that most records lack.
StringTable tableWithEmptyString();

} // namespace crosshatch
