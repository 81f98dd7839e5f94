#include "views/dialogs/form_dialog.h"

#include "views/parts/layouts.h"
#include "views/parts/plain_label.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>

namespace crosshatch {

FormDialog::FormDialog(QWidget* parent, const QString& title, const QString& acceptText)
    : QDialog(parent),
      m_form(new QFormLayout),
      m_hint(new PlainLabel("hint")),
      m_buttons(new QDialogButtonBox(QDialogButtonBox::Cancel)),
      m_accept(m_buttons->addButton(acceptText, QDialogButtonBox::AcceptRole))
{
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(36 * fontMetrics().height());
    m_accept->setObjectName("agree");
    m_buttons->button(QDialogButtonBox::Cancel)->setIcon({});
    setLayout(columnOf({m_form, m_hint, stretched(), m_buttons}));
    layout()->setContentsMargins(12, 12, 12, 12);
    // Only once the button is in the dialog; or else Enter would press Cancel.
    m_accept->setDefault(true);
    connect(m_buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(m_buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

/// The buttons were made before the fields, and so would get the focus.
void FormDialog::showEvent(QShowEvent* event)
{
    QDialog::showEvent(event);
    for (QWidget* field = nextInFocusChain(); !focusWidget() && field != this;
         field = field->nextInFocusChain()) {
        if ((field->focusPolicy() & Qt::TabFocus) != 0 && field->isEnabled()
            && !m_buttons->isAncestorOf(field))
            field->setFocus();
    }
}

void FormDialog::showHint(const QString& text)
{
    m_hint->setHue(Hue::Grey);
    m_hint->setPlainText(text);
    m_accept->setEnabled(true);
}

void FormDialog::allowAccepting(bool allowed)
{
    m_accept->setEnabled(allowed);
}

void FormDialog::showObjection(const QString& text)
{
    m_hint->setHue(Hue::Red);
    m_hint->setPlainText(text);
    m_accept->setEnabled(text.isEmpty());
}

} // namespace crosshatch
