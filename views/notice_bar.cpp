#include "views/notice_bar.h"

#include "views/plain_label.h"

#include <QGridLayout>
#include <QPlainTextEdit>
#include <QPushButton>

namespace crosshatch {

NoticeBar::NoticeBar(const char* name, QWidget* parent)
    : QFrame(parent),
      m_text(new PlainLabel("noticeText")),
      m_toggleDetails(new QPushButton(tr("Details"))),
      m_details(new QPlainTextEdit)
{
    setObjectName(name);
    setAutoFillBackground(true);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    auto* dismiss = new QPushButton(tr("Dismiss"));
    for (QPushButton* button : {dismiss, m_toggleDetails})
        button->setAutoDefault(false);
    m_toggleDetails->setCheckable(true);
    m_details->setReadOnly(true);
    m_details->setFixedHeight(8 * fontMetrics().height());
    m_details->hide();

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(10, 5, 6, 5);
    layout->addWidget(m_text, 0, 0);
    layout->addWidget(m_toggleDetails, 0, 1);
    layout->addWidget(dismiss, 0, 2);
    layout->addWidget(m_details, 1, 0, 1, 3);
    layout->setColumnStretch(0, 1);
    connect(dismiss, &QPushButton::clicked, this, &NoticeBar::hide);
    connect(m_toggleDetails, &QPushButton::toggled, m_details, &QWidget::setVisible);
    hide();
}

void NoticeBar::showNotice(Hue hue, const QString& text, const QStringList& details)
{
    QPalette colours = palette();
    colours.setColor(QPalette::Window,
                     mixed(colours.color(QPalette::Base), ink(hue, colours), 0.2F));
    setPalette(colours);
    m_text->setPlainText(text);
    m_details->setPlainText(details.join('\n'));
    m_toggleDetails->setChecked(m_toggleDetails->isChecked() && !details.isEmpty());
    m_toggleDetails->setVisible(!details.isEmpty());
    show();
}

void NoticeBar::showWarnings(const QStringList& warnings)
{
    if (warnings.isEmpty())
        hide();
    else if (warnings.size() == 1)
        showNotice(Hue::Amber, warnings.front());
    else
        showNotice(Hue::Amber,
                   tr("%1 warnings. The first: %2").arg(warnings.size()).arg(warnings.front()),
                   warnings);
}

} // namespace crosshatch
