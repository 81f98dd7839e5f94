#include "models/domain/text.h"

#include <gtest/gtest.h>

#include <random>

namespace crosshatch {
namespace {

TEST(CaseBlindSearch, AgreesWithASearchInTheLoweredText)
{
    // Among them are pairs that differ in the bit that folds letters, yet are no letters.
    constexpr std::string_view bytes = "aAbB_\x7F[{\xC3\xE3";
    std::mt19937 random(1);
    const auto textOf = [&](std::size_t size) {
        std::string text(size, ' ');
        for (char& c : text)
            c = bytes[random() % bytes.size()];
        return text;
    };
    int found = 0;
    for (int round = 0; round < 20'000; ++round) {
        const auto text = textOf(random() % 40);
        const auto part = lowered(textOf(random() % 5));
        const bool expected = contains(lowered(text), part);
        found += expected ? 1 : 0;
        ASSERT_EQ(containsCaseBlind(text, part), expected) << part << " in " << text;
    }
    EXPECT_GT(found, 5'000);
}

TEST(PlaceOf, AgreesWithFind)
{
    std::mt19937 random(1);
    const auto textOf = [&](std::size_t size) {
        std::string text(size, ' ');
        for (char& c : text)
            c = "aab\xC3"[random() % 4];
        return text;
    };
    int found = 0;
    for (int round = 0; round < 20'000; ++round) {
        const auto text = textOf(random() % 200);
        const auto part = round % 2 == 0 ? textOf(random() % 7)
                                         : text.substr(random() % (text.size() + 1), random() % 40);
        const auto from = random() % (text.size() + 3);
        found += text.find(part, from) != text.npos ? 1 : 0;
        ASSERT_EQ(placeOf(part, text, from), text.find(part, from)) << part << " in " << text;
    }
    EXPECT_GT(found, 5'000);
}

} // namespace
} // namespace crosshatch
