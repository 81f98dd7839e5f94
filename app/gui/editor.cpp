#include "app/gui/editor.h"

#include "app/gui/state/qt_paths.h"
#include "models/patch/actions/basket.h"

#include <QProcess>
#include <QStandardPaths>

namespace crosshatch {
namespace {

std::filesystem::path fileOnDisk(const SourceOptions& sources, const SourceFile& file)
{
    for (const auto& folder :
         file.inRepository ? std::vector{sources.repository} : sources.folders) {
        if (std::error_code ignored; is_regular_file(folder / file.path, ignored))
            return folder / file.path;
    }
    throw Error(file.path, "is not in the working tree, so no editor can open it");
}

} // namespace

QString usualEditorCommand()
{
    // Never the desktop's choice for the file: for a script, that may be to run it.
    for (QString command :
         {"code --goto %f:%l", "codium --goto %f:%l", "subl %f:%l", "qtcreator -client %f:%l",
          "kate --line %l %f", "gnome-text-editor +%l %f", "gedit +%l %f", "geany +%l %f",
          "gvim +%l %f"}) {
        if (!QStandardPaths::findExecutable(command.section(' ', 0, 0)).isEmpty())
            return command;
    }
    return {};
}

QStringList editorArguments(const QString& command, const QString& file, std::uint32_t line)
{
    QStringList words = QProcess::splitCommand(command.contains("%f") ? command : command + " %f");
    for (QString& word : words)
        word.replace("%l", QString::number(line)).replace("%f", file);
    return words;
}

QString startEditor(const QString& command, const SourceOptions& sources, const Location& location)
{
    QFile file(fromPath(fileOnDisk(sources, *location.file)));
    if (!file.open(QIODevice::ReadOnly))
        throw Error(file.fileName().toStdString(), file.errorString().toStdString());
    const auto place = findCollectedSite(collectedSite(location), file.readAll().toStdString());
    const auto words = editorArguments(command, file.fileName(),
                                       std::max(place ? place->line : location.line, 1U));
    if (!QProcess::startDetached(words.front(), words.mid(1)))
        throw Error(words.front().toStdString(),
                    "cannot be started. Choose another with Edit › Editor Command");
    return place ? QString()
                 : QObject::tr("The file on disk has changed here, so the line may be another.");
}

} // namespace crosshatch
