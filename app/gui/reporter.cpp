#include "app/gui/reporter.h"

#include "app/usecases/results/write_report.h"
#include "models/items/qt_text.h"
#include "views/dialogs/form_dialog.h"
#include "views/dialogs/questions.h"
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
    auto* dialog = new FormDialog(m_matrixPage.window(), tr("Report"), tr("Save…"));
    std::map<ReportTopic, QCheckBox*> topics;
    for (const auto& [topic, title] : {std::pair(ReportTopic::Review, tr("The &review's findings")),
                                       {ReportTopic::Diff, tr("The c&hanges from the base")},
                                       {ReportTopic::Gap, tr("The &gap to the reference")},
                                       {ReportTopic::Clusters, tr("The c&lusters of failures")}}) {
        const bool isPossible = matrix->base() || topic > ReportTopic::Diff;
        QCheckBox* box = dialog->addCheck("topic", title, isPossible,
                                          topics.empty() ? tr("Include") : QString());
        box->setEnabled(isPossible);
        topics[topic] = box;
    }
    QComboBox* format = dialog->add("format", tr("&Format"), new QComboBox);
    format->addItem(tr("Markdown, sized for a comment (*.md)"), int{raw(Format::Markdown)});
    format->addItem(tr("One HTML file (*.html)"), int{raw(Format::Html)});
    format->addItem(tr("CSV (*.csv)"), int{raw(Format::Csv)});
    format->addItem(tr("JSON Lines (*.jsonl)"), int{raw(Format::JsonLines)});
    QCheckBox* filtered =
        dialog->addCheck("filtered", tr("&Only what the matrix shows"), false, tr("Cells"));
    filtered->setEnabled(!filter.isEmpty());
    filtered->setToolTip(plainToolTip(filter));
    const QCheckBox* notes = dialog->addCheck("withNotes", tr("With their &notes"), true);

    const auto request = [=] {
        ReportRequest wanted{.format = static_cast<Format>(format->currentData().toInt()),
                             .filter = filtered->isChecked() ? filter.toStdString() : "",
                             .omitsNotes = !notes->isChecked()};
        for (const auto& [topic, box] : topics) {
            if (box->isChecked())
                wanted.topics.push_back(topic);
        }
        return wanted;
    };
    QPushButton* copy = dialog->addButton(tr("&Copy"), QDialogButtonBox::ActionRole, [=, this] {
        write(request(), filtered->isChecked(), {});
    });
    copy->setObjectName("copyReport");
    const auto save = [=, this] {
        askWhereToSave(m_matrixPage.window(), tr("Save Report"), "report", format->currentText(),
                       std::bind_front(&Reporter::write, this, request(), filtered->isChecked()));
    };
    dialog->ask(save, [=] {
        const ReportRequest wanted = request();
        const auto objection = wanted.topics.empty() ? tr("Tick what the report should hold.")
                               : isForPrograms(wanted.format) && wanted.topics.size() > 1
                                   ? tr("This format holds one table, so tick only one.")
                                   : QString();
        dialog->showObjection(objection);
        copy->setEnabled(objection.isEmpty());
    });
}

void Reporter::write(ReportRequest request, bool isFiltered, const QString& file)
{
    const OpenedResults& opened = m_bench.opened();
    request.store = opened.request.store;
    request.sources = opened.changeSources();
    if (!opened.matrix->head().columns.empty())
        request.reference = opened.matrix->columns()[m_bench.reference()].name;
    const auto kept =
        isFiltered ? std::make_shared<const Selection>(m_matrixPage.model().kept()) : nullptr;

    using Written = std::pair<QByteArray, std::vector<Diagnostic>>;
    m_writing.start(
        [request, kept, matrix = opened.matrix](const std::stop_token& stop) {
            std::ostringstream text;
            auto warnings = writeReport(*matrix, kept.get(), request, text, stop).warnings;
            return Written(QByteArray::fromStdString(std::move(text).str()), std::move(warnings));
        },
        [this, file](const Written& written) {
            m_bench.warn(written.second);
            if (file.isEmpty())
                Q_EMIT m_bench.intents.copy(QString::fromUtf8(written.first), tr("the report"));
            else
                Q_EMIT m_bench.intents.save(file, written.first);
        });
    showWorkOf(m_matrixPage.window(), m_writing, tr("Writing the report…"));
}

} // namespace crosshatch
