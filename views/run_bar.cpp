#include "views/run_bar.h"

#include "models/items/qt_text.h"

#include <QComboBox>
#include <QDir>
#include <QLabel>

namespace crosshatch {

RunBar::RunBar(QWidget* parent)
    : QToolBar(parent),
      m_base(addChooser(tr("Base"), "base")),
      m_head(addChooser(tr("Head"), "head"))
{
    setMovable(false);
    toggleViewAction()->setVisible(false);
    addWidget(new QLabel("  "));
    addSeparator();
    m_repository = addAction({}, this, &RunBar::repositoryWanted);
    showRuns({}, "", "");
    showRepository({}, {});
}

void RunBar::showRuns(const std::vector<RunInfo>& runs, const std::string& base,
                      const std::string& head)
{
    m_base->clear();
    m_head->clear();
    m_base->addItem(tr("(no comparison)"), QString());
    for (const RunInfo& run : runs) {
        for (QComboBox* chooser : {m_base, m_head})
            chooser->addItem(toQt(run.name), toQt(run.name));
    }
    m_base->setCurrentIndex(base.empty() ? 0 : m_base->findData(toQt(base)));
    m_head->setCurrentIndex(m_head->findData(toQt(head)));
    m_base->setEnabled(runs.size() > 1 && !head.empty());
    m_head->setEnabled(!runs.empty());
}

void RunBar::showRepository(const QString& folder, const QString& revision)
{
    const auto name = QDir(QDir(folder).absolutePath()).dirName();
    // A single ampersand would mark a shortcut.
    m_repository->setIconText(
        folder.isEmpty() ? tr("Choose repository…")
                         : tr("Repository: %1, at %2").arg(name, revision).replace('&', "&&"));
    m_repository->setToolTip(plainToolTip(
        folder.isEmpty() ? tr("The git repository of the tests, for causes and patches")
                         : QDir(folder).absolutePath()));
}

QComboBox* RunBar::addChooser(const QString& title, const char* name)
{
    auto* chooser = new QComboBox;
    chooser->setObjectName(name);
    chooser->setAccessibleName(title);
    chooser->setMinimumContentsLength(12);
    chooser->setMaximumWidth(320);
    chooser->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    addWidget(new QLabel("  " + title + ' '));
    addWidget(chooser);
    connect(chooser, &QComboBox::activated, this, [this] {
        Q_EMIT runsChosen(m_base->currentData().toString(), m_head->currentData().toString());
    });
    return chooser;
}

} // namespace crosshatch
