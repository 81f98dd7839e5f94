#include "app/gui/state/recent_requests.h"

#include "app/gui/state/preferences.h"
#include "app/gui/state/qt_paths.h"
#include "app/usecases/results/notes.h"
#include "models/items/qt_text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace crosshatch {
namespace {

QString recentKey(const std::filesystem::path& store)
{
    return "recent/" + keyOfStore(store);
}

void saveRecent(Preferences& preferences, const std::filesystem::path& store,
                const std::vector<OpenRequest>& requests)
{
    constexpr qsizetype mostKept = 12;
    QJsonArray list;
    for (const OpenRequest& request : requests) {
        QJsonArray folders;
        for (const auto& folder : request.sources.folders)
            folders << fromPath(folder);
        if (list.size() < mostKept) {
            list << QJsonObject{{"base", toQt(request.base)},
                                {"head", toQt(request.head)},
                                {"repository", fromPath(request.sources.repository)},
                                {"revision", toQt(request.sources.revision)},
                                {"sources", folders},
                                {"at", qint64{request.rememberedAt.value_or(0)}}};
        }
    }
    preferences.set(recentKey(store),
                    QString::fromUtf8(QJsonDocument(list).toJson(QJsonDocument::Compact)));
}

} // namespace

std::vector<OpenRequest> recentRequests(const Preferences& preferences,
                                        const std::filesystem::path& store)
{
    std::vector<OpenRequest> requests;
    for (const QJsonValue json :
         QJsonDocument::fromJson(preferences.value(recentKey(store)).toString().toUtf8()).array()) {
        SourceOptions sources{toPath(json["repository"].toString()),
                              json["revision"].toString().toStdString()};
        for (const QJsonValue folder : json["sources"].toArray())
            sources.folders.push_back(toPath(folder.toString()));
        requests.push_back({store,
                            {},
                            json["base"].toString().toStdString(),
                            json["head"].toString().toStdString(),
                            std::move(sources),
                            json["at"].toInteger()});
    }
    return requests;
}

void rememberRequest(Preferences& preferences, OpenRequest request)
{
    auto requests = recentRequests(preferences, request.store);
    std::erase_if(requests, [&](const OpenRequest& old) {
        return old.head.empty() || (old.base == request.base && old.head == request.head);
    });
    request.rememberedAt = secondsNow();
    requests.insert(requests.begin(), request);
    saveRecent(preferences, request.store, requests);
}

void renameRecentRun(Preferences& preferences, const std::filesystem::path& store,
                     const std::string& run, const std::string& newName)
{
    auto requests = recentRequests(preferences, store);
    for (OpenRequest& request : requests) {
        for (std::string* name : {&request.base, &request.head})
            *name = *name == run ? newName : *name;
    }
    saveRecent(preferences, store, requests);
}

} // namespace crosshatch
