#include "app/gui/selection_commands.h"

#include "app/gui/comparing.h"
#include "app/gui/navigator.h"
#include "app/gui/trials/trying.h"
#include "models/documents/cell_lists.h"
#include "models/items/qt_text.h"
#include "models/triage/reproduce.h"
#include "views/dialogs/note_dialog.h"
#include "views/pages/page.h"

#include <QAction>

namespace crosshatch {

SelectionCommands::SelectionCommands(Workbench& bench, Navigator& navigator)
    : m_bench(bench), m_navigator(navigator)
{
    const CellActions& actions = bench.cellActions;
    const auto asTable = [](Format format) {
        return [format](const Matrix& matrix, std::span<const CellAddress> cells) {
            return cellTable(matrix, cells, format);
        };
    };
    whenTriggered(actions.showInMatrix,
                  [this](const CellScope& scope) { Q_EMIT m_bench.intents.showCells(scope); });
    whenTriggered(actions.compare, [this](const CellScope& scope) {
        openComparison(m_bench, m_navigator.current().page(), *scope.cells);
    });
    whenTriggered(actions.note, [this](const CellScope& scope) { editNote(scope); });
    whenTriggered(actions.skip,
                  [this](const CellScope& scope) { patchRedCells(scope, PatchAction::Skip); });
    whenTriggered(actions.expectFailure,
                  [this](const CellScope& scope) { patchRedCells(scope, PatchAction::XFail); });
    whenTriggered(actions.tryWithout, [this](const CellScope& scope) {
        tryWithoutSkips(m_bench, m_navigator.current().page(), *scope.cells);
    });
    copyOn(actions.copyText, tr("the cells"), asTable(Format::Table));
    copyOn(actions.copyMarkdown, tr("the cells as Markdown"), asTable(Format::Markdown));
    copyOn(actions.copyIds, tr("the node ids"), nodeIdLines);
    copyOn(actions.copyCommand, tr("the command"), reproduceCommands);
    connect(actions.collect, &QAction::triggered, this, [this] {
        Q_EMIT m_bench.intents.confirm(m_navigator.current().collect()
                                           ? tr("Added to the basket, which is on the Patch page.")
                                           : tr("The selection holds no cells."));
    });
    connect(&m_copying, &Job::failed, &bench.intents, &Intents::fail);
    connect(&navigator, &Navigator::pageChanged, this, &SelectionCommands::enable);
    connect(&navigator, &Navigator::selectionChanged, this, &SelectionCommands::enable);
}

void SelectionCommands::enable()
{
    const Page& page = m_navigator.current().page();
    const bool isOffered = page.isVisibleTo(page.window()) && page.hasSelection();
    for (QAction* action : m_bench.cellActions.all())
        action->setEnabled(isOffered);
}

void SelectionCommands::whenTriggered(QAction* action,
                                      const std::function<void(const CellScope&)>& act)
{
    connect(action, &QAction::triggered, this, [this, act] {
        const CellScope scope = m_navigator.current().page().selectedCells();
        if (scope.cells && !scope.cells->empty())
            act(scope);
        else
            Q_EMIT m_bench.intents.confirm(tr("The selection holds no cells."));
    });
}

void SelectionCommands::copyOn(QAction* action, const QString& what, const TextOfCells& textOf)
{
    whenTriggered(action, [=, this](const CellScope& scope) {
        m_copying.start(
            [textOf, matrix = m_bench.opened().matrix,
             cells = scope.cells](const std::stop_token&) { return toQt(textOf(*matrix, *cells)); },
            [this, what](const QString& text) { Q_EMIT m_bench.intents.copy(text, what); });
    });
}

void SelectionCommands::editNote(const CellScope& scope)
{
    const auto book = m_bench.notes.book();
    if (!book)
        return Q_EMIT m_bench.intents.confirm(tr("The notes have not been read yet."));
    const NoteText none;
    std::vector<NoteText> texts;
    for (const CellAddress at : *scope.cells) {
        const Note* note = book->at(at);
        if (const NoteText& text = note ? note->text : none; texts.empty() || texts.back() != text)
            texts.push_back(text);
    }
    askForNote(&m_navigator.current().page(), scope.cells->size(), texts,
               [this, scope, matrix = m_bench.opened().matrix](const NoteChange& change) {
                   m_bench.notes.change(matrix, *scope.cells, change);
               });
}

void SelectionCommands::patchRedCells(const CellScope& scope, PatchAction action)
{
    const Matrix& matrix = *m_bench.opened().matrix;
    std::vector<CellAddress> red;
    std::ranges::copy_if(*scope.cells, std::back_inserter(red),
                         [&](CellAddress at) { return isRed(matrix.after(at).outcome); });
    if (red.empty())
        return Q_EMIT m_bench.intents.confirm(tr("None of the selected cells is red."));
    m_bench.basket.addCells(scopeOf(scope.title, std::move(red)));
    Q_EMIT m_bench.patchWanted(action);
}

} // namespace crosshatch
