#include "views/inspector.h"

#include "models/domain/text.h"
#include "models/items/matrix_model.h"
#include "models/items/qt_text.h"
#include "views/cause_view.h"
#include "views/highlighters.h"
#include "views/plain_label.h"

#include <QPlainTextEdit>
#include <QPushButton>
#include <QStackedWidget>
#include <QVBoxLayout>

namespace crosshatch {
namespace {

constexpr qsizetype messageLines = 4;

QString headOf(std::string_view message)
{
    const auto lines = toQt(trimmed(message)).split('\n', Qt::SkipEmptyParts);
    return lines.mid(0, messageLines).join('\n') + (lines.size() > messageLines ? " …" : "");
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

QString describe(const AttemptDetail& attempt, std::size_t number, std::size_t count)
{
    const auto seconds = QString::number(attempt.milliseconds / 1000.0, 'f', 3);
    const auto which =
        count == 1 ? QString() : Inspector::tr("attempt %1 of %2: ").arg(number).arg(count);
    const auto heading =
        Inspector::tr("── %1%2 after %3 s, in %4")
            .arg(which, toQt(nameOf(attempt.outcome)), seconds, toQt(attempt.report));
    // Most runners repeat the message at the end of the traceback.
    const bool repeats = contains(attempt.traceback, trimmed(attempt.message));
    const auto text = (repeats ? "" : attempt.message + "\n\n") + attempt.traceback;
    return (heading + '\n' + toQt(text)).trimmed();
}

} // namespace

Inspector::Inspector(QWidget* parent)
    : QWidget(parent),
      m_name(new PlainLabel("name")),
      m_place(new PlainLabel("testPlace")),
      m_outcome(new PlainLabel("outcome")),
      m_message(new PlainLabel("message")),
      m_body(new QStackedWidget),
      m_notePage(new QWidget),
      m_note(new PlainLabel("note")),
      m_chooseRepository(new QPushButton(tr("Choose Repository…"))),
      m_traceback(new QPlainTextEdit),
      m_causes(new CauseView)
{
    m_name->setBold();
    m_place->setHue(Hue::Grey);
    m_outcome->setBold();
    m_note->setHue(Hue::Grey);
    m_traceback->setObjectName("traceback");
    m_traceback->setAccessibleName(tr("Traceback"));
    showAsTraceback(*m_traceback);

    auto* noteLayout = new QVBoxLayout(m_notePage);
    noteLayout->setContentsMargins({});
    noteLayout->addWidget(m_note);
    noteLayout->addWidget(m_chooseRepository, 0, Qt::AlignLeft);
    noteLayout->addStretch();
    for (QWidget* page : std::initializer_list<QWidget*>{m_notePage, m_traceback, m_causes})
        m_body->addWidget(page);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 2, 0, 0);
    layout->setSpacing(4);
    layout->addWidget(m_name);
    layout->addWidget(m_place);
    layout->addSpacing(6);
    layout->addWidget(m_outcome);
    layout->addWidget(m_message);
    layout->addSpacing(6);
    layout->addWidget(m_body, 1);
    setMinimumWidth(320);
    connect(m_chooseRepository, &QPushButton::clicked, this, &Inspector::repositoryWanted);
    showNothing();
}

void Inspector::showNothing()
{
    for (PlainLabel* label : {m_name, m_place, m_outcome, m_message})
        label->setPlainText({});
    showNote(tr("Select a cell to see its traceback, or the line and commit behind its skip."));
}

void Inspector::showCell(const Matrix& matrix, CellAddress at)
{
    const TestId test = matrix.rows()[at.row].test;
    const auto [spelling, name] = matrix.reported(at);
    const TestGroup group = spelling ? TestGroup{spelling->file, "", spelling->className}
                                     : matrix.catalog().group(matrix.catalog().groupOf(test));
    const auto oldSelf = matrix.movedFrom(at);
    m_name->setPlainText(toQt(spelling ? std::string_view(name) : matrix.catalog().name(test)));
    m_place->setPlainText(toQt(testLabel({group.file, group.suites, ""}, group.className))
                          + (oldSelf ? tr("\nwas %1").arg(toQt(oldSelf->nodeId())) : ""));
    m_outcome->setHue(hueOf(matrix.after(at).outcome));
    m_outcome->setPlainText(toQt(matrix.columns()[at.column].name) + "  ·  "
                            + outcomeSummary(matrix, at));
    m_message->setPlainText(headOf(matrix.message(at)));
    showNote(matrix.after(at) ? tr("Reading…") : whyAbsent(matrix.change(at)));
}

void Inspector::showAttempts(const std::vector<AttemptDetail>& attempts)
{
    QStringList parts;
    for (const AttemptDetail& attempt : attempts)
        parts << describe(attempt, static_cast<std::size_t>(parts.size()) + 1, attempts.size());
    m_traceback->setPlainText(parts.join("\n\n"));
    m_body->setCurrentWidget(m_traceback);
}

CauseView& Inspector::causes()
{
    m_body->setCurrentWidget(m_causes);
    return *m_causes;
}

void Inspector::showNote(const QString& text)
{
    m_note->setPlainText(text);
    m_chooseRepository->hide();
    m_body->setCurrentWidget(m_notePage);
}

void Inspector::askForRepository()
{
    showNote(
        tr("Choose the repository of these tests to see the line and the commit behind this."));
    m_chooseRepository->show();
}

} // namespace crosshatch
