#include "views/parts/state_panel.h"

#include "views/theme.h"

#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QVBoxLayout>

namespace crosshatch {

StatePanel::StatePanel(QWidget* content)
    : m_content(content),
      m_state(new QWidget),
      m_title(new QLabel),
      m_text(new QLabel),
      m_progress(new QProgressBar),
      m_button(new QPushButton)
{
    for (QLabel* label : {m_title, m_text}) {
        label->setObjectName("state");
        label->setTextFormat(Qt::PlainText);
        label->setAlignment(Qt::AlignCenter);
        label->setWordWrap(true);
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    }
    m_title->setFont(scaled(font(), 1.3));
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_progress->setFixedSize(260, 8);
    m_progress->setTextVisible(false);
    m_button->setObjectName("stateButton");

    auto* layout = new QVBoxLayout(m_state);
    layout->setContentsMargins(24, 0, 24, 0);
    layout->setSpacing(10);
    layout->addStretch(2);
    layout->addWidget(m_title);
    layout->addWidget(m_progress, 0, Qt::AlignHCenter);
    layout->addWidget(m_text);
    layout->addWidget(m_button, 0, Qt::AlignHCenter);
    layout->addStretch(3);
    addWidget(content);
    addWidget(m_state);
    // A copy, since the action may well show another state.
    connect(m_button, &QPushButton::clicked, this,
            [this] { std::invoke(std::function<void()>(m_act)); });
}

void StatePanel::showContent()
{
    setCurrentWidget(m_content);
}

void StatePanel::showWork(const QString& title, std::function<void()> cancel)
{
    showMessage(title, {}, tr("Cancel"), std::move(cancel));
    showProgress(0, 0);
    m_progress->show();
}

void StatePanel::showProgress(std::uintmax_t done, std::uintmax_t total)
{
    constexpr int steps = 1000;
    m_progress->setMaximum(total == 0 ? 0 : steps);
    m_progress->setValue(total == 0 ? 0 : static_cast<int>(std::min(done, total) * steps / total));
}

void StatePanel::showDetail(const QString& text)
{
    m_text->setText(text);
}

void StatePanel::showMessage(const QString& title, const QString& text, const QString& action,
                             std::function<void()> act)
{
    m_title->setText(title);
    m_text->setText(text);
    m_progress->hide();
    m_act = std::move(act);
    m_button->setText(action);
    m_button->setVisible(m_act != nullptr);
    setCurrentWidget(m_state);
}

} // namespace crosshatch
