#include "views/parts/notice_bar.h"

#include "views/parts/plain_label.h"

#include <QGridLayout>
#include <QPainter>
#include <QPlainTextEdit>
#include <QPushButton>

#include <utility>

namespace crosshatch {

NoticeBar::NoticeBar(const char* name)
    : m_text(new PlainLabel("noticeText")),
      m_offer(new QPushButton),
      m_toggleDetails(new QPushButton),
      m_details(new QPlainTextEdit)
{
    setObjectName(name);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    auto* close = new QPushButton(tr("Dismiss"));
    m_toggleDetails->setCheckable(true);
    m_details->setAccessibleName(tr("All messages"));
    m_details->setReadOnly(true);
    m_details->setFixedHeight(8 * fontMetrics().height());
    m_details->hide();
    m_offer->setObjectName("offer");
    m_offer->hide();

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(10, 3, 6, 3);
    layout->addWidget(m_text, 0, 0);
    layout->addWidget(m_offer, 0, 1);
    layout->addWidget(m_toggleDetails, 0, 2);
    layout->addWidget(close, 0, 3);
    layout->addWidget(m_details, 1, 0, 1, 4);
    layout->setColumnStretch(0, 1);
    connect(close, &QPushButton::clicked, this, &NoticeBar::dismiss);
    connect(m_offer, &QPushButton::clicked, this, [this] { m_act(); });
    connect(m_toggleDetails, &QPushButton::toggled, this, [this](bool shown) {
        m_details->setPlainText(shown ? m_messages.join('\n') : QString());
        m_details->setVisible(shown);
    });
    hide();
}

void NoticeBar::addNotice(Hue hue, const QString& text)
{
    m_messages.removeAll(text);
    m_messages.prepend(text);
    showHeadline(hue, text);
}

void NoticeBar::addWarnings(const QStringList& warnings)
{
    const auto known = m_messages.size();
    m_messages << warnings;
    m_messages.removeDuplicates();
    // A warning must not push a failure out of sight.
    if (m_messages.size() > known)
        showHeadline(known > 0 && m_hue == Hue::Red ? Hue::Red : Hue::Amber,
                     m_messages[known > 0 && m_hue == Hue::Red ? 0 : known]);
}

void NoticeBar::showOffer(const QString& text, const QString& action, std::function<void()> act,
                          Hue hue)
{
    dismiss();
    m_act = std::move(act);
    m_offer->setText(action);
    m_offer->show();
    addNotice(hue, text);
}

void NoticeBar::dismiss()
{
    m_offer->hide();
    m_messages.clear();
    m_toggleDetails->setChecked(false);
    hide();
}

void NoticeBar::paintEvent(QPaintEvent* /*event*/)
{
    QPainter(this).fillRect(rect(),
                            mixed(palette().color(QPalette::Base), ink(m_hue, palette()), 0.2F));
}

void NoticeBar::showHeadline(Hue hue, const QString& text)
{
    m_hue = hue;
    m_text->setPlainText(text);
    m_toggleDetails->setText(tr("Show All %1").arg(m_messages.size()));
    m_toggleDetails->setVisible(m_messages.size() > 1);
    if (m_toggleDetails->isChecked())
        m_details->setPlainText(m_messages.join('\n'));
    show();
    update();
}

} // namespace crosshatch
