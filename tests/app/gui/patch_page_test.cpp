#include "tests/app/gui/window_test.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QListWidget>
#include <QTabWidget>

namespace crosshatch {
namespace {

class PatchInWindow : public ChangeWindowTest {
protected:
    void collectOnXpu(std::initializer_list<const char*> tests)
    {
        openChange();
        for (const char* test : tests) {
            clickCell(test, "xpu");
            trigger("collect");
            ASSERT_TRUE(eventually([&] {
                return matrixPage().model().isCollected(
                    cellNamed(*matrixPage().model().matrix(), test, "xpu"));
            }));
        }
        trigger("goToPatch");
    }
};

TEST_F(PatchInWindow, HasABasketThatSurvivesARestart)
{
    collectOnXpu({"test_add", "test_mul"});
    fillIn("reason", "until the kernel lands");
    ASSERT_TRUE(shows("preview", "until the kernel lands"));

    restart();
    openChange();
    trigger("goToPatch");

    EXPECT_TRUE(shows("preview", "\"until the kernel lands\")\n     def test_mul"));
    pickRecord("test_mul");
    trigger("removeItems");
    EXPECT_TRUE(shows("summary", "Changes 1 cell "));
    trigger("emptyBasket");
    EXPECT_TRUE(shows("state", "The basket is empty"));
}

TEST_F(PatchInWindow, DropsASingleEditFromTheDiffAndTheBlastRadius)
{
    collectOnXpu({"test_add", "test_mul"});
    ASSERT_TRUE(shows("summary", "Changes 2 cells"));

    part<QListWidget>("edits").item(0)->setCheckState(Qt::Unchecked);

    ASSERT_TRUE(shows("summary", "Changes 1 cell "));
    part<QTabWidget>().setCurrentIndex(1);
    EXPECT_TRUE(shows("blastRadius", "1 cell\nxpu  error → skip"));
    trigger("copyPatch");
    EXPECT_TRUE(copied(")\n     def test_mul"));
}

TEST_F(PatchInWindow, RemovesWhatIsStaleWhenTheBasketIsEmpty)
{
    collectOnXpu({});

    QTest::keyClicks(&part<QComboBox>("action"), "Remove");

    EXPECT_TRUE(shows("preview", "-    @unittest.expectedFailure"));
    EXPECT_TRUE(shows("summary", "Changes 2 cells"));
}

TEST_F(PatchInWindow, SilencesAFlakyCellOnlyOnRequest)
{
    open({writeBundle("flaky", {{"xpu",
                                 {{"test_a.py::TXPU::test_add_xpu", Outcome::Flaky},
                                  {"test_a.py::TXPU::test_mul_xpu", Outcome::Fail}}}})},
         m_repository.path());
    ASSERT_TRUE(showsRows(2));
    for (const char* test : {"test_add", "test_mul"}) {
        clickCell(test, "xpu");
        trigger("collect");
    }
    trigger("goToPatch");
    pickRecord("test_mul");
    ASSERT_TRUE(shows("summary", "Changes 1 cell "));

    part<QAbstractButton>("includeFlaky").click();

    EXPECT_TRUE(shows("summary", "Changes 2 cells"));
}

TEST_F(PatchInWindow, MakesOnePatchOfItemsWithDifferentActions)
{
    collectOnXpu({"test_add", "test_mul", "test_topk"});
    pickRecord("test_topk");
    trigger("itemAction-unskip");
    ASSERT_TRUE(shows("preview", "-    @unittest.expectedFailure"));
    pickRecord("test_add");
    trigger("itemAction-xfail");
    ASSERT_TRUE(shows("preview", "+        unittest.expectedFailure,"));

    restart();
    openChange();
    trigger("goToPatch");

    ASSERT_TRUE(shows("summary", "Changes 3 cells"));
    part<QTabWidget>().setCurrentIndex(1);
    for (const char* change : {"→ xfail", "→ skip", "xpass → pass"})
        EXPECT_TRUE(shows("blastRadius", change));
}

TEST_F(PatchInWindow, WritesAWiderEditOnlyAfterShowingWhatElseItReaches)
{
    m_repository.commit({{"test_b.py", "class TestB:\n    def test_plain(self): pass\n"}});
    open({writeBundle("wide", {{"cpu", {{"test_b.py::TestB::test_plain"}}},
                               {"cpu-asan", {{"test_b.py::TestB::test_plain", Outcome::Fail}}}})},
         m_repository.path());
    ASSERT_TRUE(showsRows(1));
    clickCell("test_plain", "cpu/asan");
    trigger("collect");
    trigger("goToPatch");
    ASSERT_TRUE(shows("summary", "leaves out 1 cell"));
    part<QTabWidget>().setCurrentIndex(1);
    EXPECT_TRUE(shows("blastRadius", "would also change: 1 result\ncpu  pass"));

    part<QAbstractButton>("allowWider").click();

    EXPECT_TRUE(shows("summary", "and also 1 other result"));
}

TEST_F(PatchInWindow, SavesAMailThatGitAmTakes)
{
    m_repository.git({"config", "user.name", "Test Author"});
    m_repository.git({"config", "user.email", "author@example.com"});
    collectOnXpu({"test_add"});

    trigger("saveMail");
    chooseFile(m_folder / "mail.patch");
    ASSERT_TRUE(shows("toast", "Saved as"));

    m_repository.git({"am", m_folder / "mail.patch"});
    EXPECT_THAT(m_repository.git({"show"}), HasSubstr("+    @skipXPUIf"));
}

TEST_F(PatchInWindow, LeavesInTheBasketWhatWasNotApplied)
{
    collectOnXpu({"test_add", "test_mul"});
    ASSERT_TRUE(shows("summary", "Changes 2 cells"));
    part<QListWidget>("edits").item(0)->setCheckState(Qt::Unchecked);
    ASSERT_TRUE(shows("summary", "Changes 1 cell "));

    trigger("applyPatch");
    click("agree");

    ASSERT_TRUE(shows("toast", "Changed 1 file"));
    const auto isCollected = [&](const char* test) {
        const auto& model = matrixPage().model();
        return model.matrix() && model.isCollected(cellNamed(*model.matrix(), test, "xpu"));
    };
    trigger("goToMatrix");
    EXPECT_TRUE(eventually([&] { return isCollected("test_add") && !isCollected("test_mul"); }));
}

TEST_F(PatchInWindow, SavesNoPatchIntoTheStore)
{
    collectOnXpu({"test_add"});

    trigger("savePatch");
    chooseFile(m_store.string() + "-journal");

    EXPECT_TRUE(shows("noticeText", "is a part of the store"));
    EXPECT_FALSE(std::filesystem::exists(m_store.string() + "-journal"));
}

TEST_F(PatchInWindow, AppliesNothingIfAFileChangedAfterThePreview)
{
    collectOnXpu({"test_add"});
    trigger("applyPatch");
    const auto edited = contentsOf(m_repository / "test_a.py") + "# more\n";
    m_repository.write("test_a.py", edited);

    click("agree");

    EXPECT_TRUE(shows("noticeText", "test_a.py"));
    EXPECT_EQ(contentsOf(m_repository / "test_a.py"), edited);
}

} // namespace
} // namespace crosshatch
