#include "app/gui/state/recent_requests.h"

#include "app/gui/state/preferences.h"
#include "app/gui/state/qt_paths.h"
#include "models/domain/clock.h"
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

QString projectsKey(const std::filesystem::path& store)
{
    return "projects/" + keyOfStore(store);
}

QJsonDocument jsonUnder(const Preferences& preferences, const QString& key)
{
    return QJsonDocument::fromJson(preferences.value(key).toString().toUtf8());
}

void keepJson(Preferences& preferences, const QString& key, const QJsonDocument& json)
{
    preferences.set(key, QString::fromUtf8(json.toJson(QJsonDocument::Compact)));
}

QJsonObject sourcesAsJson(const SourceOptions& sources)
{
    QJsonArray folders;
    for (const auto& folder : sources.folders)
        folders << fromPath(folder);
    return {{"repository", fromPath(sources.repository)}, {"sources", folders}};
}

SourceOptions sourcesFromJson(const QJsonValue& json)
{
    SourceOptions sources{toPath(json["repository"].toString()),
                          json["revision"].toString().toStdString()};
    for (const QJsonValue folder : json["sources"].toArray())
        sources.folders.push_back(toPath(folder.toString()));
    return sources;
}

void saveRecent(Preferences& preferences, const std::filesystem::path& store,
                const std::vector<OpenRequest>& requests)
{
    constexpr qsizetype mostKept = 12;
    QJsonArray list;
    for (const OpenRequest& request : requests) {
        QJsonObject json = sourcesAsJson(request.sources);
        json["base"] = toQt(request.base);
        json["head"] = toQt(request.head);
        json["revision"] = toQt(request.sources.revision);
        json["at"] = qint64{request.rememberedAt.value_or(0)};
        if (list.size() < mostKept)
            list << json;
    }
    keepJson(preferences, recentKey(store), QJsonDocument(list));
}

} // namespace

std::vector<OpenRequest> recentRequests(const Preferences& preferences,
                                        const std::filesystem::path& store)
{
    std::vector<OpenRequest> requests;
    for (const QJsonValue json : jsonUnder(preferences, recentKey(store)).array()) {
        requests.push_back({store,
                            {},
                            json["base"].toString().toStdString(),
                            json["head"].toString().toStdString(),
                            sourcesFromJson(json),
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

std::map<std::string, SourceOptions> sourcesOfProjects(const Preferences& preferences,
                                                       const std::filesystem::path& store)
{
    std::map<std::string, SourceOptions> sources;
    const QJsonObject json = jsonUnder(preferences, projectsKey(store)).object();
    for (const QString& project : json.keys())
        sources[project.toStdString()] = sourcesFromJson(json[project]);
    return sources;
}

void rememberSourcesOfProject(Preferences& preferences, const OpenedResults& opened)
{
    const auto key = projectsKey(opened.request.store);
    QJsonObject json = jsonUnder(preferences, key).object();
    json[toQt(opened.project())] = sourcesAsJson(opened.request.sources);
    keepJson(preferences, key, QJsonDocument(json));
}

} // namespace crosshatch
