#pragma once

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

#include <functional>

namespace crosshatch {

class PlainLabel;

/// Fields above a button that accepts them. It deletes itself when it is closed.
class FormDialog : public QDialog {
    Q_OBJECT
public:
    FormDialog(QWidget* parent, const QString& title, const QString& acceptText);

    QFormLayout& form() const { return *m_form; }
    template <typename Field>
    Field* add(const char* name, const QString& label, Field* field)
    {
        field->setObjectName(name);
        m_form->addRow(label, field);
        return field;
    }
    QLineEdit* addLine(const char* name, const QString& label, const QString& placeholder = {});
    QCheckBox* addCheck(const char* name, const QString& text, bool isChecked = false,
                        const QString& label = {});
    /// Another way out, which acts in place of accepting.
    QPushButton* addButton(const QString& text, QDialogButtonBox::ButtonRole role,
                           const std::function<void()>& act);

    /// Opens it and returns. `check` is called now, and after each change of a field.
    void ask(
        const std::function<void()>& accepted, const std::function<void()>& check = [] {});
    /// A line under the fields.
    void showHint(const QString& text);
    /// The same in red, and the dialog cannot be accepted while it is not empty.
    void showObjection(const QString& text);
    void allowAccepting(bool allowed) { m_accept->setEnabled(allowed); }

protected:
    void showEvent(QShowEvent* event) override;

private:
    QFormLayout* m_form;
    PlainLabel* m_hint;
    QDialogButtonBox* m_buttons;
    QPushButton* m_accept;
};

} // namespace crosshatch
