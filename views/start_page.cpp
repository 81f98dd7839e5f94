#include "views/start_page.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLocale>
#include <QProgressBar>
#include <QPushButton>

namespace crosshatch {
namespace {

constexpr int progressSteps = 1000;

} // namespace

StartPage::StartPage(QWidget* parent)
    : QWidget(parent),
      m_title(new QLabel),
      m_text(new QLabel),
      m_progress(new QProgressBar),
      m_open(new QPushButton(tr("Open Results…"))),
      m_example(new QPushButton(tr("Try the Example"))),
      m_cancel(new QPushButton(tr("Cancel")))
{
    QFont large = font();
    large.setPointSizeF(large.pointSizeF() * 1.6);
    m_title->setFont(large);
    m_title->setTextFormat(Qt::PlainText);
    m_text->setAlignment(Qt::AlignCenter);
    m_progress->setFixedWidth(420);
    m_progress->setTextVisible(false);
    m_cancel->setObjectName("cancel");
    m_cancel->setShortcut(Qt::Key_Escape);

    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    for (QPushButton* button : {m_open, m_example, m_cancel})
        buttons->addWidget(button);
    buttons->addStretch();
    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(14);
    layout->addStretch(2);
    for (QWidget* part : std::initializer_list<QWidget*>{m_title, m_progress, m_text})
        layout->addWidget(part, 0, Qt::AlignHCenter);
    layout->addLayout(buttons);
    layout->addStretch(3);

    connect(m_open, &QPushButton::clicked, this, &StartPage::resultsWanted);
    connect(m_example, &QPushButton::clicked, this, &StartPage::exampleWanted);
    connect(m_cancel, &QPushButton::clicked, this, &StartPage::cancelWanted);
    showInvitation();
}

void StartPage::showInvitation()
{
    m_title->setText(tr("Open test results"));
    m_text->setText(tr("Drop a JUnit report or a folder of them here.\nSubfolders named after "
                       "devices, such as cuda and xpu, become columns."));
    setWorking(false);
}

void StartPage::showWork(const QString& what)
{
    m_title->setText(what);
    showProgress(0, 0);
    setWorking(true);
}

void StartPage::showProgress(std::uintmax_t doneBytes, std::uintmax_t totalBytes)
{
    const auto size = [this](std::uintmax_t bytes) {
        return locale().formattedDataSize(static_cast<qint64>(bytes), 1, QLocale::DataSizeSIFormat);
    };
    m_progress->setMaximum(totalBytes == 0 ? 0 : progressSteps);
    m_progress->setValue(
        totalBytes == 0 ? 0 : static_cast<int>(doneBytes * progressSteps / totalBytes));
    m_text->setText(totalBytes == 0 ? " "
                                    : tr("%1 of %2 read").arg(size(doneBytes), size(totalBytes)));
}

void StartPage::setWorking(bool working)
{
    m_progress->setVisible(working);
    m_cancel->setVisible(working);
    m_open->setVisible(!working);
    m_example->setVisible(!working);
}

} // namespace crosshatch
