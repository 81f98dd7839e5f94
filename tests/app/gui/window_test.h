#pragma once

#include "app/gui/main_window.h"
#include "tests/models/items/eventually.h"
#include "tests/support/store_test.h"
#include "views/matrix/matrix_page.h"

namespace crosshatch {

class RecordView;

/// Works the real window as a user would. Each test has settings of its own.
class WindowTest : public StoreTest {
protected:
    void SetUp() override;
    /// Closes the window, and opens another on the same store and settings.
    void restart();

    /// One that is in sight, if there is a choice.
    template <typename Part>
    Part& part(const char* name = "") const
    {
        const auto found = m_window->findChildren<Part*>(*name ? QString(name) : QString());
        if (found.isEmpty())
            throw std::runtime_error(std::string("the window has no part named ") + name);
        const auto shown = std::ranges::find_if(
            found, [](const QObject* object) { return object->property("visible").toBool(); });
        return shown == found.end() ? *found.front() : **shown;
    }

    MatrixPage& matrixPage() const { return part<MatrixPage>(); }
    /// And then turns from the first screen to all tests.
    void open(const std::vector<std::filesystem::path>& bundles,
              const std::filesystem::path& repository = {});
    /// Waits until the action is enabled. Throws if it never is.
    void trigger(const char* action) const;
    /// To whatever has the focus, so that shortcuts work.
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const;
    void fillIn(const char* box, const QString& text) const;
    /// With the arrow keys.
    void choose(const char* box, const QString& text) const;
    void click(const char* button) const;
    /// In the file dialog that is open.
    void chooseFile(const std::filesystem::path& file) const;

    /// False if the matrix does not come to show that many rows.
    testing::AssertionResult showsRows(int count) const;
    /// "name column" for each cell that the matrix keeps, once it is in sight and at rest.
    std::vector<std::string> keptCells() const;
    void clickBackend(std::string_view column) const;
    void clickCell(std::string_view rowName, std::string_view column) const;
    /// Selects the first record of the list in sight that holds the text. Throws if none comes.
    RecordView& pickRecord(const std::string& text, const char* list = "") const;
    /// Succeeds once a visible label or text box of that name holds the text.
    testing::AssertionResult shows(const char* name, const std::string& text) const;
    testing::AssertionResult copied(const std::string& text) const;

    std::unique_ptr<MainWindow> m_window;
};

/// A change that broke two tests on xpu and left an xfail behind, with its repository.
class ChangeWindowTest : public WindowTest {
protected:
    /// Throws unless the matrix comes to show it.
    void openChange();

    const ScratchRepository m_repository;
    const std::string m_commit = commitTests();
    const std::filesystem::path m_base =
        writeRun("base", Outcome::Pass, Outcome::Absent, Outcome::XFail);
    const std::filesystem::path m_head =
        writeRun("head", Outcome::Fail, Outcome::Error, Outcome::XPass);

private:
    std::string commitTests() const;
    std::filesystem::path writeRun(const std::string& name, Outcome add, Outcome mul,
                                   Outcome topk) const;
};

} // namespace crosshatch
