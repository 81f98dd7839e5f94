#include "app/workspace/stored_runs.h"
#include "models/items/matrix_model.h"
#include "models/store/store_writer.h"
#include "tests/app/gui/window_test.h"
#include "views/matrix_view.h"

#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>

namespace crosshatch {
namespace {

class Window : public WindowTest {
protected:
    void saveAs(const std::filesystem::path& file) const
    {
        QTest::mouseClick(&part<QPushButton>("save"), Qt::LeftButton);
        auto& name = part<QLineEdit>("fileNameEdit");
        name.setText(file.c_str());
        QTest::keyClick(&name, Qt::Key_Return);
    }

    const ReportedCases m_onCpu{{"test_a.py::TCPU::test_add_cpu"},
                                {"test_a.py::TCPU::test_div_cpu"},
                                {"test_a.py::TCPU::test_mul_cpu"},
                                {"test_a.py::TCPU::test_sort_cpu"}};
    const std::filesystem::path m_base =
        writeBundle("base", {{"cpu", m_onCpu},
                             {"xpu",
                              {{"test_a.py::TXPU::test_add_xpu"},
                               {"test_a.py::TXPU::test_div_xpu", Outcome::Fail},
                               {"test_a.py::TXPU::test_sort_xpu", Outcome::Skip, "hangs"}}}});
    const std::filesystem::path m_head =
        writeBundle("head", {{"cpu", m_onCpu},
                             {"xpu",
                              {{"test_a.py::TXPU::test_add_xpu", Outcome::Fail, "<b>2</b> != 3"},
                               {"test_a.py::TXPU::test_div_xpu", Outcome::Fail},
                               {"test_a.py::TXPU::test_mul_xpu", Outcome::Error},
                               {"test_a.py::TXPU::test_sort_xpu", Outcome::Skip, "hangs"}}}});
};

TEST_F(Window, TakesAUserFromTwoBundlesToAnAppliedPatch)
{
    const ScratchRepository repository;
    const auto commit = repository.commit(
        {{"test_a.py", R"(from torch.testing._internal.common_device_type import skipXPUIf
class T(TestCase):
    def test_add(self, device): pass
    def test_div(self, device): pass
    def test_mul(self, device): pass
    @skipXPUIf(True, "hangs")
    def test_sort(self, device): pass
instantiate_device_type_tests(T, globals())
)"}});

    open({m_base, m_head}, repository.path());
    EXPECT_TRUE(part<QProgressBar>().isVisible());
    EXPECT_TRUE(part<QPushButton>("cancel").isVisible());

    ASSERT_TRUE(showsRows(4));
    EXPECT_EQ(m_page.model().columnCount(), 3);
    EXPECT_EQ(m_window.windowTitle().toStdString(), "base → head — Crosshatch");

    clickBackend("xpu");
    ASSERT_TRUE(showsRows(2));
    QTest::keyClicks(&part<QLineEdit>("filter"), "ADD");
    ASSERT_TRUE(showsRows(1));

    clickCell("test_add", "xpu");
    EXPECT_TRUE(shows("message", "<b>2</b> != 3"));
    EXPECT_TRUE(shows("traceback", "Traceback of test_add_xpu"));
    QTest::keyClick(&m_page.view(), Qt::Key_Escape);
    ASSERT_TRUE(showsRows(4));
    clickCell("test_sort", "xpu");
    EXPECT_TRUE(shows("place", "test_a.py:6"));
    EXPECT_TRUE(shows("source", "@skipXPUIf(True, \"hangs\")"));
    EXPECT_TRUE(shows("origin", commit.substr(0, 10) + " by Test Author on 2024-03-05"));
    EXPECT_FALSE(part<QAction>("skip").isEnabled());

    clickBackend("xpu");
    ASSERT_TRUE(showsRows(2));
    QTest::keyClick(&m_page.view(), Qt::Key_A, Qt::ControlModifier);
    part<QAction>("skip").trigger();
    QTest::keyClicks(&part<QLineEdit>("reason"), "wrong");
    ASSERT_TRUE(shows("preview", "+    @skipXPUIf(True, \"wrong\")"));
    EXPECT_TRUE(shows("summary", "Covers 2 red cells"));
    saveAs(m_folder / "skip.patch");
    ASSERT_TRUE(shows("summary", "Saved as"));
    repository.git({"apply", m_folder / "skip.patch"});
    EXPECT_THAT(contentsOf(repository / "test_a.py"),
                AllOf(HasSubstr("\"wrong\")\n    def test_add"),
                      HasSubstr("\"wrong\")\n    def test_mul"),
                      HasSubstr("pass\n    def test_div")));
}

TEST_F(Window, CancelsAnImportThatWaitsForAnotherWriter)
{
    Store store(m_store);
    const StoreWriter other(store, [] { return false; });
    open({m_head});

    QTest::mouseClick(&part<QPushButton>("cancel"), Qt::LeftButton);

    EXPECT_TRUE(shows("noticeText", "Nothing was stored"));
    EXPECT_THAT(listRuns(m_store), IsEmpty());
}

TEST_F(Window, ShowsBadInputAsANoticeAndKeepsWhatItShowed)
{
    open({m_head});
    ASSERT_TRUE(showsRows(4));

    open({m_base, m_folder / "missing"});
    EXPECT_TRUE(shows("noticeText", "missing: no such file"));
    open({m_base}, m_head);
    EXPECT_TRUE(shows("noticeText", "head: not a git repository"));

    EXPECT_EQ(QApplication::activeModalWidget(), nullptr);
    EXPECT_TRUE(showsRows(4));
    EXPECT_EQ(listRuns(m_store).size(), 1U);
}

TEST_F(Window, StillOffersTheStoredRunsAndTheRepositoryAfterABadStart)
{
    const ScratchRepository repository;
    importRuns(m_store, {{{m_head}}});

    open({m_folder / "missing"}, repository.path());

    ASSERT_TRUE(eventually([&] { return part<QComboBox>("head").count() == 1; }));
    EXPECT_TRUE(shows("noticeText", "missing: no such file"));
    EXPECT_FALSE(m_page.isVisible());
    QTest::keyClick(&part<QComboBox>("head"), Qt::Key_Down);
    ASSERT_TRUE(showsRows(4));
    clickCell("test_sort", "xpu");
    EXPECT_TRUE(shows("note", "Not resolved"));
}

TEST_F(Window, AsksForARepositoryOnlyForCausesAndPatches)
{
    open({m_base, m_head});
    ASSERT_TRUE(showsRows(4));

    clickCell("test_sort", "xpu");
    EXPECT_TRUE(shows("note", "Choose the repository"));
    clickCell("test_div", "xpu");
    EXPECT_TRUE(shows("traceback", "Traceback of test_div_xpu"));
    part<QAction>("expectFailure").trigger();
    EXPECT_TRUE(shows("noticeText", "needs the repository"));
}

TEST_F(Window, SaysWhenASkipIsNotResolved)
{
    const ScratchRepository empty;
    open({m_head}, empty.path());
    ASSERT_TRUE(showsRows(4));

    clickCell("test_sort", "xpu");

    EXPECT_TRUE(shows("note", "Not resolved"));
}

TEST_F(Window, HasTheStoredRunsAtTheNextStart)
{
    importRuns(m_store, {{{m_base}}, {{m_head}}});

    open({});

    ASSERT_TRUE(showsRows(4));
    EXPECT_EQ(part<QComboBox>("head").currentText().toStdString(), "head");
    QTest::keyClick(&part<QComboBox>("base"), Qt::Key_Down);
    EXPECT_TRUE(eventually([&] { return m_page.model().matrix()->base() != nullptr; }));
}

TEST_F(Window, KeepsItsRowsWhileAFilterIsMistyped)
{
    open({m_head});
    ASSERT_TRUE(showsRows(4));

    part<QLineEdit>("filter").setText("outcome:fial");

    EXPECT_TRUE(shows("filterError", "fial"));
    EXPECT_TRUE(showsRows(4));
}

} // namespace
} // namespace crosshatch
