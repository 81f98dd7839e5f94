#include "views/cause_view.h"

#include "models/items/qt_text.h"
#include "views/plain_label.h"
#include "views/source_view.h"

#include <QComboBox>
#include <QVBoxLayout>

namespace crosshatch {
namespace {

QString describe(const Cause& cause)
{
    return toQt(cause.site.location.place()) + "  ·  " + toQt(cause.site.kind) + ", "
           + toQt(nameOf(cause.confidence));
}

QString describeOrigin(const Cause& cause)
{
    const CommitInfo& commit = cause.origin.commit;
    const auto id = toQt(commit.id).left(10);
    switch (cause.origin.certainty) {
    case Origin::Certainty::NoHistory:
        return cause.site.location.file->inRepository
                   ? CauseView::tr("Its history could not be followed")
                   : CauseView::tr("Outside the repository, so it has no history here");
    case Origin::Certainty::NotCommitted:
        return CauseView::tr("Not committed yet");
    case Origin::Certainty::AtOrBefore:
        return CauseView::tr("Introduced at or before %1 (%2); older history cannot be read")
            .arg(id, toQt(commit.date()));
    case Origin::Certainty::Exact:
        break;
    }
    return CauseView::tr("Introduced in %1 by %2 on %3")
        .arg(id, toQt(commit.author), toQt(commit.date()));
}

} // namespace

CauseView::CauseView(QWidget* parent)
    : QWidget(parent),
      m_chooser(new QComboBox),
      m_place(new PlainLabel("place")),
      m_origin(new PlainLabel("origin")),
      m_subject(new PlainLabel("subject")),
      m_source(new SourceView)
{
    m_chooser->setAccessibleName(tr("Causes"));
    m_chooser->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_place->setBold();
    m_subject->setHue(Hue::Grey);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    for (QWidget* part : std::initializer_list<QWidget*>{m_chooser, m_place, m_origin, m_subject})
        layout->addWidget(part);
    layout->addWidget(m_source, 1);
    connect(m_chooser, &QComboBox::activated, this, &CauseView::showChosen);
}

void CauseView::showCauses(std::vector<Cause> causes)
{
    m_causes = std::move(causes);
    m_originStatus = tr("Looking for the commit…");
    m_chooser->clear();
    for (const Cause& cause : m_causes) {
        const auto role = m_chooser->count() == 0 ? tr("Responsible") : tr("Also matches");
        m_chooser->addItem(tr("%1 (%2 of %3): %4")
                               .arg(role, numberForUser(m_chooser->count() + 1),
                                    numberForUser(m_causes.size()),
                                    toQt(cause.site.location.place())));
    }
    m_chooser->setVisible(m_causes.size() > 1);
    showChosen();
}

void CauseView::showOrigins(std::vector<Cause> causes)
{
    m_causes = std::move(causes);
    m_originStatus.clear();
    showOrigin();
}

void CauseView::showOriginFailure(const QString& message)
{
    m_originStatus = tr("The history cannot be read: %1").arg(message);
    showOrigin();
}

void CauseView::showChosen()
{
    const Cause& cause = m_causes[static_cast<std::size_t>(m_chooser->currentIndex())];
    m_place->setPlainText(describe(cause));
    m_source->showLocation(cause.site.location);
    showOrigin();
}

void CauseView::showOrigin()
{
    const Cause& cause = m_causes[static_cast<std::size_t>(m_chooser->currentIndex())];
    m_origin->setPlainText(m_originStatus.isEmpty() ? describeOrigin(cause) : m_originStatus);
    const bool isExact = cause.origin.certainty == Origin::Certainty::Exact;
    m_subject->setPlainText(isExact ? "“" + toQt(cause.origin.commit.subject) + "”" : "");
}

} // namespace crosshatch
