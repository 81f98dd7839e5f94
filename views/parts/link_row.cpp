#include "views/parts/link_row.h"

#include "models/items/origin_text.h"
#include "models/items/qt_text.h"
#include "views/intents.h"
#include "views/parts/chip.h"
#include "views/parts/flow_layout.h"

namespace crosshatch {

LinkRow::LinkRow(Intents& intents) : m_intents(intents), m_layout(new FlowLayout(this))
{
    hide();
}

void LinkRow::clear()
{
    m_layout->clear();
    m_addresses.clear();
    hide();
}

void LinkRow::addCommand(const QString& label, const std::function<void()>& act)
{
    auto* chip = new Chip(label, Hue::Blue);
    chip->setObjectName(label);
    chip->setCheckable(false);
    connect(chip, &Chip::clicked, this, act);
    m_layout->addWidget(chip);
    show();
}

void LinkRow::addLink(const QString& label, const QString& address)
{
    constexpr qsizetype mostLinks = 8;
    if (address.isEmpty() || m_addresses.contains(address) || m_addresses.size() == mostLinks)
        return;
    m_addresses << address;
    addCommand(label + " ↗", [this, address] { Q_EMIT m_intents.openLink(address); });
    m_layout->itemAt(m_layout->count() - 1)->widget()->setToolTip(plainToolTip(address));
}

void LinkRow::addLinks(std::span<const Link> links)
{
    for (const Link& link : links)
        addLink((link.kind == Link::Kind::PullRequest ? tr("PR %1") : tr("Issue %1"))
                    .arg(toQt(link.label)),
                toQt(link.url));
}

void LinkRow::addCommit(const CommitInfo& commit)
{
    addLink(tr("Commit %1").arg(shortId(commit)), toQt(commit.url));
    addLinks(commit.links);
}

} // namespace crosshatch
