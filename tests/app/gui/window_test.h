#pragma once

#include "app/gui/main_window.h"
#include "tests/models/items/eventually.h"
#include "tests/support/store_test.h"
#include "views/matrix_page.h"

namespace crosshatch {

/// Works the real window as a user would.
class WindowTest : public StoreTest {
protected:
    void SetUp() override;

    template <typename Part>
    Part& part(const char* name = "") const
    {
        Part* found = m_window.findChild<Part*>(*name ? QString(name) : QString());
        if (!found)
            throw std::runtime_error(std::string("the window has no part named ") + name);
        return *found;
    }

    void open(const std::vector<std::filesystem::path>& bundles,
              const std::filesystem::path& repository = {});
    /// False if the matrix does not come to show that many rows.
    bool showsRows(int count) const;
    void clickBackend(std::string_view column) const;
    void clickCell(std::string_view rowName, std::string_view column) const;
    /// Succeeds once a visible label or text box of that name holds the text.
    testing::AssertionResult shows(const char* name, const std::string& text) const;

    MainWindow m_window{m_store};
    MatrixPage& m_page = part<MatrixPage>();
};

} // namespace crosshatch
