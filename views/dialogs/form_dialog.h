#pragma once

#include <QDialog>

class QDialogButtonBox;
class QFormLayout;

namespace crosshatch {

class PlainLabel;

/// Fields above a button that accepts them. It deletes itself when it is closed.
class FormDialog : public QDialog {
    Q_OBJECT
public:
    FormDialog(QWidget* parent, const QString& title, const QString& acceptText);

    QFormLayout& form() const { return *m_form; }
    QDialogButtonBox& buttons() const { return *m_buttons; }
    /// A line under the fields.
    void showHint(const QString& text);
    /// The same in red, and the dialog cannot be accepted while it is not empty.
    void showObjection(const QString& text);
    void allowAccepting(bool allowed);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QFormLayout* m_form;
    PlainLabel* m_hint;
    QDialogButtonBox* m_buttons;
    QPushButton* m_accept;
};

} // namespace crosshatch
