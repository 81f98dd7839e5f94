#include "app/gui/state/basket_file.h"

#include "app/gui/state/preferences.h"
#include "app/gui/state/qt_paths.h"
#include "models/files/locations.h"
#include "models/files/save_file.h"
#include "models/items/qt_text.h"

#include <QDateTime>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLockFile>

namespace crosshatch {
namespace {

constexpr int basketVersion = 2;

std::filesystem::path basketFile(const std::filesystem::path& store)
{
    return settingsFolder() / "baskets" / (keyOfStore(store).toStdString() + ".json");
}

QJsonObject itemAsJson(const BasketItem& item)
{
    QJsonArray cells;
    for (const auto& [file, suites, className, name, column] : item.cells)
        cells.append(
            QJsonArray{toQt(file), toQt(suites), toQt(className), toQt(name), toQt(column)});
    QJsonArray sites;
    for (const auto& [place, text] : item.sites) {
        // The text is in the encoding of its file, whatever that is.
        sites.append(QJsonArray{toQt(place.path), qint64{place.line},
                                qint64{place.offset.value_or(0)},
                                QString::fromLatin1(QByteArray::fromStdString(text).toBase64())});
    }
    QJsonObject json{{"title", toQt(item.title)}, {"cells", cells}, {"sites", sites}};
    if (item.action)
        json["action"] = toQt(patchActionNames.at(raw(*item.action)));
    return json;
}

BasketItem itemFromJson(const QJsonValue& json)
{
    const auto text = [](const QJsonValue& value) { return value.toString().toStdString(); };
    const auto number = [](const QJsonValue& value) {
        return static_cast<std::uint32_t>(value.toInteger());
    };
    BasketItem item{.title = text(json["title"]),
                    .action = fromName<PatchAction>(patchActionNames, text(json["action"]))};
    for (const QJsonValue cell : json["cells"].toArray())
        item.cells.push_back(
            {text(cell[0]), text(cell[1]), text(cell[2]), text(cell[3]), text(cell[4])});
    for (const QJsonValue site : json["sites"].toArray()) {
        item.sites.push_back({{text(site[0]), number(site[1]), number(site[2])},
                              QByteArray::fromBase64(site[3].toString().toLatin1()).toStdString()});
    }
    return item;
}

/// The time tells the run from one of the same id in a store that was made anew.
QJsonObject ownerAsJson(const RunInfo& run)
{
    return {{"project", toQt(run.project)},
            {"run", qint64{raw(run.id)}},
            {"importedAt", qint64{run.importedAt}}};
}

/// With the project that its run is in now.
QJsonObject presentOwner(const QJsonObject& owner, const std::vector<RunInfo>& runs)
{
    const auto run = std::ranges::find(runs, RunId{owner["run"].toInteger()}, &RunInfo::id);
    const bool isStored = run != runs.end() && run->importedAt == owner["importedAt"].toInteger();
    return isStored ? ownerAsJson(*run) : owner;
}

/// Version 1 had no projects. Its basket goes with the newest run at the time it was saved.
QJsonObject ownerOfOldBasket(const QFile& file, const std::vector<RunInfo>& runs)
{
    const auto savedAt = QFileInfo(file).lastModified().toSecsSinceEpoch();
    const auto run = std::find_if(runs.rbegin(), runs.rend(),
                                  [&](const RunInfo& one) { return one.importedAt <= savedAt; });
    return run == runs.rend() ? QJsonObject() : ownerAsJson(*run);
}

struct OwnedItem {
    std::shared_ptr<const BasketItem> item;
    /// Empty if it has none yet.
    QJsonObject owner;
};

std::vector<OwnedItem> loadBaskets(const BasketPlace& place)
{
    const auto path = basketFile(place.store);
    QFile file(fromPath(path));
    if (!file.exists())
        return {};
    if (!file.open(QIODevice::ReadOnly))
        throw Error(path.string(), file.errorString().toStdString());
    const auto json = QJsonDocument::fromJson(file.readAll());
    const int version = json["version"].toInt();
    if (version < 1 || version > basketVersion) {
        auto aside = path.string() + ".unread";
        for (int number = 2; std::filesystem::exists(aside); ++number)
            aside = path.string() + ".unread-" + std::to_string(number);
        std::filesystem::rename(path, aside);
        throw Error(
            aside,
            "this basket is damaged or from a newer Crosshatch, so an empty one takes its place");
    }
    const auto oldOwner = version == 1 ? ownerOfOldBasket(file, place.runs) : QJsonObject();
    std::vector<OwnedItem> items;
    for (const QJsonValue item : json["items"].toArray()) {
        items.push_back({std::make_shared<BasketItem>(itemFromJson(item)),
                         presentOwner(item["owner"].toObject(oldOwner), place.runs)});
    }
    return items;
}

void saveBaskets(const std::filesystem::path& store, const std::vector<OwnedItem>& items)
{
    QJsonArray json;
    for (const auto& [item, owner] : items) {
        QJsonObject object = itemAsJson(*item);
        object["owner"] = owner;
        json.append(object);
    }
    saveFile(basketFile(store), QJsonDocument({{"version", basketVersion}, {"items", json}})
                                    .toJson(QJsonDocument::Compact)
                                    .toStdString());
}

} // namespace

BasketItems editBasket(const BasketPlace& place, const std::function<void(BasketItems&)>& change)
{
    const auto path = basketFile(place.store);
    // Another window may be changing a basket in the same file.
    QLockFile lock(fromPath(path) + ".lock");
    if (change) {
        std::filesystem::create_directories(path.parent_path());
        if (!lock.lock())
            throw Error(path.string(), "cannot be written, so the basket is not changed");
    }
    const auto headOwner = place.head ? ownerAsJson(*place.head) : QJsonObject();
    BasketItems own;
    std::vector<OwnedItem> others;
    std::map<std::shared_ptr<const BasketItem>, QJsonObject> owners;
    for (OwnedItem& one : loadBaskets(place)) {
        if (one.owner.isEmpty() || one.owner.value("project") == headOwner["project"]) {
            own.push_back(one.item);
            owners[one.item] = one.owner;
        } else {
            others.push_back(std::move(one));
        }
    }
    if (!change)
        return own;
    change(own);
    for (const auto& item : own)
        others.push_back({item, owners[item].isEmpty() ? headOwner : owners[item]});
    saveBaskets(place.store, others);
    return own;
}

} // namespace crosshatch
