#include "app/gui/pull_dialog.h"

#include "importers/results/remote/pull_service.h"
#include "models/items/qt_text.h"
#include "views/dialogs/form_dialog.h"

namespace crosshatch {
namespace {

/// Empty if it can be pulled.
QString objectionToPull(const PullOptions& options)
{
    const remote::PullService& service = remote::serviceNamed(options.service);
    try {
        parsePullTarget(service, options.target, options.project);
    } catch (const Error& error) {
        return error.what();
    }
    // It would be kept with the settings.
    if (toQt(options.url).contains('@'))
        return QObject::tr("Leave the user and password out of the server's URL.");
    const bool lacksServer = options.url.empty() && serviceUrl(service).empty();
    return lacksServer ? QObject::tr("Give the server's URL.") : QString();
}

QString serverKey(const remote::PullService& service)
{
    return "servers/" + QString::fromUtf8(service.name);
}

} // namespace

void askWhatToPull(QWidget* parent, Preferences& preferences,
                   const std::function<void(const PullOptions&)>& chosen)
{
    auto* dialog = new FormDialog(parent, QObject::tr("Pull Results"), QObject::tr("Pull"));
    QLineEdit* target = dialog->addLine("target", QObject::tr("&Link or id"));
    QComboBox* services = dialog->add("service", QObject::tr("&From"), new QComboBox);
    for (const remote::PullService* one : remote::pullServices())
        services->addItem(QObject::tr(one->wording.title));
    const QLineEdit* project = dialog->addLine("project", QObject::tr("&Project"),
                                               QObject::tr("owner/name, unless a link names it"));
    const QLineEdit* only =
        dialog->addLine("only", QObject::tr("&Only"),
                        QObject::tr("Words from the names of jobs or artifacts; all if empty"));
    QLineEdit* url = dialog->addLine("url", QObject::tr("&Server"));
    const QCheckBox* withBase =
        dialog->addCheck("withBase", QObject::tr("Also the merge &base, where it is known"), true);
    const QCheckBox* refresh =
        dialog->addCheck("refresh", QObject::tr("&Download again what is in the cache"));

    const auto service = [services]() -> const remote::PullService& {
        return *remote::pullServices().at(static_cast<std::size_t>(services->currentIndex()));
    };
    const auto options = [=] {
        const auto typed = [](const QLineEdit* edit) {
            return edit->text().trimmed().toStdString();
        };
        PullOptions wanted{service().name, typed(target), typed(project), typed(url)};
        for (const QString& word : only->text().replace(',', ' ').split(' ', Qt::SkipEmptyParts))
            wanted.only.push_back(word.toStdString());
        wanted.withoutBase = !withBase->isChecked();
        wanted.refresh = refresh->isChecked();
        return wanted;
    };
    const auto showService = [=, &preferences] {
        const auto usual = toQt(serviceUrl(service()));
        target->setPlaceholderText(QObject::tr(service().wording.hint));
        url->setPlaceholderText(usual.isEmpty() ? QObject::tr("Its URL") : usual);
        url->setText(preferences.value(serverKey(service())).toString());
    };
    QObject::connect(services, &QComboBox::currentIndexChanged, dialog, showService);
    QObject::connect(target, &QLineEdit::textChanged, dialog, [=] {
        // A link to a commit suits several services, so a choice that works is left alone.
        if (const auto suited = remote::serviceOfLink(options().target);
            suited && !objectionToPull(options()).isEmpty())
            services->setCurrentIndex(static_cast<int>(*suited));
    });
    const auto check = [=] {
        const bool isBlank = options().target.empty();
        if (const auto objection = isBlank ? QString() : objectionToPull(options());
            !objection.isEmpty())
            return dialog->showObjection(objection);
        dialog->showHint(QObject::tr("A token or password is read from $%1, and is never stored.")
                             .arg(toQt(service().secretVariables.front())));
        dialog->allowAccepting(!isBlank);
    };
    const auto pull = [=, &preferences] {
        preferences.set(serverKey(service()), toQt(options().url));
        chosen(options());
    };
    showService();
    dialog->ask(pull, check);
}

} // namespace crosshatch
