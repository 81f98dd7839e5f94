#include "tests/support/paths.h"
#include "tests/support/store_test.h"

namespace crosshatch {
namespace {

class NoteCommands : public StoreTest {
protected:
    void SetUp() override
    {
        importBundle("monday", {{"xpu",
                                 {{"test_a.py::A::test_add", Outcome::Fail},
                                  {"test_a.py::A::test_div", Outcome::Fail}}}});
        ASSERT_EQ(crosshatch({"note", "monday", "--filter", "add", "--status", "known", "--comment",
                              "=1+1"})
                      .out,
                  "Changed the notes of 1 cell.\n");
    }

    std::string notesOf(const std::string& run) const
    {
        const auto csv = crosshatch({"notes", run, "--format", "csv"}).out;
        return csv.substr(csv.find('\n') + 1);
    }
};

TEST_F(NoteCommands, ChangeOnlyThePartsThatAreGiven)
{
    crosshatch({"note", "monday", "--filter", "status:known", "--owner", "Ada"});
    EXPECT_THAT(notesOf("monday"), HasSubstr("test_a.py::A::test_add,xpu,fail,known,Ada,'=1+1,"));

    crosshatch({"note", "monday", "--filter", "owner:ada", "--clear"});
    EXPECT_EQ(notesOf("monday"), "");
}

TEST_F(NoteCommands, LeaveTomorrowWhatIsNew)
{
    importBundle("tuesday", {{"xpu",
                              {{"test_a.py::A::test_add", Outcome::Fail},
                               {"test_a.py::A::test_div", Outcome::Fail}}}});

    EXPECT_THAT(crosshatch({"matrix", "tuesday", "--filter", "saved:untriaged"}).out,
                AllOf(HasSubstr("test_div"), Not(HasSubstr("test_add"))));
}

TEST_F(NoteCommands, FollowATestThatMovedButNotANamesake)
{
    importBundle(
        "moved",
        {{"xpu", {{"test_b.py::A::test_add", Outcome::Fail}, {"test_a.py::A::test_div"}}}});
    importBundle(
        "beside",
        {{"xpu", {{"test_a.py::A::test_add"}, {"test_c.py::C::test_add", Outcome::Fail}}}});

    EXPECT_THAT(notesOf("moved"), HasSubstr("test_b.py::A::test_add,xpu,fail,known"));
    EXPECT_THAT(notesOf("beside"), AllOf(HasSubstr("test_a.py"), Not(HasSubstr("test_c.py"))));

    crosshatch({"note", "moved", "--filter", "add", "--clear"});
    EXPECT_EQ(notesOf("moved"), "");
}

TEST_F(NoteCommands, RefuseToNoteAWholeRunByAccident)
{
    EXPECT_EQ(crosshatch({"note", "monday", "--owner", "Ada"}).status, 2);
}

TEST_F(NoteCommands, SavedQueriesAreKeptInTheSettings)
{
    const auto run = [&](std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {"env", "XDG_CONFIG_HOME=" + m_folder.path().string(),
                                             builtPath("crosshatch"), "--store", m_store});
        return runProgram(arguments);
    };
    m_folder.write("crosshatch/queries", "\xEF\xBB\xBF# Mine\r\nSums = add\r\n");

    EXPECT_EQ(run({"queries", "save", "others", "not saved:sums"}).status, 0);
    EXPECT_EQ(run({"queries", "save", "faulty", "(add"}).status, 2);

    EXPECT_THAT(run({"matrix", "monday", "--filter", "saved:others"}).out,
                AllOf(HasSubstr("test_div"), Not(HasSubstr("test_add"))));
    EXPECT_EQ(run({"queries", "remove", "sums"}).status, 0);
    EXPECT_EQ(contentsOf(m_folder / "crosshatch/queries"), "# Mine\nothers = not saved:sums\n");
}

} // namespace
} // namespace crosshatch
