#include "views/charts/chart_card.h"

#include "views/charts/picture.h"
#include "views/dialogs/questions.h"
#include "views/intents.h"
#include "views/parts/layouts.h"
#include "views/parts/state_panel.h"
#include "views/theme.h"

#include <QLabel>
#include <QPainter>
#include <QToolButton>

namespace crosshatch {

ChartCard::ChartCard(const char* name, QWidget* chart, Picture& picture, Intents& intents)
    : m_state(new StatePanel(chart))
{
    setObjectName(name);

    auto* save = withName(new QToolButton, "saveChart",
                          tr("Save the chart: %1").arg(chart->accessibleName()));
    save->setText(tr("Save…"));
    save->setAutoRaise(true);
    m_heading = rowOf({headingOf(chart->accessibleName()), stretched(), save});
    setLayout(pageOf({m_heading, stretched(m_state)}));

    connect(m_state, &StatePanel::currentChanged, save,
            [this, save] { save->setEnabled(m_state->showsContent()); });
    connect(save, &QToolButton::clicked, this, [this, &picture, &intents] {
        askWhereToSave(this, tr("Save Chart"), objectName(),
                       tr("PNG image (*.png);;SVG drawing (*.svg)"),
                       [&picture, &intents](const QString& path) {
                           Q_EMIT intents.save(path, path.endsWith(".svg", Qt::CaseInsensitive)
                                                         ? asSvg(picture)
                                                         : asPng(picture));
                       });
    });
}

void ChartCard::addChoice(QWidget* choice)
{
    m_heading->insertWidget(m_heading->count() - 1, choice);
}

void ChartCard::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(palette().color(QPalette::Mid));
    painter.setBrush(palette().base());
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
}

} // namespace crosshatch
