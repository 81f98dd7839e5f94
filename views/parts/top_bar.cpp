#include "views/parts/top_bar.h"

#include "models/items/qt_text.h"
#include "views/parts/layouts.h"
#include "views/theme.h"

#include <QAction>
#include <QLabel>
#include <QPainter>
#include <QTabBar>
#include <QToolButton>

namespace crosshatch {
namespace {

/// Plain words, the current one underlined.
class PageTabs : public QTabBar {
protected:
    QSize tabSizeHint(int tab) const override
    {
        const int line = fontMetrics().height();
        return {QFontMetrics(bolder(font())).horizontalAdvance(tabText(tab)) + line, 2 * line + 6};
    }

    QSize minimumTabSizeHint(int tab) const override { return tabSizeHint(tab); }

    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        for (int tab = 0; tab < count(); ++tab) {
            const bool isCurrent = tab == currentIndex();
            const QRect rect = tabRect(tab);
            if (isCurrent)
                painter.fillRect(rect.adjusted(4, rect.height() - 3, -4, 0), palette().highlight());
            painter.setFont(isCurrent ? bolder(font()) : font());
            painter.setPen(palette().color(
                isTabEnabled(tab) ? QPalette::Active : QPalette::Disabled, QPalette::WindowText));
            painter.drawText(rect, Qt::AlignCenter, tabText(tab));
        }
    }
};

QToolButton* arrowButton(QAction& action, Qt::ArrowType arrow)
{
    auto* button = new QToolButton;
    button->setDefaultAction(&action);
    button->setArrowType(arrow);
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::NoFocus);
    return button;
}

} // namespace

TopBar::TopBar(QAction& back, QAction& forward)
    : m_tabs(withName(new PageTabs, "pages", tr("Pages"))),
      m_base(newChooser(tr("Base"), "base")),
      m_head(newChooser(tr("Head"), "head")),
      m_repository(withName(new QToolButton, "sources"))
{
    m_tabs->setExpanding(false);
    m_tabs->setFocusPolicy(Qt::NoFocus);
    m_repository->setAutoRaise(true);
    QBoxLayout* arrows =
        rowOf({arrowButton(back, Qt::LeftArrow), arrowButton(forward, Qt::RightArrow)});
    arrows->setSpacing(0);
    setLayout(rowOf({arrows, m_tabs, stretched(), new QLabel(tr("Base")), m_base,
                     new QLabel(tr("Head")), m_head, m_repository}));
    layout()->setContentsMargins(4, 0, 6, 0);
    connect(m_repository, &QToolButton::clicked, this, &TopBar::sourcesWanted);
    showRuns({}, "", "");
    showRepository({}, {});
}

void TopBar::showRuns(const std::vector<RunInfo>& runs, const std::string& base,
                      const std::string& head)
{
    m_base->clear();
    m_head->clear();
    m_base->addItem(tr("(none)"), QString());
    for (const RunInfo& run : runs) {
        for (QComboBox* chooser : {m_base, m_head}) {
            chooser->addItem(toQt(run.name), toQt(run.name));
            chooser->setItemData(chooser->count() - 1, plainToolTip(toQt(run.name)),
                                 Qt::ToolTipRole);
        }
    }
    m_base->setCurrentIndex(base.empty() ? 0 : m_base->findData(toQt(base)));
    m_head->setCurrentIndex(m_head->findData(toQt(head)));
    m_base->setEnabled(runs.size() > 1 && !head.empty());
    m_head->setEnabled(!runs.empty());
}

void TopBar::showRepository(const QString& folder, const QString& revision)
{
    const auto name = folder.section('/', -1, -1, QString::SectionSkipEmpty);
    const auto text =
        folder.isEmpty() ? tr("Choose repository…") : tr("%1 · %2").arg(name, revision);
    m_repository->setText(
        plainMenuText(fontMetrics().elidedText(text, Qt::ElideRight, 14 * fontMetrics().height())));
    m_repository->setToolTip(plainToolTip(
        folder.isEmpty() ? tr("The git repository of the tests, for causes and patches")
                         : tr("Sources: %1, at %2").arg(folder, revision)));
}

void TopBar::paintEvent(QPaintEvent* /*event*/)
{
    QPainter(this).fillRect(rect().adjusted(0, height() - 1, 0, 0), palette().mid());
}

QComboBox* TopBar::newChooser(const QString& title, const char* name)
{
    auto* chooser = withName(new QComboBox, name, title);
    chooser->setMinimumWidth(80);
    chooser->setMaximumWidth(260);
    chooser->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    connect(chooser, &QComboBox::activated, this, [this] {
        Q_EMIT runsChosen(m_base->currentData().toString(), m_head->currentData().toString());
    });
    return chooser;
}

} // namespace crosshatch
