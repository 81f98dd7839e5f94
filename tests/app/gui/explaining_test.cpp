#include "models/domain/recording.h"
#include "tests/app/gui/window_test.h"

#include <QComboBox>
#include <QPlainTextEdit>
#include <QTest>

#include <string>

namespace crosshatch {
namespace {

/// A test whose expected value changed, and which then failed on xpu.
class Explaining : public WindowTest {
protected:
    static std::string testsExpecting(const std::string& value)
    {
        return "import pytest\nclass T:\n    @pytest.mark.timeout(\n        5\n    )\n    def "
               "test_add(self):\n        x = add(1, 1)\n"
               "        assert x == "
               + value + "\n    def test_sub(self):\n        pass\n";
    }

    void openRegression(const std::string& headCommit)
    {
        const ReportedCases green{{"test/test_a.py::T::test_add"}, {"test/test_a.py::T::test_sub"}};
        m_folder.write("head/cpu/junit.xml", pytestReport(green));
        m_folder.write(
            "head/xpu/junit.xml",
            R"(<testsuite><testcase classname="test.test_a.T" name="test_add" file="test/test_a.py">
<failure message="AssertionError: 2 != &lt;b&gt;3">Traceback (most recent call last):
  File "/usr/lib/python3.12/unittest/case.py", line 58, in testPartExecutor
    yield
  File "/usr/lib/python3.12/unittest/case.py", line 634, in run
    self._callTestMethod(testMethod)
  File "/ci/test/test_a.py", line 8, in test_add
    assert x == 3
AssertionError: 2 != &lt;b&gt;3</failure></testcase>
<testcase classname="test.test_a.T" name="test_sub" file="test/test_a.py"/></testsuite>)");
        crosshatch({"import", writeBundle("base", {{"cpu", green}, {"xpu", green}}), "--run",
                    "base", "--commit", m_before});
        crosshatch({"import", m_folder / "head", "--run", "head", "--commit", headCommit});
        m_window->openBundles({}, {m_repository.path()});
        ASSERT_TRUE(showsRows(1));
        choose("base", "base");
        ASSERT_TRUE(shows("outcome", "regression"));
    }

    QPlainTextEdit& tracebackAt(const QString& text) const
    {
        auto& view = part<QPlainTextEdit>("traceback");
        view.setTextCursor(QTextCursor(view.document()));
        EXPECT_TRUE(view.find(text));
        view.moveCursor(QTextCursor::Left);
        return view;
    }

    const ScratchRepository m_repository;
    const std::string m_before = m_repository.commit({{"test/test_a.py", testsExpecting("2")}});
    const std::string m_after = m_repository.commit({{"test/test_a.py", testsExpecting("3")}});
};

TEST_F(Explaining, ATracebackStartsAtTheErrorAndItsFramesOpen)
{
    openRegression(m_after);
    ASSERT_TRUE(shows("traceback", "AssertionError: 2 != <b>3\n\n▸ 2 frames of runners and "
                                   "wrappers\ntest/test_a.py:8 in test_add\n  assert x == 3"));

    QPlainTextEdit& view = tracebackAt("2 frames");
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.cursorRect().center());
    EXPECT_TRUE(shows("traceback", "unittest/case.py:634 in run"));
    QTest::keyClick(&tracebackAt("case.py:634"), Qt::Key_Return);
    EXPECT_TRUE(shows("toast", "The sources lack"));
    QTest::keyClick(&tracebackAt("test_a.py:8"), Qt::Key_Return);

    EXPECT_TRUE(shows("place", "test/test_a.py:8  ·  in test_add"));
    EXPECT_TRUE(shows("source", "assert x == 3"));
    EXPECT_FALSE(part<QWidget>("sourcesNotice").isVisible());
}

TEST_F(Explaining, SourcesOfAnotherRevisionAreSaidToBeSo)
{
    openRegression(m_before);

    EXPECT_TRUE(
        shows("noticeText", "do not fit head: a traceback quotes other code at test/test_a.py:8"));
    ASSERT_TRUE(shows("traceback", "test_a.py:8"));
    QTest::keyClick(&tracebackAt("test_a.py:8"), Qt::Key_Return);
    EXPECT_TRUE(shows("place", "does not have the code that ran: assert x == 3"));
}

TEST_F(Explaining, CompareShowsWhatChangedSinceTheBaseAndThenAnotherDevice)
{
    openRegression(m_after);

    press(Qt::Key_D, Qt::ControlModifier);
    ASSERT_TRUE(shows("comparison", "Source of the test: 1 line different"));
    EXPECT_TRUE(shows("comparison", "−         assert x == 2\n+         assert x == 3"));
    EXPECT_TRUE(shows("comparison", "@pytest.mark.timeout("));
    EXPECT_TRUE(shows("comparison", "+ AssertionError: 2 != <b>3"));
    EXPECT_TRUE(shows("comparison", "Without 2 frames"));

    choose("leftResult", "pass on cpu in head  ·  test_add");
    EXPECT_TRUE(shows("comparison", "Source of the test: the same"));
}

using ComparingWithoutSources = ChangeWindowTest;

TEST_F(ComparingWithoutSources, PicksADeviceThatPassesAndNeverCallsUnknownSourcesTheSame)
{
    open({m_base, m_head});
    ASSERT_TRUE(showsRows(5));
    clickCell("test_div", "xpu");

    trigger("compare");

    EXPECT_TRUE(shows("comparison", "Source of the test: cannot be compared"));
    EXPECT_THAT(part<QComboBox>("leftResult").currentText().toStdString(),
                HasSubstr("pass on cpu in head"));
}

TEST_F(Explaining, ARecordedCauseShowsAsSuch)
{
    const std::string tests = "from helpers import odd\n@odd\ndef test_x():\n    pass\n";
    m_repository.commit({{"test_b.py", tests}});
    m_folder.write("run/junit.xml",
                   R"(<testsuite><properties><property name="crosshatch.run" value='{"version":1}'/>
<property name="crosshatch.files" value='[{"path":"test_b.py","crc":")"
                       + digestOfSource(tests) + R"("}]'/>
<property name="crosshatch.cases" value='[{"class":"test_b","name":"test_x","causes":[{"kind":"decorator","at":["test_b.py:2"]}]}]'/>
</properties><testcase classname="test_b" name="test_x"><skipped message="odd"/></testcase></testsuite>)");

    open({m_folder / "run"}, m_repository.path());

    EXPECT_TRUE(shows("place", "test_b.py:2  ·  decorator, certain, recorded"));
}

} // namespace
} // namespace crosshatch
