#include "tests/app/gui/window_test.h"

#include "models/domain/text.h"
#include "views/matrix/backend_card.h"
#include "views/matrix/matrix_view.h"
#include "views/parts/record_view.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QStackedWidget>
#include <QTextEdit>

namespace crosshatch {
namespace {

void require(bool condition, const std::string& failure)
{
    if (!condition)
        throw std::runtime_error(failure);
}

QString textOfWidget(const QWidget& widget)
{
    if (const auto* box = qobject_cast<const QPlainTextEdit*>(&widget))
        return box->toPlainText();
    if (const auto* box = qobject_cast<const QTextEdit*>(&widget))
        return box->toPlainText();
    // A wrapped label's own text has the line breaks of its present width.
    return widget.accessibleName().isEmpty() ? widget.property("text").toString()
                                             : widget.accessibleName();
}

testing::AssertionResult comesToHold(const std::function<std::string()>& read,
                                     const std::string& text)
{
    if (eventually([&] { return contains(read(), text); }))
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << "it holds: " << read();
}

} // namespace

void WindowTest::SetUp()
{
    qputenv("XDG_CONFIG_HOME", (m_folder / "settings").c_str());
    restart();
    m_window->resize(1366, 768);
}

void WindowTest::restart()
{
    if (m_window)
        m_window->close();
    m_window = nullptr;
    m_window = std::make_unique<MainWindow>(m_store);
    m_window->show();
    m_window->activateWindow();
    require(QTest::qWaitForWindowActive(m_window.get()), "the window did not come to the front");
}

void WindowTest::open(const std::vector<std::filesystem::path>& bundles,
                      const std::filesystem::path& repository)
{
    QStringList paths;
    for (const auto& bundle : bundles)
        paths << bundle.c_str();
    m_window->openBundles(paths, {repository});
    QObject::connect(
        &part<QStackedWidget>("opening"), &QStackedWidget::currentChanged, &matrixPage(),
        [&page = matrixPage()] { page.showCells({}, {}); },
        static_cast<Qt::ConnectionType>(Qt::QueuedConnection | Qt::SingleShotConnection));
}

void WindowTest::trigger(const char* action) const
{
    QAction* enabled = nullptr;
    const auto isOffered = [&] {
        for (QAction* named : m_window->findChildren<QAction*>(action))
            enabled = named->isEnabled() ? named : enabled;
        return enabled != nullptr;
    };
    require(eventually(isOffered), std::string(action) + " was never enabled");
    enabled->trigger();
}

void WindowTest::press(Qt::Key key, Qt::KeyboardModifiers modifiers) const
{
    if (!QApplication::activeModalWidget()) {
        m_window->activateWindow();
        require(QTest::qWaitForWindowActive(m_window.get()),
                "the window did not come to the front");
    }
    QTest::keyClick(QApplication::focusWidget() ? QApplication::focusWidget() : m_window.get(), key,
                    modifiers);
}

void WindowTest::fillIn(const char* box, const QString& text) const
{
    auto& edit = part<QLineEdit>(box);
    edit.selectAll();
    edit.insert(text);
}

void WindowTest::choose(const char* box, const QString& text) const
{
    require(eventually([&] {
                return part<QComboBox>(box).isVisible() && part<QComboBox>(box).findText(text) >= 0;
            }),
            std::string(box) + " never offered " + text.toStdString());
    auto& chooser = part<QComboBox>(box);
    const auto key = chooser.findText(text) > chooser.currentIndex() ? Qt::Key_Down : Qt::Key_Up;
    for (int steps = chooser.count(); steps > 0 && chooser.currentText() != text; --steps)
        QTest::keyClick(&chooser, key);
}

void WindowTest::click(const char* button) const
{
    require(eventually([&] { return part<QAbstractButton>(button).isVisible(); }),
            std::string(button) + " was never in sight");
    QTest::mouseClick(&part<QAbstractButton>(button), Qt::LeftButton);
}

void WindowTest::chooseFile(const std::filesystem::path& file) const
{
    auto& name = part<QLineEdit>("fileNameEdit");
    name.setText(file.c_str());
    QTest::keyClick(&name, Qt::Key_Return);
}

testing::AssertionResult WindowTest::showsRows(int count) const
{
    const MatrixModel& model = matrixPage().model();
    if (eventually([&] {
            return matrixPage().isVisible() && !model.isBusy() && model.rowCount() == count;
        }))
        return testing::AssertionSuccess();
    return testing::AssertionFailure()
           << "rows: " << model.rowCount() << ", in sight: " << matrixPage().isVisible();
}

std::vector<std::string> WindowTest::keptCells() const
{
    const MatrixModel& model = matrixPage().model();
    require(
        eventually([&] { return matrixPage().isVisible() && !model.isBusy() && model.matrix(); }),
        "the matrix never came");
    const Matrix& matrix = *model.matrix();
    std::vector<std::string> cells;
    model.kept().forEachCell([&](CellAddress at) {
        cells.push_back(std::string(matrix.catalog().name(matrix.rows()[at.row].test)) + " "
                        + matrix.columns()[at.column].name);
    });
    return cells;
}

void WindowTest::clickBackend(std::string_view column) const
{
    for (BackendCard* card : m_window->findChildren<BackendCard*>()) {
        if (card->column() == column)
            QTest::mouseClick(card, Qt::LeftButton);
    }
}

void WindowTest::clickCell(std::string_view rowName, std::string_view column) const
{
    MatrixView& view = matrixPage().view();
    const QModelIndex index =
        matrixPage().model().reveal(cellNamed(*matrixPage().model().matrix(), rowName, column));
    view.scrollTo(index);
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.visualRect(index).center());
}

RecordView& WindowTest::pickRecord(const std::string& text, const char* list) const
{
    std::string listed;
    const bool isPicked = eventually([&] {
        auto& view = part<RecordView>(list);
        const RecordModel& model = view.records();
        listed.clear();
        for (int row = 0; view.isVisible() && !model.isBusy() && row < model.rowCount(); ++row) {
            for (const RecordField& field : model.table().records[model.recordAt(row)])
                listed += field.text.toStdString() + "|";
            listed += "\n";
            if (contains(listed, text)) {
                view.select(model.recordAt(row));
                return true;
            }
        }
        return false;
    });
    require(isPicked, "no record holds " + text + " among:\n" + listed);
    return part<RecordView>(list);
}

testing::AssertionResult WindowTest::shows(const char* name, const std::string& text) const
{
    const auto shown = [&] {
        QString all;
        for (const QWidget* widget : m_window->findChildren<QWidget*>(name))
            all += widget->isVisible() ? textOfWidget(*widget) + '\n' : QString();
        return all.toStdString();
    };
    return comesToHold(shown, text);
}

testing::AssertionResult WindowTest::copied(const std::string& text) const
{
    return comesToHold([] { return QApplication::clipboard()->text().toStdString(); }, text);
}

void ChangeWindowTest::openChange()
{
    open({m_base, m_head}, m_repository.path());
    require(showsRows(5), "the change did not open");
}

std::string ChangeWindowTest::commitTests() const
{
    m_repository.git({"remote", "add", "origin", "https://github.com/example/tests.git"});
    return m_repository.commit({{"test_a.py", R"(import unittest
from torch.testing._internal.common_device_type import instantiate_device_type_tests, skipXPUIf
class T(TestCase):
    def test_add(self, device): pass
    def test_div(self, device): pass
    def test_mul(self, device): pass
    @skipXPUIf(True, "hangs")
    def test_sort(self, device): pass
    @unittest.expectedFailure
    def test_topk(self, device): pass
instantiate_device_type_tests(T, globals(), allow_xpu=True)
)"}});
}

std::filesystem::path ChangeWindowTest::writeRun(const std::string& name, Outcome add, Outcome mul,
                                                 Outcome topk) const
{
    ReportedCases onXpu{
        {"test_a.py::TXPU::test_add_xpu", add, add == Outcome::Pass ? "" : "<b>2</b> != 3"},
        {"test_a.py::TXPU::test_div_xpu", Outcome::Fail, "ZeroDivisionError: division by zero"},
        {"test_a.py::TXPU::test_sort_xpu", Outcome::Skip, "hangs"},
        {"test_a.py::TXPU::test_topk_xpu", topk}};
    if (mul != Outcome::Absent)
        onXpu.push_back({"test_a.py::TXPU::test_mul_xpu", mul, "RuntimeError: no kernel"});
    return writeBundle(name, {{"xpu", onXpu},
                              {"cpu",
                               {{"test_a.py::TCPU::test_add_cpu"},
                                {"test_a.py::TCPU::test_div_cpu"},
                                {"test_a.py::TCPU::test_mul_cpu"},
                                {"test_a.py::TCPU::test_sort_cpu"},
                                {"test_a.py::TCPU::test_topk_cpu", topk}}}});
}

} // namespace crosshatch
