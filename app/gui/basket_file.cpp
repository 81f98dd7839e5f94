#include "app/gui/basket_file.h"

#include "app/gui/preferences.h"
#include "app/gui/qt_paths.h"
#include "app/workspace/locations.h"
#include "app/workspace/save_file.h"
#include "models/items/qt_text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace crosshatch {
namespace {

constexpr int basketVersion = 1;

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
    return {{"title", toQt(item.title)}, {"cells", cells}, {"sites", sites}};
}

BasketItem itemFromJson(const QJsonValue& json)
{
    const auto text = [](const QJsonValue& value) { return value.toString().toStdString(); };
    const auto number = [](const QJsonValue& value) {
        return static_cast<std::uint32_t>(value.toInteger());
    };
    BasketItem item{text(json["title"])};
    for (const QJsonValue cell : json["cells"].toArray())
        item.cells.push_back(
            {text(cell[0]), text(cell[1]), text(cell[2]), text(cell[3]), text(cell[4])});
    for (const QJsonValue site : json["sites"].toArray()) {
        item.sites.push_back({{text(site[0]), number(site[1]), number(site[2])},
                              QByteArray::fromBase64(site[3].toString().toLatin1()).toStdString()});
    }
    return item;
}

} // namespace

BasketItems loadBasket(const std::filesystem::path& store)
{
    QFile file(fromPath(basketFile(store)));
    if (!file.exists())
        return {};
    if (!file.open(QIODevice::ReadOnly))
        throw Error(basketFile(store).string(), file.errorString().toStdString());
    const auto json = QJsonDocument::fromJson(file.readAll());
    if (json["version"] != basketVersion) {
        const auto aside = basketFile(store).string() + ".unread";
        std::filesystem::rename(basketFile(store), aside);
        throw Error(
            aside,
            "this basket is damaged or from a newer Crosshatch, so an empty one takes its place");
    }
    BasketItems items;
    for (const QJsonValue item : json["items"].toArray())
        items.push_back(std::make_shared<BasketItem>(itemFromJson(item)));
    return items;
}

void saveBasket(const std::filesystem::path& store, const BasketItems& items)
{
    QJsonArray json;
    for (const auto& item : items)
        json.append(itemAsJson(*item));
    std::filesystem::create_directories(basketFile(store).parent_path());
    saveFile(basketFile(store), QJsonDocument({{"version", basketVersion}, {"items", json}})
                                    .toJson(QJsonDocument::Compact)
                                    .toStdString());
}

} // namespace crosshatch
