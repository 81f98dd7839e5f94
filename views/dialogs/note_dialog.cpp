#include "views/dialogs/note_dialog.h"

#include "models/items/qt_text.h"
#include "views/dialogs/form_dialog.h"

namespace crosshatch {
namespace {

/// Nothing if the notes differ in that part.
std::optional<QString> commonPart(const std::vector<NoteText>& texts, std::string NoteText::*part)
{
    const auto& first = texts.front().*part;
    return std::ranges::count(texts, first, part) == std::ssize(texts) ? std::optional(toQt(first))
                                                                       : std::nullopt;
}

std::optional<std::string> ifEdited(const QLineEdit& edit)
{
    return edit.isModified() ? std::optional(edit.text().trimmed().toStdString()) : std::nullopt;
}

} // namespace

void askForNote(QWidget* parent, std::size_t cellCount, const std::vector<NoteText>& texts,
                const std::function<void(const NoteChange&)>& chosen)
{
    const auto differs = QObject::tr("(differs; left as it is)");
    auto* dialog =
        new FormDialog(parent, QObject::tr("Note on %1").arg(countedForUser(cellCount, "cell")),
                       QObject::tr("Save"));
    auto* status = dialog->add("status", QObject::tr("&Status"), new QComboBox);
    status->addItem(QObject::tr("(none)"), QString(""));
    for (const auto name : noteStatuses)
        status->addItem(toQt(name), toQt(name));
    const auto commonStatus = commonPart(texts, &NoteText::status);
    status->setPlaceholderText(commonStatus.value_or(differs));
    status->setCurrentIndex(commonStatus ? status->findData(*commonStatus) : -1);

    const auto addPart = [&](const char* name, const QString& label, std::string NoteText::*part) {
        const auto common = commonPart(texts, part);
        QLineEdit* edit = dialog->addLine(name, label, common ? QString() : differs);
        edit->setText(common.value_or(QString()));
        return edit;
    };
    QLineEdit* owner = addPart("owner", QObject::tr("&Owner"), &NoteText::owner);
    QLineEdit* comment = addPart("comment", QObject::tr("Co&mment"), &NoteText::comment);
    QLineEdit* link = addPart("link", QObject::tr("&Issue link"), &NoteText::link);
    comment->setFocus();

    QPushButton* remove =
        dialog->addButton(QObject::tr("&Remove the Note"), QDialogButtonBox::ResetRole,
                          [chosen] { chosen({.clears = true}); });
    remove->setEnabled(!std::ranges::all_of(texts, &NoteText::empty));
    dialog->ask([=] {
        const auto newStatus = status->currentIndex() < 0
                                   ? std::nullopt
                                   : std::optional(status->currentData().toString().toStdString());
        chosen({newStatus, ifEdited(*owner), ifEdited(*comment), ifEdited(*link)});
    });
}

} // namespace crosshatch
