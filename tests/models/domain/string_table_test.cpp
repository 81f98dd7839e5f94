#include "models/domain/string_table.h"

#include <gtest/gtest.h>

#include <map>
#include <random>

namespace crosshatch {
namespace {

TEST(StringTable, GivesEqualStringsOneIdAsItGrows)
{
    std::mt19937 random(1);
    StringTable table;
    std::map<std::string, std::uint32_t> ids;

    for (int step = 0; step < 20'000; ++step) {
        const auto text = std::string(random() % 3, '\0') + std::to_string(random() % 3000);
        const auto expected = ids.try_emplace(text, table.size()).first->second;
        ASSERT_EQ(table.intern(text), expected);
        ASSERT_EQ(table[expected], text);
    }
}

} // namespace
} // namespace crosshatch
