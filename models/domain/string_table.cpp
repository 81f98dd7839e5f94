#include "models/domain/string_table.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <bit>
#include <utility>

namespace crosshatch {
namespace {

std::uint32_t hashOf(std::string_view text)
{
    return static_cast<std::uint32_t>(XXH3_64bits(text.data(), text.size()));
}

} // namespace

std::uint32_t StringTable::intern(std::string_view text)
{
    // Each device and each run lists its tests in much the same order, and the next string is in
    // the processor's cache, which the index is not.
    const bool isExpected = m_expected < size() && (*this)[m_expected] == text;
    const auto id = isExpected ? m_expected : lookUp(text);
    m_expected = id + 1;
    return id;
}

bool StringTable::mayHold(std::string_view text) const
{
    return m_bytes.find(text) != std::string::npos;
}

void StringTable::reserve(std::size_t strings, std::size_t bytes)
{
    m_offsets.reserve(m_offsets.size() + strings);
    m_bytes.reserve(m_bytes.size() + bytes);
}

std::uint32_t StringTable::lookUp(std::string_view text)
{
    if (m_indexed < size() || m_slots.size() < 2 * (std::size_t{size()} + 1))
        updateIndex();
    const auto hash = hashOf(text);
    const auto mask = m_slots.size() - 1;
    auto at = hash & mask;
    for (; m_slots[at].idPlusOne != 0; at = (at + 1) & mask) {
        if (m_slots[at].hash == hash && (*this)[m_slots[at].idPlusOne - 1] == text)
            return m_slots[at].idPlusOne - 1;
    }
    const auto id = append(text);
    m_slots[at] = {hash, id + 1};
    ++m_indexed;
    return id;
}

std::uint32_t StringTable::append(std::string_view text)
{
    m_bytes += text;
    m_offsets.push_back(m_bytes.size());
    return size() - 1;
}

void StringTable::updateIndex()
{
    const std::size_t slotsNeeded = 2 * (std::size_t{size()} + 1);
    if (m_slots.size() < slotsNeeded) {
        const auto old = std::exchange(m_slots, std::vector<Slot>(std::bit_ceil(slotsNeeded)));
        for (const Slot slot : old) {
            if (slot.idPlusOne != 0)
                place(slot);
        }
    }
    for (; m_indexed < size(); ++m_indexed)
        place({hashOf((*this)[m_indexed]), m_indexed + 1});
}

void StringTable::place(Slot slot)
{
    const auto mask = m_slots.size() - 1;
    auto at = slot.hash & mask;
    while (m_slots[at].idPlusOne != 0)
        at = (at + 1) & mask;
    m_slots[at] = slot;
}

StringTable tableWithEmptyString()
{
    StringTable table;
    table.append({});
    return table;
}

} // namespace crosshatch
