#include "app/gui/desktop.h"

#include "app/gui/editor.h"
#include "views/dialogs/questions.h"

#include <QClipboard>
#include <QDesktopServices>
#include <QGuiApplication>
#include <QUrl>

namespace crosshatch {

Desktop::Desktop(Workbench& bench, QWidget& window) : m_bench(bench), m_window(window)
{
    Intents* intents = &bench.intents;
    connect(intents, &Intents::openLink, this, &Desktop::openLink);
    connect(intents, &Intents::openInEditor, this, &Desktop::openInEditor);
    connect(intents, &Intents::save, this, [&bench](const QString& path, const QByteArray& bytes) {
        bench.save(path, [bytes] { return bytes.toStdString(); });
    });
    connect(intents, &Intents::copy, this, [intents](const QString& text, const QString& what) {
        QGuiApplication::clipboard()->setText(text);
        Q_EMIT intents->confirm(tr("Copied %1.").arg(what));
    });
    connect(&m_editing, &Job::failed, intents, &Intents::fail);
}

void Desktop::askForEditor(const std::function<void()>& then)
{
    askForText(&m_window, tr("Editor Command"),
               tr("The command that opens a file (%f) at a line (%l),\nsuch as: code --goto %f:%l  "
                  "  or: xterm -e vim +%l %f"),
               m_bench.preferences.value("editor").toString(),
               [this, then](const QString& command) {
                   m_bench.preferences.set("editor", command.trimmed());
                   if (then && !command.trimmed().isEmpty())
                       then();
               });
}

void Desktop::openLink(const QString& link)
{
    const QUrl url(link.trimmed());
    if (!url.isValid() || url.host().isEmpty()
        || (url.scheme() != "http" && url.scheme() != "https"))
        Q_EMIT m_bench.intents.fail(
            tr("%1: not opened, since it is no http or https link").arg(link));
    else if (!QDesktopServices::openUrl(url))
        Q_EMIT m_bench.intents.copy(link, tr("the link, since no browser could be started"));
}

void Desktop::openInEditor(const Location& location)
{
    m_editing.start(
        [chosen = m_bench.preferences.value("editor").toString(),
         sources = m_bench.opened().request.sources,
         location](const std::stop_token&) -> std::optional<QString> {
            const auto command = chosen.isEmpty() ? usualEditorCommand() : chosen;
            return command.isEmpty() ? std::nullopt
                                     : std::optional(startEditor(command, sources, location));
        },
        [this, location](const std::optional<QString>& remark) {
            if (!remark)
                askForEditor([this, location] { openInEditor(location); });
            else if (!remark->isEmpty())
                Q_EMIT m_bench.intents.confirm(*remark);
        });
}

} // namespace crosshatch
