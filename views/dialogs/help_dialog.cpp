#include "views/dialogs/help_dialog.h"

#include "views/dialogs/large_dialog.h"
#include "views/intents.h"
#include "views/parts/layouts.h"

#include <QAbstractTextDocumentLayout>
#include <QFile>
#include <QListWidget>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

#include <utility>

namespace crosshatch {
namespace {

/// As the links of the manual spell a heading.
QString anchorOfHeading(const QString& heading)
{
    static const QRegularExpression signs("[^\\w -]");
    return heading.toLower().remove(signs).replace(' ', '-');
}

class ManualView : public QTextBrowser {
public:
    explicit ManualView(Intents& intents) : m_intents(intents)
    {
        setObjectName("manual");
        setAccessibleName(tr("Manual"));
        setOpenLinks(false);
        document()->setDocumentMargin(14);
        connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
            if (link.isRelative())
                follow(link);
            else
                Q_EMIT m_intents.openLink(link.toString());
        });
    }

    void follow(const QUrl& link)
    {
        static const QRegularExpression picture(R"(^!\[.*$)", QRegularExpression::MultilineOption);
        if (!link.path().isEmpty()) {
            QFile page(":/docs/" + link.path());
            setMarkdown(page.open(QIODevice::ReadOnly)
                            ? QString::fromUtf8(page.readAll()).remove(picture)
                            : tr("This page is only in the manual that comes with the sources."));
            restyle();
        }
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            if (block.blockFormat().headingLevel() > 0
                && anchorOfHeading(block.text()) == link.fragment()) {
                setTextCursor(QTextCursor(block));
                // The whole page must be laid out, for the scroll bar to reach the heading.
                document()->documentLayout()->blockBoundingRect(document()->lastBlock());
                verticalScrollBar()->setValue(
                    qRound(document()->documentLayout()->blockBoundingRect(block).top()) - 8);
                return;
            }
        }
    }

private:
    /// Qt sets Markdown with no room above a heading or inside a table.
    void restyle()
    {
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            QTextBlockFormat format = block.blockFormat();
            format.setTopMargin(16);
            format.setBottomMargin(6);
            if (format.headingLevel() > 1)
                QTextCursor(block).setBlockFormat(format);
        }
        for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
            if (auto* table = qobject_cast<QTextTable*>(frame)) {
                QTextTableFormat format = table->format();
                format.setBorderCollapse(true);
                format.setBorder(1);
                format.setBorderBrush(palette().mid());
                format.setCellPadding(4);
                format.setTopMargin(6);
                format.setBottomMargin(6);
                table->setFormat(format);
            }
        }
    }

    Intents& m_intents;
};

} // namespace

void openHelp(QWidget* parent, Intents& intents, const QString& link)
{
    auto* topics = withName(new QListWidget, "topics", QObject::tr("Topics"));
    for (const auto& [title, target] : {std::pair(QObject::tr("The window"), "window.md"),
                                        {QObject::tr("Words"), "glossary.md"},
                                        {QObject::tr("Keys"), "window.md#keys"},
                                        {QObject::tr("Queries"), "queries.md"},
                                        {QObject::tr("Results"), "results.md"},
                                        {QObject::tr("Changes and findings"), "findings.md"},
                                        {QObject::tr("Gap and clusters"), "triage.md"},
                                        {QObject::tr("Skips"), "skips.md"},
                                        {QObject::tr("Patches"), "patches.md"},
                                        {QObject::tr("Trials"), "trials.md"},
                                        {QObject::tr("The recorder"), "recorder.md"},
                                        {QObject::tr("Projects"), "projects.md"},
                                        {QObject::tr("Other suites"), "other-suites.md"}})
        (new QListWidgetItem(title, topics))->setData(Qt::UserRole, target);
    topics->setFixedWidth(topics->sizeHintForColumn(0) + 24);
    auto* manual = new ManualView(intents);
    QObject::connect(topics, &QListWidget::itemSelectionChanged, manual, [topics, manual] {
        for (const QListWidgetItem* topic : topics->selectedItems())
            manual->follow(topic->data(Qt::UserRole).toString());
    });
    QDialog* dialog = largeDialogOf(parent, "help", QObject::tr("Help"),
                                    rowOf({topics, stretched(manual)}), 0.85);
    manual->setFocus();
    dialog->open();
    manual->follow(link);
}

} // namespace crosshatch
