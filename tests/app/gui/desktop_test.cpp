#include "app/gui/editor.h"
#include "tests/app/gui/window_test.h"

#include <QAbstractButton>
#include <QInputDialog>

namespace crosshatch {
namespace {

using Leaving = ChangeWindowTest;

TEST(EditorCommand, KeepsAFileNameOneWordWhateverItHolds)
{
    EXPECT_EQ(editorArguments("edit --goto %f:%l", "/a b/$(x) \"%l\".py", 7),
              QStringList({"edit", "--goto", "/a b/$(x) \"%l\".py:7"}));
    EXPECT_EQ(editorArguments("\"my editor\" +%l", "/a.py", 7),
              QStringList({"my editor", "+7", "/a.py"}));
}

TEST_F(Leaving, OpensTheLineWhereItIsNowInTheUsersEditor)
{
    const auto editor =
        m_folder.write("editor", "echo \"$1\" > \"$0.tmp\" && mv \"$0.tmp\" \"$0.got\"\n");
    openChange();
    trigger("chooseEditor");
    part<QInputDialog>().setTextValue(QString("sh \"%1\" ").arg(editor.c_str()) + "%f:%l");
    part<QInputDialog>().accept();
    clickCell("test_sort", "xpu");
    ASSERT_TRUE(shows("origin", "Introduced in"));
    m_repository.write("test_a.py", "# one line more\n" + contentsOf(m_repository / "test_a.py"));

    click("Open in Editor");

    ASSERT_TRUE(eventually([&] { return exists(m_folder / "editor.got"); }));
    EXPECT_EQ(contentsOf(m_folder / "editor.got"), (m_repository / "test_a.py:8\n").string());
}

TEST_F(Leaving, OpensNoLinkButAWebPage)
{
    openChange();
    ASSERT_EQ(
        crosshatch({"note", "head", "--filter", "test_add", "--link", "file:///etc/passwd"}).status,
        0);
    clickCell("test_add", "xpu");
    ASSERT_TRUE(shows("note", "file:"));

    click("Its issue ↗");

    EXPECT_TRUE(shows("noticeText", "no http or https link"));
}

} // namespace
} // namespace crosshatch
