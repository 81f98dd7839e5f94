#pragma once

#include "app/usecases/sources/sources.h"

#include <QStringList>

namespace crosshatch {

/// The command of the first well-known editor that is installed; empty if there is none.
QString usualEditorCommand();

/// Splits the command into words before `%f` and `%l` are filled in, so that no shell and no
/// quoting sees the file's name. Without `%f`, the file comes last.
QStringList editorArguments(const QString& command, const QString& file, std::uint32_t line);

/// Starts the editor on the file as it is on disk. Returns what the user should know about the
/// line, if anything. Throws Error.
QString startEditor(const QString& command, const SourceOptions& sources, const Location& location);

} // namespace crosshatch
