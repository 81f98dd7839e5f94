#pragma once

#include "models/domain/origin.h"

#include <QWidget>

#include <functional>
#include <span>

namespace crosshatch {

class FlowLayout;
class Intents;

/// Buttons that lead elsewhere. Their labels are never markup, as a QLabel's links would be.
class LinkRow : public QWidget {
    Q_OBJECT
public:
    explicit LinkRow(Intents& intents);

    void clear();
    void addCommand(const QString& label, const std::function<void()>& act);
    /// Left out if the address is empty, or the row has it already.
    void addLink(const QString& label, const QString& address);
    void addLinks(std::span<const Link> links);
    /// The commit, and the pull request and issues that it names.
    void addCommit(const CommitInfo& commit);

private:
    Intents& m_intents;
    FlowLayout* m_layout;
    QStringList m_addresses;
};

} // namespace crosshatch
