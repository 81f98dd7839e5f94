#include "views/matrix/matrix_menus.h"

#include "models/items/matrix_model.h"
#include "models/items/qt_text.h"
#include "views/matrix/matrix_view.h"

#include <QHeaderView>

namespace crosshatch {

QueriesMenu::QueriesMenu(QWidget* parent) : QMenu(tr("&Queries"), parent)
{
    setToolTipsVisible(true);
    showQueries(builtInQueries());
}

void QueriesMenu::showQueries(const std::vector<SavedQuery>& queries)
{
    qDeleteAll(findChildren<QMenu*>());
    clear();
    auto* removal = new QMenu(tr("&Remove"), this);
    for (const SavedQuery& query : queries) {
        const auto name = toQt(query.name);
        const bool isOwn = query.meaning.empty();
        if (isOwn && removal->isEmpty())
            addSeparator();
        addAction(plainMenuText(isOwn ? name : toQt(query.meaning)), this,
                  [this, text = toQt(query.text)] { Q_EMIT chosen(text); })
            ->setToolTip(plainToolTip(toQt(query.text)));
        if (isOwn)
            removal->addAction(plainMenuText(name), this,
                               [this, name] { Q_EMIT removalWanted(name); });
    }
    addSeparator();
    addAction(tr("&Save This Query…"), this, &QueriesMenu::saveWanted)->setObjectName("saveQuery");
    addMenu(removal)->setEnabled(!removal->isEmpty());
}

ColumnsMenu::ColumnsMenu(const MatrixModel& model, MatrixView& view)
    : QMenu(tr("&Columns"), &view), m_model(model), m_view(view)
{
    connect(this, &QMenu::aboutToShow, this, &ColumnsMenu::fill);
}

void ColumnsMenu::fill()
{
    clear();
    const QHeaderView& header = *m_view.horizontalHeader();
    const auto nameOfColumn = [this](int column) {
        return m_model.headerData(column, Qt::Horizontal, Qt::DisplayRole).toString();
    };
    addAction(tr("Sort by &Name"), this, [this] { Q_EMIT sortWanted(-1); });
    if (const int column = m_view.currentIndex().column(); column >= 0) {
        const auto name = plainMenuText(nameOfColumn(column));
        addAction(tr("&Sort by %1").arg(name), this, [this, column] { Q_EMIT sortWanted(column); });
        addAction(tr("Move %1 &Left").arg(name), this, [this, column] { move(column, -1); });
        addAction(tr("Move %1 &Right").arg(name), this, [this, column] { move(column, 1); });
    }
    addSeparator();
    for (int place = 0; place < header.count(); ++place) {
        const int column = header.logicalIndex(place);
        QAction* shown = addAction(plainMenuText(nameOfColumn(column)), this,
                                   [this, name = nameOfColumn(column)](bool on) {
                                       ColumnLayout layout = m_view.columnLayout();
                                       layout.hidden.removeAll(name);
                                       if (!on)
                                           layout.hidden << name;
                                       m_view.setColumnLayout(layout);
                                   });
        shown->setCheckable(true);
        shown->setChecked(!header.isSectionHidden(column));
        shown->setEnabled(!shown->isChecked() || header.count() - header.hiddenSectionCount() > 1);
    }
    addSeparator();
    addAction(tr("Show &All, in Their First Order"), this, [this] { m_view.setColumnLayout({}); });
}

void ColumnsMenu::move(int column, int steps)
{
    QHeaderView& header = *m_view.horizontalHeader();
    const int place = header.visualIndex(column);
    header.moveSection(place, std::clamp(place + steps, 0, header.count() - 1));
}

} // namespace crosshatch
