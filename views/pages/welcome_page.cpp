#include "views/pages/welcome_page.h"

#include "views/app_icon.h"
#include "views/cell_actions.h"
#include "views/parts/highlighters.h"
#include "views/parts/layouts.h"
#include "views/parts/record_view.h"
#include "views/theme.h"

#include <QLabel>
#include <QPainter>
#include <QPushButton>

namespace crosshatch {
namespace {

/// The whole window takes drops. This only says so.
class DropZone : public QWidget {
protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(palette().color(QPalette::PlaceholderText), 1, Qt::DashLine));
        painter.setBrush(palette().base());
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);
    }
};

QWidget* invitationOf(const QList<QAction*>& ways)
{
    auto* icon = new QLabel;
    icon->setPixmap(appIcon().pixmap(48));
    auto* title = new QLabel(WelcomePage::tr("Drop test results here"));
    title->setFont(scaled(title->font(), 1.6));
    auto* text = new QLabel(WelcomePage::tr(
        "JUnit reports, console logs or a CI's data: as files, folders or archives.\n"
        "Job and folder names such as cuda and xpu become columns."));
    text->setWordWrap(true);
    for (QLabel* label : {icon, title, text})
        label->setAlignment(Qt::AlignCenter);
    auto* buttons = new QGridLayout;
    for (QAction* way : ways) {
        auto* button = new QPushButton(way->text().remove('&'));
        button->setObjectName(way->objectName());
        button->setAutoDefault(true);
        button->setMinimumHeight(2 * button->fontMetrics().height());
        QObject::connect(button, &QPushButton::clicked, way, &QAction::trigger);
        buttons->addWidget(button, buttons->count() / 2, buttons->count() % 2);
    }
    auto* zone = new DropZone;
    zone->setLayout(columnOf(
        {stretched(), icon, title, text, rowOf({stretched(), buttons, stretched()}), stretched()}));
    zone->layout()->setContentsMargins(20, 20, 20, 20);
    zone->layout()->setSpacing(12);
    return zone;
}

} // namespace

WelcomePage::WelcomePage(const QList<QAction*>& ways)
    : recent(new RecordView(tr("Recent comparisons"))),
      runs(new RecordView(tr("Stored runs"))),
      runDetails(linesViewOf("runDetails", tr("What the run's imports said"))),
      openRuns(addRunAction("openRuns", tr("Open"))),
      renameRun(addRunAction("renameRun", tr("Rename…"), Qt::Key_F2)),
      setCommit(addRunAction("setCommit", tr("Set Commit…"))),
      setProject(addRunAction("setProject", tr("Set Project…"))),
      correctColumn(addRunAction("correctColumn", tr("Correct a Column…"))),
      exportRuns(addRunAction("exportRuns", tr("Export…"))),
      deleteRuns(addRunAction("deleteRuns", tr("Delete…"), QKeySequence::Delete))
{
    setObjectName("welcome");
    recent->setObjectName("recent");
    recent->setSelectionMode(QAbstractItemView::SingleSelection);
    recent->setEmptyText(tr("What you open will be listed here."));
    runs->setObjectName("runs");
    runs->setEmptyText(tr("No results have been imported yet."));
    runs->setContextMenuPolicy(Qt::ActionsContextMenu);
    runDetails->setPlaceholderText(
        tr("A run's warnings, and what became which column, are kept here."));
    runDetails->setLineWrapMode(QPlainTextEdit::WidgetWidth);

    QBoxLayout* tools = rowOf({headingOf(runs->accessibleName()), stretched()});
    addButtons(*tools, runs->actions());
    QWidget* left = widgetOf(columnOf(
        {stretched(invitationOf(ways)), headingOf(recent->accessibleName()), stretched(recent)}));
    QWidget* right = widgetOf(columnOf({tools, stretched(runs), stretched(runDetails)}));
    setLayout(pageOf({splitterOf("welcomeSplit", left, right, 42)}));
    setFocusProxy(findChild<QPushButton*>());

    connect(runs, &RecordView::activated, openRuns, &QAction::trigger);
    connect(runs, &RecordView::selectedRecordsChanged, this, &WelcomePage::enableRunActions);
    enableRunActions();
}

QAction* WelcomePage::addRunAction(const char* name, const QString& text, const QKeySequence& keys)
{
    QAction* action = namedAction(*runs, name, text, keys);
    action->setShortcutContext(Qt::WidgetShortcut);
    return action;
}

void WelcomePage::enableRunActions()
{
    const auto selected = runs->selectedRecords().size();
    openRuns->setText(selected == 2 ? tr("Compare") : tr("Open"));
    openRuns->setToolTip(tr("With two runs selected, the older one is the base"));
    openRuns->setEnabled(selected == 1 || selected == 2);
    renameRun->setEnabled(selected == 1);
    setCommit->setEnabled(selected == 1);
    setProject->setEnabled(selected > 0);
    correctColumn->setEnabled(selected == 1);
    exportRuns->setEnabled(selected > 0);
    deleteRuns->setEnabled(selected > 0);
}

} // namespace crosshatch
