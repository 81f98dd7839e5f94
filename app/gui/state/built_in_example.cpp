#include "app/gui/state/built_in_example.h"

#include <QDirIterator>

/// A static library's resources are linked only if something names them, outside any namespace.
static void linkResources()
{
    Q_INIT_RESOURCE(resources);
}

namespace crosshatch {

Example builtInExample()
{
    linkResources();
    const QDir root(":/example");
    std::map<std::string, std::string> files;
    for (QDirIterator entries(root.path(), QDir::Files, QDirIterator::Subdirectories);
         entries.hasNext();) {
        QFile file(entries.next());
        if (!file.open(QIODevice::ReadOnly))
            throw Error(file.fileName().toStdString(), file.errorString().toStdString());
        files[root.relativeFilePath(file.fileName()).toStdString()] = file.readAll().toStdString();
    }
    return unpackExample(files);
}

} // namespace crosshatch
