#pragma once

#include <QStringList>

#include <functional>

class QWidget;

namespace crosshatch {

void askToRenameColumn(
    QWidget* parent, const QStringList& columns,
    const std::function<void(const QString& column, const QString& newName)>& chosen);

} // namespace crosshatch
