#include "views/dialogs/form_dialog.h"

#include "views/parts/layouts.h"
#include "views/parts/plain_label.h"

#include <QSpinBox>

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

QLineEdit* FormDialog::addLine(const char* name, const QString& label, const QString& placeholder)
{
    return add(name, label, lineEditOf(name, placeholder));
}

QCheckBox* FormDialog::addCheck(const char* name, const QString& text, bool isChecked,
                                const QString& label)
{
    QCheckBox* box = add(name, label, new QCheckBox(text));
    box->setChecked(isChecked);
    return box;
}

QPushButton* FormDialog::addButton(const QString& text, QDialogButtonBox::ButtonRole role,
                                   const std::function<void()>& act)
{
    QPushButton* button = m_buttons->addButton(text, role);
    connect(button, &QPushButton::clicked, this, act);
    connect(button, &QPushButton::clicked, this, &QDialog::reject);
    return button;
}

void FormDialog::ask(const std::function<void()>& accepted, const std::function<void()>& check)
{
    for (const QLineEdit* field : findChildren<QLineEdit*>())
        connect(field, &QLineEdit::textChanged, this, check);
    for (const QComboBox* field : findChildren<QComboBox*>())
        connect(field, &QComboBox::currentIndexChanged, this, check);
    for (const QCheckBox* field : findChildren<QCheckBox*>())
        connect(field, &QCheckBox::toggled, this, check);
    for (const QSpinBox* field : findChildren<QSpinBox*>())
        connect(field, &QSpinBox::valueChanged, this, check);
    connect(this, &QDialog::accepted, parent(), accepted);
    check();
    open();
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

void FormDialog::showObjection(const QString& text)
{
    m_hint->setHue(Hue::Red);
    m_hint->setPlainText(text);
    m_accept->setEnabled(text.isEmpty());
}

} // namespace crosshatch
