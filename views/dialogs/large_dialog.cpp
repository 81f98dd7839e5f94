#include "views/dialogs/large_dialog.h"

#include "views/parts/layouts.h"

#include <QDialogButtonBox>
#include <QPushButton>

namespace crosshatch {

QDialog* largeDialogOf(QWidget* parent, const char* name, const QString& title, QLayout* content,
                       qreal share)
{
    QDialog* dialog = withName(new QDialog(parent), name, title);
    dialog->setWindowTitle(title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QPushButton* close = buttons->button(QDialogButtonBox::Close);
    close->setIcon({});
    close->setAutoDefault(false);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    dialog->setLayout(pageOf({stretched(content), buttons}));
    dialog->resize(parent->window()->size() * share);
    return dialog;
}

} // namespace crosshatch
