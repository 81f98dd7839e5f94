#include "app/usecases/results/stored_runs.h"
#include "models/store/store_writer.h"
#include "tests/app/gui/window_test.h"
#include "views/matrix/matrix_view.h"

#include <QAccessible>
#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QLineEdit>
#include <QMimeData>
#include <QProgressBar>
#include <QRadioButton>
#include <QSplitter>

namespace crosshatch {
namespace {

using Window = ChangeWindowTest;

TEST_F(Window, TakesAUserFromTwoBundlesToAnAppliedPatch)
{
    open({m_base, m_head}, m_repository.path());
    EXPECT_TRUE(part<QProgressBar>().isVisible());
    EXPECT_TRUE(shows("stateButton", "Cancel"));

    ASSERT_TRUE(showsRows(5));
    EXPECT_EQ(matrixPage().model().columnCount(), 2);
    EXPECT_EQ(m_window->windowTitle().toStdString(), "base → head — Crosshatch");

    clickBackend("xpu");
    ASSERT_TRUE(showsRows(2));
    QTest::keyClicks(&part<QLineEdit>("filter"), " ADD");
    ASSERT_TRUE(showsRows(1));
    clickCell("test_add", "xpu");
    EXPECT_TRUE(shows("message", "<b>2</b> != 3"));
    EXPECT_TRUE(shows("traceback", "Traceback of test_add_xpu"));

    press(Qt::Key_Escape);
    ASSERT_TRUE(showsRows(5));
    clickCell("test_sort", "xpu");
    EXPECT_TRUE(shows("place", "test_a.py:7"));
    EXPECT_TRUE(shows("source", "@skipXPUIf(True, \"hangs\")"));
    EXPECT_TRUE(shows("origin", m_commit.substr(0, 10) + " by Test Author on 2024-03-05"));
    trigger("skip");
    EXPECT_TRUE(shows("toast", "None of the selected cells is red"));

    clickBackend("xpu");
    ASSERT_TRUE(showsRows(2));
    QTest::keyClick(&matrixPage().view(), Qt::Key_A, Qt::ControlModifier);
    trigger("skip");
    fillIn("reason", "wrong");
    ASSERT_TRUE(shows("preview", "+    @skipXPUIf(True, \"wrong\")"));
    EXPECT_TRUE(shows("summary", "Changes 2 cells in 1 file, and hides nothing else"));
    trigger("savePatch");
    chooseFile(m_folder / "skip.patch");
    ASSERT_TRUE(shows("toast", "Saved as"));

    m_repository.git({"apply", m_folder / "skip.patch"});
    EXPECT_THAT(contentsOf(m_repository / "test_a.py"),
                AllOf(HasSubstr("\"wrong\")\n    def test_add"),
                      HasSubstr("\"wrong\")\n    def test_mul"),
                      HasSubstr("pass\n    def test_div")));
}

TEST_F(Window, DoesTheMainJobFromTheKeyboard)
{
    openChange();

    press(Qt::Key_F, Qt::ControlModifier);
    QTest::keyClicks(QApplication::focusWidget(), "change:broken ");
    press(Qt::Key_Return);
    ASSERT_TRUE(showsRows(2));
    press(Qt::Key_F8);
    EXPECT_TRUE(shows("traceback", "Traceback of test_mul_xpu"));
    press(Qt::Key_K, Qt::ControlModifier);
    QTest::keyClicks(QApplication::focusWidget(), "no kernel yet");
    ASSERT_TRUE(shows("preview", "\"no kernel yet\")\n     def test_mul"));
    press(Qt::Key_Return, Qt::ControlModifier);
    click("agree");

    ASSERT_TRUE(shows("toast", "Changed 1 file"));
    EXPECT_THAT(contentsOf(m_repository / "test_a.py"),
                HasSubstr("\"no kernel yet\")\n    def test_mul"));
}

TEST_F(Window, CancelsAnImportThatWaitsForAnotherWriter)
{
    Store store(m_store);
    const StoreWriter other(store, [] { return false; });
    open({m_head});

    press(Qt::Key_Escape);

    EXPECT_TRUE(shows("noticeText", "Nothing was stored"));
    EXPECT_THAT(listRuns(m_store), IsEmpty());
}

TEST_F(Window, CanBeClosedInTheMiddleOfItsWork)
{
    for (const char* page :
         {"goToOverview", "goToReview", "goToClusters", "goToGap", "goToSkips", "goToLint"}) {
        openChange();
        trigger(page);
        trigger("reload");
        restart();
    }

    EXPECT_TRUE(eventually([] { return QThreadPool::globalInstance()->waitForDone(0); }));
    EXPECT_EQ(listRuns(m_store).size(), 2U);
}

TEST_F(Window, ShowsBadInputAsANoticeAndKeepsWhatItShowed)
{
    open({m_head});
    ASSERT_TRUE(showsRows(5));

    open({m_base, m_folder / "missing"});
    EXPECT_TRUE(shows("noticeText", "missing: no such file"));
    open({m_base}, m_head);
    EXPECT_TRUE(shows("noticeText", "head: not a git repository"));

    EXPECT_EQ(QApplication::activeModalWidget(), nullptr);
    EXPECT_TRUE(showsRows(5));
    EXPECT_EQ(listRuns(m_store).size(), 1U);
}

TEST_F(Window, StillOffersTheStoredRunsAndTheRepositoryAfterABadStart)
{
    const ScratchRepository empty;
    importRuns(m_store, {{{m_head}}});

    open({m_folder / "missing"}, empty.path());

    ASSERT_TRUE(eventually([&] { return part<QComboBox>("head").count() == 1; }));
    EXPECT_TRUE(shows("noticeText", "missing: no such file"));
    EXPECT_FALSE(matrixPage().isVisible());
    QTest::keyClick(&part<QComboBox>("head"), Qt::Key_Down);
    ASSERT_TRUE(showsRows(3));
    trigger("showAll");
    ASSERT_TRUE(showsRows(5));
    clickCell("test_sort", "xpu");
    EXPECT_TRUE(shows("state", "Not resolved"));
}

TEST_F(Window, AsksForARepositoryOnlyForCausesAndPatches)
{
    open({m_base, m_head});
    ASSERT_TRUE(showsRows(5));

    clickCell("test_sort", "xpu");
    EXPECT_TRUE(shows("state", "Choose the repository"));
    clickCell("test_div", "xpu");
    EXPECT_TRUE(shows("traceback", "Traceback of test_div_xpu"));
    trigger("expectFailure");
    ASSERT_TRUE(shows("state", "needs the repository"));

    click("stateButton");
    fillIn("repository", m_repository.path().c_str());
    click("agree");
    EXPECT_TRUE(shows("preview", "def test_div"));
}

TEST_F(Window, KeepsTheCellAndTheUseOfTheCacheWhenARepositoryIsChosen)
{
    const auto usualCache = qgetenv("XDG_CACHE_HOME");
    qputenv("XDG_CACHE_HOME", (m_folder / "cache").c_str());
    for (const bool ignoresCache : {true, false}) {
        m_window->openBundles({m_head.c_str()}, {.ignoresCache = ignoresCache});
        ASSERT_TRUE(eventually([&] { return matrixPage().model().rowCount() > 0; }));
        trigger("showAll");
        ASSERT_TRUE(showsRows(5));
        clickCell("test_sort", "xpu");
        trigger("chooseSources");
        fillIn("repository", m_repository.path().c_str());
        click("agree");
        ASSERT_TRUE(shows("origin", "Introduced in"));

        restart();

        EXPECT_EQ(std::filesystem::exists(m_folder / "cache"), !ignoresCache);
    }
    qputenv("XDG_CACHE_HOME", usualCache);
}

TEST_F(Window, HasTheStoredRunsAtTheNextStart)
{
    importRuns(m_store, {{{m_base}}, {{m_head}}});

    open({});

    ASSERT_TRUE(showsRows(5));
    EXPECT_EQ(part<QComboBox>("head").currentText().toStdString(), "head");
    QTest::keyClick(&part<QComboBox>("base"), Qt::Key_Down);
    EXPECT_TRUE(eventually([&] { return matrixPage().model().matrix()->base() != nullptr; }));
}

TEST_F(Window, ComesBackAsItWasLeft)
{
    openChange();
    trigger("darkTheme");
    trigger("group");
    part<QSplitter>("matrixSplit").setSizes({1000, 3000});

    restart();
    open({});

    ASSERT_TRUE(showsRows(7));
    EXPECT_EQ(m_window->windowTitle().toStdString(), "base → head — Crosshatch");
    EXPECT_LT(m_window->palette().color(QPalette::Base).lightness(), 128);
    EXPECT_LT(matrixPage().view().width(), m_window->width() / 3);
    clickCell("test_sort", "xpu");
    EXPECT_TRUE(shows("place", "test_a.py:7"));
}

TEST_F(Window, OpensWithoutARememberedRepositoryThatIsGone)
{
    openChange();
    restart();
    std::filesystem::remove_all(m_repository / ".git");

    open({m_head});

    EXPECT_TRUE(showsRows(5));
    EXPECT_TRUE(shows("noticeText", "not a git repository"));
}

TEST_F(Window, AsksWhetherTwoDroppedBundlesAreOneRunOrTwo)
{
    QMimeData dropped;
    dropped.setUrls({QUrl::fromLocalFile(m_head.c_str()), QUrl::fromLocalFile(m_base.c_str())});
    QDragEnterEvent enter({50, 50}, Qt::CopyAction, &dropped, {}, {});
    QDropEvent drop({50, 50}, Qt::CopyAction, &dropped, {}, {});

    QApplication::sendEvent(m_window.get(), &enter);
    QApplication::sendEvent(m_window.get(), &drop);
    m_window->findChildren<QRadioButton*>().back()->click();
    click("agree");

    ASSERT_TRUE(showsRows(3));
    EXPECT_EQ(m_window->windowTitle().toStdString(), "base → head — Crosshatch");
}

TEST_F(Window, NoticesWhatTheCommandLineAddsToItsStore)
{
    openChange();

    ASSERT_EQ(crosshatch({"import", m_head, "--run", "nightly"}).status, 0);
    EXPECT_TRUE(shows("toast", "The run nightly was added"));
    EXPECT_EQ(part<QComboBox>("head").count(), 3);

    ASSERT_EQ(
        crosshatch({"import", writeBundle("late", {{"mps", {{"test_a.py::TMPS::test_add_mps"}}}}),
                    "--run", "head"})
            .status,
        0);
    EXPECT_TRUE(shows("noticeText", "head: another program has changed this run"));
}

TEST_F(Window, WritesAReportOnWhatTheMatrixShows)
{
    openChange();
    fillIn("filter", "test_mul");
    ASSERT_TRUE(showsRows(1));

    trigger("report");
    part<QAbstractButton>("filtered").click();
    part<QComboBox>("format").setCurrentIndex(1);
    click("agree");
    chooseFile(m_folder / "report");

    ASSERT_TRUE(shows("toast", "Saved as"));
    EXPECT_THAT(contentsOf(m_folder / "report.html"),
                AllOf(HasSubstr("<html"), HasSubstr("test_mul"), Not(HasSubstr("test_add"))));
}

TEST_F(Window, FitsASmallScreenAndNamesWhatTakesTheFocus)
{
    openChange();

    EXPECT_LE(m_window->minimumSizeHint().width(), 1280);
    EXPECT_LE(m_window->minimumSizeHint().height(), 700);
    for (QWidget* widget : m_window->findChildren<QWidget*>()) {
        const bool isControl = widget->inherits("QAbstractItemView")
                               || widget->inherits("QPlainTextEdit")
                               || widget->inherits("QLineEdit") || widget->inherits("QComboBox");
        if (isControl && widget->window() == m_window.get()
            && widget->focusPolicy() != Qt::NoFocus) {
            EXPECT_FALSE(
                QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty())
                << widget->metaObject()->className() << " " << widget->objectName().toStdString();
        }
    }
}

} // namespace
} // namespace crosshatch
