#include "views/patch_dialog.h"

#include "views/highlighters.h"
#include "views/notice_bar.h"
#include "views/plain_label.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QGuiApplication>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTimer>

namespace crosshatch {
namespace {

constexpr int typingPauseMilliseconds = 250;

} // namespace

PatchDialog::PatchDialog(Effect effect, QWidget* parent)
    : QDialog(parent),
      m_effect(new QComboBox),
      m_reason(new QLineEdit),
      m_typingPause(new QTimer(this)),
      m_summary(new PlainLabel("summary")),
      m_notice(new NoticeBar("patchNotice")),
      m_preview(new QPlainTextEdit),
      m_copy(new QPushButton(tr("&Copy"))),
      m_save(new QPushButton(tr("&Save…")))
{
    setWindowTitle(tr("Patch"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(920, 600);
    m_effect->addItems({tr("Skip"), tr("Expect failure")});
    m_effect->setCurrentIndex(effect == Effect::XFail ? 1 : 0);
    m_effect->setAccessibleName(tr("Action"));
    m_reason->setObjectName("reason");
    m_reason->setAccessibleName(tr("Reason"));
    m_reason->setPlaceholderText(tr("Reason, or a link to the issue"));
    m_preview->setObjectName("preview");
    m_preview->setAccessibleName(tr("Diff"));
    showAsDiff(*m_preview);
    m_save->setObjectName("save");

    auto* wishes = new QHBoxLayout;
    wishes->addWidget(m_effect);
    wishes->addWidget(m_reason, 1);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    buttons->addButton(m_copy, QDialogButtonBox::ActionRole);
    buttons->addButton(m_save, QDialogButtonBox::ActionRole);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(wishes);
    layout->addWidget(m_summary);
    layout->addWidget(m_notice);
    layout->addWidget(m_preview, 1);
    layout->addWidget(buttons);
    m_save->setDefault(true);
    m_reason->setFocus();

    m_typingPause->setSingleShot(true);
    m_typingPause->setInterval(typingPauseMilliseconds);
    const auto wishAgain = [this] {
        showWorking();
        m_typingPause->start();
    };
    connect(m_reason, &QLineEdit::textChanged, this, wishAgain);
    connect(m_effect, &QComboBox::currentIndexChanged, this, wishAgain);
    connect(m_typingPause, &QTimer::timeout, this, &PatchDialog::wishesChanged);
    connect(m_copy, &QPushButton::clicked, this,
            [this] { QGuiApplication::clipboard()->setText(m_diff); });
    connect(m_save, &QPushButton::clicked, this, &PatchDialog::askWhereToSave);
    connect(buttons, &QDialogButtonBox::rejected, this, &PatchDialog::reject);
    showWorking();
}

Effect PatchDialog::effect() const
{
    return m_effect->currentIndex() == 1 ? Effect::XFail : Effect::Skip;
}

QString PatchDialog::reason() const
{
    return m_reason->text();
}

void PatchDialog::showPatch(const QString& diff, const QString& summary,
                            const QStringList& warnings)
{
    // This one was made for wishes that have changed since.
    if (m_typingPause->isActive())
        return;
    m_diff = diff;
    m_preview->setPlainText(diff);
    m_summary->setPlainText(summary);
    m_copy->setEnabled(!diff.isEmpty());
    m_save->setEnabled(!diff.isEmpty());
    m_notice->showWarnings(warnings);
}

void PatchDialog::showSaved(const QString& path)
{
    m_summary->setPlainText(
        tr("Saved as %1. Apply it in the repository with git apply.").arg(path));
}

void PatchDialog::showFailure(const QString& message)
{
    m_summary->setPlainText({});
    m_notice->showNotice(Hue::Red, message);
}

void PatchDialog::showWorking()
{
    m_summary->setPlainText(tr("Writing the patch, and checking what it covers…"));
    m_copy->setEnabled(false);
    m_save->setEnabled(false);
}

void PatchDialog::askWhereToSave()
{
    auto* chooser = new QFileDialog(this, tr("Save Patch"), {}, tr("Patches (*.patch *.diff)"));
    chooser->setAttribute(Qt::WA_DeleteOnClose);
    chooser->setAcceptMode(QFileDialog::AcceptSave);
    chooser->selectFile(effect() == Effect::XFail ? "xfail.patch" : "skip.patch");
    connect(chooser, &QFileDialog::fileSelected, this, &PatchDialog::saveWanted);
    chooser->open();
}

} // namespace crosshatch
