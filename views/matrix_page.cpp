#include "views/matrix_page.h"

#include "models/items/qt_text.h"
#include "views/backend_bar.h"
#include "views/inspector.h"
#include "views/legend.h"
#include "views/matrix_view.h"
#include "views/plain_label.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QLineEdit>
#include <QSplitter>
#include <QToolButton>

namespace crosshatch {

MatrixPage::MatrixPage(QWidget* parent)
    : QWidget(parent),
      m_model(new MatrixModel(this)),
      m_backends(new BackendBar),
      m_filter(new QLineEdit),
      m_filterError(new PlainLabel("filterError")),
      m_view(new MatrixView(*m_model)),
      m_inspector(new Inspector),
      m_counts(new QLabel),
      m_actions(new QActionGroup(this))
{
    m_filter->setObjectName("filter");
    m_filter->setAccessibleName(tr("Filter"));
    m_filter->setClearButtonEnabled(true);
    m_filter->setPlaceholderText(
        tr("Filter by name, or outcome:skip, change:muted, file:nn, message:timeout"));
    m_filterError->setHue(Hue::Red);
    m_counts->setObjectName("counts");
    m_counts->setTextFormat(Qt::PlainText);
    m_counts->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    createActions();
    layOut();

    connect(m_backends, &BackendBar::choiceChanged, this, &MatrixPage::applyFilter);
    connect(m_filter, &QLineEdit::textChanged, this, &MatrixPage::applyFilter);
    connect(m_filter, &QLineEdit::returnPressed, m_view, [this] { m_view->setFocus(); });
    connect(m_model, &MatrixModel::filterFailed, this, &MatrixPage::showFilterError);
    connect(m_view, &MatrixView::selectedCellsChanged, this, &MatrixPage::showCounts);
}

void MatrixPage::showMatrix(MatrixPtr matrix)
{
    m_matrix = std::move(matrix);
    if (m_matrix)
        m_backends->show(*m_matrix);
    applyFilter();
    m_view->setFocus();
}

void MatrixPage::setActive(bool active)
{
    m_actions->setEnabled(active);
}

void MatrixPage::createActions()
{
    const auto add = [this](const QString& text, const QKeySequence& keys, auto slot) {
        QAction* action = m_actions->addAction(addAction(text, keys));
        connect(action, &QAction::triggered, this, slot);
        return action;
    };
    add(tr("&Filter"), QKeySequence::Find, [this] {
        m_filter->setFocus();
        m_filter->selectAll();
    });
    add(tr("Show &All Tests"), Qt::Key_Escape, [this] {
        m_filter->clear();
        m_backends->choose("");
    });
    m_skip = add(tr("&Skip…"), Qt::CTRL | Qt::Key_K, [this] { Q_EMIT patchWanted(Effect::Skip); });
    m_expectFailure = add(tr("&Expect Failure…"), Qt::CTRL | Qt::Key_E,
                          [this] { Q_EMIT patchWanted(Effect::XFail); });
    m_skip->setObjectName("skip");
    m_expectFailure->setObjectName("expectFailure");
    for (QAction* action : {m_skip, m_expectFailure}) {
        action->setToolTip(tr("Preview a patch for the selected red cells (%1)")
                               .arg(action->shortcut().toString()));
        action->setEnabled(false);
        m_view->addAction(action);
    }
    m_view->setContextMenuPolicy(Qt::ActionsContextMenu);
}

void MatrixPage::layOut()
{
    auto* tools = new QHBoxLayout;
    tools->addWidget(m_filter, 1);
    for (QAction* action : {m_skip, m_expectFailure}) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        tools->addWidget(button);
    }
    auto* left = new QWidget;
    auto* column = new QVBoxLayout(left);
    column->setContentsMargins(0, 0, 2, 0);
    column->addLayout(tools);
    column->addWidget(m_filterError);
    column->addWidget(m_view, 1);

    auto* splitter = new QSplitter;
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(left);
    splitter->addWidget(m_inspector);
    splitter->setSizes({58'000, 42'000});
    auto* footer = new QHBoxLayout;
    footer->addWidget(m_counts, 1);
    footer->addWidget(new Legend);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 8, 8, 5);
    layout->setSpacing(8);
    layout->addWidget(m_backends);
    layout->addWidget(splitter, 1);
    layout->addLayout(footer);
}

void MatrixPage::applyFilter()
{
    m_filterError->setPlainText({});
    const auto& column = m_backends->chosenColumn();
    const bool compares = m_matrix && m_matrix->base();
    try {
        Filter filter{{}, parseQuery(m_filter->text().toStdString())};
        if (!column.empty())
            filter = {{column}, (compares ? newlyBroken() : redCells()) && std::move(filter.query)};
        m_model->show(m_matrix, std::move(filter));
    } catch (const QueryError& error) {
        showFilterError(toQt(error.what()));
    }
    const auto backendIsClean =
        compares ? tr("Nothing is newly broken on %1.") : tr("Nothing is red on %1.");
    const bool onlyBackend = !column.empty() && m_filter->text().isEmpty();
    m_view->setEmptyText((onlyBackend ? backendIsClean.arg(toQt(column)) : tr("No test matches."))
                         + tr(" Press Esc to show all tests."));
}

void MatrixPage::showFilterError(const QString& message)
{
    m_filterError->setPlainText(message);
    // The rows of another run must not stay under this one's name.
    if (m_model->matrix() != m_matrix)
        m_model->show(m_matrix, {});
}

void MatrixPage::showCounts()
{
    const auto red = m_view->selectedRedCells().size();
    m_skip->setEnabled(red > 0);
    m_expectFailure->setEnabled(red > 0);
    const MatrixPtr& matrix = m_model->matrix();
    if (!matrix)
        return m_counts->clear();
    const Selection& kept = m_model->kept();
    auto text = countedForUser(matrix->rows().size(), "test");
    if (kept.rows().size() < matrix->rows().size())
        text = tr("%1 of %2").arg(numberForUser(kept.rows().size()), text);
    text += ", " + countedForUser(kept.resultCount(), "cell");
    m_counts->setText(
        red == 0 ? text : tr("%1  ·  %2 selected").arg(text, countedForUser(red, "red cell")));
}

} // namespace crosshatch
