#include "app/gui/reporter.h"

#include "app/usecases/results/write_report.h"
#include "views/dialogs/questions.h"
#include "views/dialogs/report_dialog.h"
#include "views/matrix/matrix_page.h"

#include <sstream>

namespace crosshatch {

Reporter::Reporter(Workbench& bench, MatrixPage& matrixPage)
    : m_bench(bench), m_matrixPage(matrixPage)
{
    connect(&m_writing, &Job::failed, &bench.intents, &Intents::fail);
}

void Reporter::ask()
{
    const MatrixPtr& matrix = m_bench.opened().matrix;
    const bool showsRows = m_matrixPage.model().matrix() == matrix;
    const auto filter =
        showsRows ? (m_matrixPage.scope().title + ' ' + m_matrixPage.query()).trimmed() : QString();
    askForReport(m_matrixPage.window(), matrix->base() != nullptr, filter,
                 [this](const ReportChoice& choice) { write(choice); });
}

void Reporter::write(const ReportChoice& choice)
{
    const OpenedResults& opened = m_bench.opened();
    ReportRequest request{opened.request.store,
                          {},
                          fromName<Format>(reportFormatNames, choice.format.toStdString()).value(),
                          opened.changeSources()};
    request.omitsNotes = !choice.hasNotes;
    for (const QString& topic : choice.topics)
        request.topics.push_back(
            fromName<ReportTopic>(reportTopicNames, topic.toStdString()).value());
    if (!opened.matrix->head().columns.empty())
        request.reference = opened.matrix->columns()[m_bench.reference()].name;
    const auto kept = choice.isFiltered
                          ? std::make_shared<const Selection>(m_matrixPage.model().kept())
                          : nullptr;

    using Written = std::pair<QByteArray, std::vector<Diagnostic>>;
    m_writing.start(
        [request, kept, matrix = opened.matrix](const std::stop_token& stop) {
            std::ostringstream text;
            auto warnings = writeReport(*matrix, kept.get(), request, text, stop).warnings;
            return Written(QByteArray::fromStdString(std::move(text).str()), std::move(warnings));
        },
        [this, file = choice.file](const Written& written) {
            m_bench.warn(written.second);
            if (file.isEmpty())
                Q_EMIT m_bench.intents.copy(QString::fromUtf8(written.first), tr("the report"));
            else
                Q_EMIT m_bench.intents.save(file, written.first);
        });
    showWorkOf(m_matrixPage.window(), m_writing, tr("Writing the report…"));
}

} // namespace crosshatch
