#include "app/gui/frame_viewer.h"

#include "models/items/qt_text.h"
#include "models/triage/failures/frame_sources.h"
#include "views/dialogs/large_dialog.h"
#include "views/inspector/site_view.h"
#include "views/parts/layouts.h"
#include "views/parts/source_view.h"

#include <optional>

namespace crosshatch {
namespace {

QString describeFit(const FrameSource& found, const TracebackFrame& frame)
{
    switch (found.fit) {
    case FrameSource::Fit::Moved:
        return QObject::tr("it ran as line %1, so these sources are of another revision")
            .arg(frame.line);
    case FrameSource::Fit::Different:
        return QObject::tr("this file does not have the code that ran: %1").arg(toQt(frame.code));
    case FrameSource::Fit::Same:
        break;
    }
    return frame.function.empty() ? QObject::tr("a frame")
                                  : QObject::tr("in %1").arg(toQt(frame.function));
}

} // namespace

FrameViewer::FrameViewer(Workbench& bench, QWidget& window) : m_bench(bench), m_window(window)
{
    connect(&bench.intents, &Intents::showFrame, this, &FrameViewer::show);
    connect(&bench, &Workbench::resultsChanged, &m_finding, &Job::abandon);
    connect(&m_finding, &Job::failed, &bench.intents, &Intents::fail);
}

void FrameViewer::show(const TracebackFrame& frame)
{
    if (!m_bench.opened().sources)
        return Q_EMIT m_bench.intents.chooseRepository();
    m_finding.start(
        [opened = m_bench.opened(), frame](const std::stop_token&) {
            return FrameSources(opened.freshSources()->trees()).find(frame);
        },
        [this, frame](const std::optional<FrameSource>& found) {
            if (!found)
                return Q_EMIT m_bench.intents.confirm(
                    tr("The sources lack %1. Add its folder under File › Repository and Sources.")
                        .arg(toQt(frame.path)));
            auto* view = new SiteView(m_bench.intents, false);
            QDialog* dialog =
                largeDialogOf(&m_window, "frame", tr("Source"), columnOf({view}), 0.75);
            dialog->open();
            view->showSites(
                {{tr("The frame"), describeFit(*found, frame), found->location, false}});
            view->findChild<SourceView*>()->setFocus();
        });
}

} // namespace crosshatch
