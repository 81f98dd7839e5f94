#include "models/domain/text.h"
#include "models/patch/editing.h"
#include "tests/app/usecases/patch/patch_test.h"
#include "tests/app/usecases/patch/style_samples.h"

namespace crosshatch {
namespace {

class EveryStyle : public PatchTest, public testing::WithParamInterface<std::size_t> {
protected:
    void SetUp() override
    {
        rerun({{m_sample.column, {{m_sample.failing, Outcome::Fail}, {m_sample.passing}}}});
    }

    PatchOrder silencing(std::string reason) const
    {
        return {.action = m_sample.action,
                .style = m_sample.needsNaming ? m_sample.style : "",
                .reason = std::move(reason)};
    }

    Files
    layOut(const std::function<std::string(const std::string&, const std::string&)>& layout) const
    {
        Files files;
        for (const auto& [path, text] : m_sample.files)
            m_repository.write(path, files[path] = layout(path, text));
        return files;
    }

    /// The next run has the results that the patch expects.
    void rerunSilenced(const std::string& reason)
    {
        const Outcome expected = m_patch.changing.at(0).expected.value();
        const std::map<std::string, std::string> fixedMessages{
            {"xla", "skipped on XLA"},
            {"copy-tests", "Skipped!"},
            {"ascend-json", "this test is disabled now"},
            {"marker", "This test passed, maybe we can remove it"},
            {"disabled-json", "Test is disabled because an issue exists disabling it: " + reason}};
        const auto fixed = fixedMessages.find(m_sample.style);
        rerun({{m_sample.column,
                {{m_sample.passing},
                 {m_sample.failing, expected,
                  fixed == fixedMessages.end() ? reason : fixed->second}}}});
    }

    const StyleSample m_sample = styleSamples().at(GetParam());
};

TEST_P(EveryStyle, WritesTheEntryThatItsProjectWould)
{
    layOut([](const std::string&, const std::string& text) { return plainLayout(text); });

    patched(silencing("why"));

    EXPECT_THAT(warnings(), IsEmpty());
    ASSERT_EQ(m_patch.files.size(), 1U);
    EXPECT_EQ(m_patch.files[0].path, m_sample.path);
    EXPECT_THAT(textOf(m_sample.path), HasSubstr(m_sample.entry));
    EXPECT_EQ(m_patch.changing.size(), 1U);
    EXPECT_THAT(m_patch.alsoHidden, IsEmpty());
}

TEST_P(EveryStyle, AddingAnEntryAndRemovingItRestoresEveryByte)
{
    const std::array<std::string, 4> reasons{"why", "it's \"odd\" \\ # é\n)", "@x, y,",
                                             std::string(50, 'x') + " " + std::string(50, 'y')};
    const MatrixPtr red = m_matrix;
    for (unsigned seed = 0; seed < 8; ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        std::mt19937 random(seed);
        const Files original = layOut([&](const std::string& path, const std::string& text) {
            return randomLayout(path, text, random);
        });
        m_matrix = red;
        patched(silencing(reasons[seed % reasons.size()]));
        ASSERT_EQ(m_patch.changing.size(), 1U) << joined(warnings(), "\n");
        SCOPED_TRACE(m_patch.diff);

        // A deselected test has no result, so its entry is named by its line.
        if (m_patch.changing[0].expected == Outcome::Absent) {
            const auto text = textOf(m_sample.path);
            const auto before = text.substr(0, text.find(afterLast(m_sample.failing, ':')));
            patched({.action = PatchAction::Unskip,
                     .sites = {{m_sample.path, static_cast<std::uint32_t>(
                                                   std::ranges::count(before, '\n') + 1)}}});
        } else {
            rerunSilenced(reasons[seed % reasons.size()]);
            patched({PatchAction::Unskip});
        }

        ASSERT_THAT(warnings(), IsEmpty());
        for (const auto& [path, text] : original)
            ASSERT_EQ(textOf(path), text);
        ASSERT_EQ(std::filesystem::exists(m_repository / m_sample.path),
                  original.contains(m_sample.path));
    }
}

INSTANTIATE_TEST_SUITE_P(Patches, EveryStyle, testing::Range<std::size_t>(0, styleSamples().size()),
                         [](const auto& sample) {
                             return replaced(styleSamples()[sample.param].style, '-', '_')
                                    + std::to_string(sample.param);
                         });

TEST(StyleSamples, CoverEveryStyleThatWritesFiles)
{
    // The samples are Python. GoogleTest's lists are tested with a real program.
    std::set<std::string> sampled{"gtest-filter", "xpu-issue"};
    for (const StyleSample& sample : styleSamples())
        sampled.insert(sample.style);

    EXPECT_THAT(sampled, testing::ElementsAreArray(patchStyleNames()));
}

} // namespace
} // namespace crosshatch
