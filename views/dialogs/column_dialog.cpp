#include "views/dialogs/column_dialog.h"

#include "views/dialogs/form_dialog.h"
#include "views/parts/layouts.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>

namespace crosshatch {

void askToRenameColumn(
    QWidget* parent, const QStringList& columns,
    const std::function<void(const QString& column, const QString& newName)>& chosen)
{
    auto* dialog = new FormDialog(parent, QObject::tr("Correct a Column"), QObject::tr("Correct"));
    auto* column = new QComboBox;
    column->setObjectName("column");
    column->addItems(columns);
    QLineEdit* name = lineEditOf(
        "newName", QObject::tr("A backend, with a variant if it has one: rocm, cpu/asan"));
    dialog->form().addRow(QObject::tr("The &column"), column);
    dialog->form().addRow(QObject::tr("is &really"), name);
    const auto check = [=] {
        const auto wanted = name->text().trimmed();
        const bool merges =
            wanted != column->currentText() && columns.contains(wanted, Qt::CaseInsensitive);
        dialog->showHint(merges ? QObject::tr("The run has that column, so the two are merged. "
                                              "Only a new import parts them again.")
                                : QObject::tr("Notes follow their cells, and later imports to this "
                                              "run follow the correction."));
        dialog->allowAccepting(!columns.isEmpty() && !wanted.isEmpty()
                               && wanted != column->currentText());
    };
    QObject::connect(name, &QLineEdit::textChanged, dialog, check);
    QObject::connect(column, &QComboBox::currentIndexChanged, dialog, check);
    QObject::connect(dialog, &QDialog::accepted, parent,
                     [=] { chosen(column->currentText(), name->text().trimmed()); });
    check();
    dialog->open();
}

} // namespace crosshatch
