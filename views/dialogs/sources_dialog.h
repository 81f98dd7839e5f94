#pragma once

#include <QStringList>

#include <functional>

class QWidget;

namespace crosshatch {

struct SourceChoice {
    QString repository;
    QString revision;
    QStringList folders;
};

void askForSources(QWidget* parent, const SourceChoice& current,
                   const std::function<void(const SourceChoice&)>& chosen);

} // namespace crosshatch
