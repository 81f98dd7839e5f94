#pragma once

#include <QFile>

#include <filesystem>

namespace crosshatch {

inline std::filesystem::path toPath(const QString& path)
{
    return QFile::encodeName(path).toStdString();
}

} // namespace crosshatch
