#include "tests/app/gui/window_test.h"

#include "models/domain/text.h"
#include "models/items/matrix_model.h"
#include "views/backend_card.h"
#include "views/matrix_view.h"

#include <QPlainTextEdit>

namespace crosshatch {

void WindowTest::SetUp()
{
    m_window.resize(1400, 900);
    m_window.show();
    ASSERT_TRUE(QTest::qWaitForWindowExposed(&m_window));
}

void WindowTest::open(const std::vector<std::filesystem::path>& bundles,
                      const std::filesystem::path& repository)
{
    QStringList paths;
    for (const auto& bundle : bundles)
        paths << bundle.c_str();
    m_window.openBundles(paths, {repository});
}

bool WindowTest::showsRows(int count) const
{
    return eventually([&] {
        return m_page.isVisible() && !m_page.model().isBusy() && m_page.model().rowCount() == count;
    });
}

void WindowTest::clickBackend(std::string_view column) const
{
    for (BackendCard* card : m_window.findChildren<BackendCard*>()) {
        if (card->column() == column)
            QTest::mouseClick(card, Qt::LeftButton);
    }
}

void WindowTest::clickCell(std::string_view rowName, std::string_view column) const
{
    const QModelIndex index =
        m_page.model().indexOf(cellNamed(*m_page.model().matrix(), rowName, column));
    m_page.view().scrollTo(index);
    QTest::mouseClick(m_page.view().viewport(), Qt::LeftButton, {},
                      m_page.view().visualRect(index).center());
}

testing::AssertionResult WindowTest::shows(const char* name, const std::string& text) const
{
    std::string shown;
    const bool found = eventually([&] {
        shown.clear();
        for (const QWidget* widget : m_window.findChildren<QWidget*>(name)) {
            const auto* box = qobject_cast<const QPlainTextEdit*>(widget);
            // A label's own text has the line breaks of its present width.
            if (widget->isVisible())
                shown += (box ? box->toPlainText() : widget->accessibleName()).toStdString();
        }
        return contains(shown, text);
    });
    return found ? testing::AssertionSuccess()
                 : testing::AssertionFailure() << name << " shows: " << shown;
}

} // namespace crosshatch
