#pragma once

#include <QStringList>

#include <functional>
#include <optional>

class QWidget;

namespace crosshatch {

struct PullSource {
    QString title;
    /// What it takes for a target.
    QString example;
    QString defaultUrl;
    /// The environment variable that its token is read from.
    QString secretVariable;
    /// The one that the user gave last.
    QString url;
};

struct PullChoice {
    /// An index of the sources that were offered.
    int source = 0;
    QString target;
    QString project;
    QString url;
    QStringList only;
    bool withBase = true;
    bool refresh = false;
};

struct PullAdvice {
    /// The source that suits a pasted link.
    std::function<std::optional<int>(const QString& target)> sourceOf;
    /// Empty if the choice can be pulled.
    std::function<QString(const PullChoice&)> objectionTo;
};

void askWhatToPull(QWidget* parent, const QList<PullSource>& sources, const PullAdvice& advice,
                   const std::function<void(const PullChoice&)>& chosen);

} // namespace crosshatch
