#include "models/store/store_writer.h"
#include "tests/app/gui/window_test.h"

#include <QComboBox>

namespace crosshatch {
namespace {

class NotesInWindow : public ChangeWindowTest {
protected:
    void startNote(const QString& comment) const
    {
        ASSERT_TRUE(eventually([&] {
            trigger("editNote");
            return m_window->findChild<QComboBox*>("status") != nullptr;
        }));
        part<QComboBox>("status").setCurrentText("reported");
        fillIn("comment", comment);
    }

    void writeNote(const QString& comment) const
    {
        startNote(comment);
        click("agree");
    }
};

TEST_F(NotesInWindow, AreMarkedQueriedAndUndone)
{
    openChange();
    clickCell("test_add", "xpu");
    writeNote("<i>off by one</i>");
    ASSERT_TRUE(shows("note", "reported: <i>off by one</i>"));
    EXPECT_TRUE(
        matrixPage().model().hasNote(cellNamed(*matrixPage().model().matrix(), "test_add", "xpu")));

    fillIn("filter", "outcome:red not is:noted");
    ASSERT_TRUE(showsRows(2));
    trigger("undo");
    EXPECT_TRUE(showsRows(3));
    trigger("redo");
    EXPECT_TRUE(showsRows(2));
}

TEST_F(NotesInWindow, AreSavedByEnter)
{
    openChange();
    clickCell("test_add", "xpu");
    startNote("typed in a hurry");

    QTest::keyClick(&part<QComboBox>("status"), Qt::Key_Return);

    EXPECT_TRUE(shows("note", "reported: typed in a hurry"));
}

TEST_F(NotesInWindow, GoOnAClusterAndFollowItsTestsIntoALaterRun)
{
    openChange();
    trigger("goToClusters");
    pickRecord("no kernel");
    writeNote("needs a kernel");
    pickRecord("reported: needs a kernel");

    open({writeBundle("later", {{"xpu", {{"test_b.py::TXPU::test_mul_xpu", Outcome::Error}}}})},
         m_repository.path());

    ASSERT_TRUE(showsRows(1));
    EXPECT_TRUE(shows("note", "needs a kernel"));
}

TEST_F(NotesInWindow, KeepTheWindowOpenUntilTheyAreSaved)
{
    openChange();
    clickCell("test_add", "xpu");
    {
        Store store(m_store);
        const StoreWriter other(store, [] { return false; });
        writeNote("kept");
        EXPECT_FALSE(m_window->close());
    }

    EXPECT_TRUE(shows("note", "kept"));
    EXPECT_THAT(crosshatch({"notes", "head"}).out, HasSubstr("kept"));
}

} // namespace
} // namespace crosshatch
