#include "views/inspector/inspector.h"

#include "models/domain/text.h"
#include "models/items/cell_text.h"
#include "models/items/qt_text.h"
#include "models/triage/failures/failure_text.h"
#include "models/triage/note_book.h"
#include "views/cell_actions.h"
#include "views/inspector/site_view.h"
#include "views/intents.h"
#include "views/parts/layouts.h"
#include "views/parts/link_row.h"
#include "views/parts/plain_label.h"
#include "views/parts/record_view.h"
#include "views/parts/state_panel.h"
#include "views/parts/traceback_view.h"

#include <QTabWidget>

namespace crosshatch {
namespace {

enum InspectorTab : std::uint8_t { ResultTab, CauseTab, DevicesTab, HistoryTab };

QString headOf(std::string_view message)
{
    constexpr qsizetype mostLines = 3;
    constexpr qsizetype mostCharacters = 260;
    const auto whole = toQt(trimmed(message.substr(0, 4 * mostCharacters)));
    const auto lines = whole.left(mostCharacters).split('\n', Qt::SkipEmptyParts);
    return lines.mid(0, mostLines).join('\n')
           + (lines.size() > mostLines || whole.size() > mostCharacters ? " …" : "");
}

QString whyAbsent(Change change)
{
    if (change == Change::NotReported)
        return Inspector::tr("The report that held this test is missing or damaged in the head, so "
                             "its outcome is unknown.");
    if (change == Change::Vanished)
        return Inspector::tr(
            "The base ran this test here. The head's reports are intact, and no longer hold it.");
    return Inspector::tr(
        "This device reported no result for this test. That does not mean it passed.");
}

} // namespace

Inspector::Inspector(Intents& intents, QAction& compare)
    : m_intents(intents),
      m_name(new PlainLabel("name")),
      m_place(new PlainLabel("testPlace")),
      m_outcome(new PlainLabel("outcome")),
      m_message(new PlainLabel("message")),
      m_note(new PlainLabel("note")),
      m_noteLink(new LinkRow(intents)),
      m_tabs(withName(new QTabWidget, "inspectorTabs")),
      m_traceback(new TracebackView(intents)),
      m_sites(new SiteView(intents, true)),
      m_causes(new StatePanel(m_sites)),
      m_devices(new RecordView(tr("This test on each device"))),
      m_historySummary(new PlainLabel("history")),

      m_history(new RecordView(tr("This cell in each run")))
{
    m_name->setBold();
    m_place->setHue(Hue::Grey);
    m_outcome->setBold();
    m_note->setHue(Hue::Blue);
    m_tabs->setDocumentMode(true);
    m_tabs->addTab(tabOf({m_traceback}), tr("&Result"));
    m_tabs->addTab(tabOf({m_causes}), tr("Ca&use"));
    m_tabs->addTab(tabOf({m_devices}), tr("&Devices"));
    m_tabs->addTab(tabOf({m_historySummary, stretched(m_history)}), tr("Hi&story"));
    QBoxLayout* outcome = rowOf({stretched(m_outcome)});
    addButtons(*outcome, {&compare});
    QBoxLayout* parts =
        columnOf({m_name, m_place, outcome, m_message, m_note, m_noteLink, stretched(m_tabs)});
    parts->setSpacing(4);
    m_state = new StatePanel(widgetOf(parts));
    setLayout(columnOf({m_state}));
    setMinimumWidth(340);
    setFocusProxy(m_tabs);

    connect(m_tabs, &QTabWidget::currentChanged, this, [this] {
        if (showsHistory())
            Q_EMIT historyWanted();
    });
    connect(m_devices, &RecordView::activated, this, [this] {
        if (const auto column = m_devices->currentRecord())
            Q_EMIT cellWanted({m_cell.row, static_cast<std::uint32_t>(*column)});
    });
    showNothing();
}

void Inspector::showNothing()
{
    m_state->showMessage(
        {},
        tr("Select a test's cell to see its traceback, or the line and commit behind its skip."));
}

void Inspector::showCell(const Matrix& matrix, CellAddress at)
{
    m_cell = at;
    m_shownOutcome = matrix.after(at).outcome;
    const TestId test = matrix.rows()[at.row].test;
    const auto [nameForm, name] = matrix.reported(at);
    const TestGroup group = nameForm ? TestGroup{nameForm->file, "", nameForm->className}
                                     : matrix.catalog().group(matrix.catalog().groupOf(test));
    const auto oldSelf = matrix.movedFrom(at);
    m_name->setPlainText(toQt(nameForm ? std::string_view(name) : matrix.catalog().name(test)));
    const auto oldPlace =
        !oldSelf ? QString()
        : oldSelf->name == name
            ? tr("\nwas in %1")
                  .arg(placeOfTests({oldSelf->nameForm->file, "", oldSelf->nameForm->className}))
            : tr("\nwas %1").arg(toQt(oldSelf->nodeId()));
    m_place->setPlainText(placeOfTests(group) + oldPlace);
    m_outcome->setHue(hueOf(m_shownOutcome));
    m_outcome->setPlainText(toQt(matrix.columns()[at.column].name) + "  ·  "
                            + outcomeSummary(matrix, at));
    m_message->setPlainText(isRed(m_shownOutcome) ? headOf(headlineOf(matrix.message(at)))
                            : matrix.after(at)    ? headOf(matrix.message(at))
                                                  : whyAbsent(matrix.change(at)));
    m_traceback->showText(matrix.after(at) ? tr("Reading…") : tr("There is no result."));
    m_causes->showMessage({}, tr("Reading the sources…"));
    showDevices(matrix);
    showHistory(tr("Reading…"), {});
    m_state->showContent();
    // The first two tabs answer the same question for different outcomes.
    if (m_tabs->currentIndex() <= CauseTab)
        m_tabs->setCurrentIndex(hasCause(m_shownOutcome) || !matrix.after(at) ? CauseTab
                                                                              : ResultTab);
}

void Inspector::showNote(const Note* note)
{
    const auto date = note ? toQt(dateOfNote(*note)) : QString();
    const auto label = date.isEmpty() ? tr("Note") : tr("Note of %1").arg(date);
    m_note->setPlainText(note ? label + ": " + toQt(noteSummary(note->text)) : QString());
    m_noteLink->clear();
    if (note)
        m_noteLink->addLink(tr("Its issue"), toQt(note->text.link));
}

void Inspector::showCauses(const Explanation& explanation)
{
    std::vector<ShownSite> sites;
    sites.reserve(explanation.causes.size());
    for (const Cause& cause : explanation.causes) {
        sites.push_back(
            {sites.empty() ? tr("Responsible") : tr("Also matches"),
             toQt(cause.site.kind.name) + ", " + toQt(describeConfidence(cause))
                 + (cause.actedAt.empty() ? "" : tr(", acted at %1").arg(toQt(cause.actedAt))),
             cause.site.location});
    }
    m_sites->showSites(std::move(sites));
    if (!explanation.causes.empty())
        m_causes->showContent();
    else if (!explanation.unresolved.empty())
        m_causes->showMessage(tr("Not resolved"), toQt(explanation.unresolved) + '.');
    else
        m_causes->showMessage(
            {}, tr("Nothing in the sources was found to skip or excuse this test here."));
    // A pass that a decorator made of a failure must not look like any other.
    if (!explanation.causes.empty() && isGreen(m_shownOutcome)
        && m_tabs->currentIndex() == ResultTab)
        m_tabs->setCurrentIndex(CauseTab);
}

void Inspector::showCauseFailure(const QString& message)
{
    m_causes->showMessage(tr("The sources cannot be read"), message);
}

void Inspector::askForRepository()
{
    m_causes->showMessage(
        {},
        tr("Choose the repository of these tests to see the line and the commit behind a skip."),
        tr("Choose Repository…"), [this] { Q_EMIT m_intents.chooseRepository(); });
}

bool Inspector::showsHistory() const
{
    return m_tabs->currentIndex() == HistoryTab;
}

void Inspector::showHistory(const QString& summary, RecordTable runs)
{
    m_historySummary->setPlainText(summary);

    m_history->showRecords(std::move(runs));
}

void Inspector::showDevices(const Matrix& matrix)
{
    RecordTable table{{{tr("Device"), RecordColumn::Kind::Text, 12},
                       {tr("Outcome"), RecordColumn::Kind::Text, matrix.base() ? 22 : 8},
                       {tr("Message")}}};
    for (CellAddress at{m_cell.row, 0}; at.column < matrix.columnCount(); ++at.column) {
        table.records.push_back({toQt(matrix.columns()[at.column].name), outcomeSummary(matrix, at),
                                 headOf(matrix.message(at))});
        table.records.back()[1].isAlarming = isRed(matrix.after(at).outcome);
    }
    m_devices->showRecords(std::move(table));
    m_devices->select(m_cell.column);
}

} // namespace crosshatch
