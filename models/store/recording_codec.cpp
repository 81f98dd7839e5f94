#include "models/store/recording_codec.h"

#include "models/domain/ids.h"

#include <array>
#include <utility>

namespace crosshatch {
namespace {

using StoredFacts = RecordedFacts<std::uint32_t>;

constexpr std::array storedFacts{&StoredFacts::definition, &StoredFacts::device,
                                 &StoredFacts::parameters, &StoredFacts::subtests,
                                 &StoredFacts::causes};

template <typename Map>
void writeTextMap(ByteWriter& writer, const Map& map)
{
    writer.number(map.size());
    for (const auto& [key, value] : map) {
        writer.text(key);
        writer.text(value);
    }
}

template <typename Map>
void readTextMap(ByteReader& reader, Map& map)
{
    for (auto remaining = reader.count(); remaining > 0; --remaining) {
        const std::string key(reader.text());
        map[key] = reader.text();
    }
}

std::uint64_t numberBelow(ByteReader& reader, std::uint64_t limit)
{
    const auto number = reader.number();
    if (number >= limit)
        throw DamagedBlob("a recorded fact refers to something that is not there");
    return number;
}

} // namespace

void writeRecording(ByteWriter& writer, const Recording* recording)
{
    writer.number(recording ? 1 : 0);
    if (!recording)
        return;
    const auto& [run, digests, texts, tests, omitted, skipPlaces] = *recording;
    for (const std::string* text : {&run.commit, &run.accelerator, &run.model, &run.system})
        writer.text(*text);
    writer.number(run.isDirty ? 1 : 0);
    writeTextMap(writer, run.versions);
    writeTextMap(writer, run.flags);
    writeTextMap(writer, digests);
    writer.number(texts.size() - 1);
    for (std::uint32_t id = 1; id < texts.size(); ++id)
        writer.text(texts[id]);
    writer.number(tests.size());
    for (const auto& [key, facts] : tests) {
        writer.number(raw(key));
        for (const auto fact : storedFacts)
            writer.number(facts.*fact);
    }
    writer.number(omitted.size());
    for (const auto& [key, omission] : omitted) {
        writer.number(raw(key));
        writer.number(raw(omission));
    }
    writer.number(skipPlaces.size());
    for (std::uint64_t previous = 0; const auto& [key, text] : skipPlaces) {
        writer.number(raw(key) - std::exchange(previous, raw(key)));
        writer.number(text);
    }
}

std::shared_ptr<const Recording> readRecording(ByteReader& reader)
{
    if (reader.number() == 0)
        return nullptr;
    auto recording = std::make_shared<Recording>();
    auto& [run, digests, texts, tests, omitted, skipPlaces] = *recording;
    for (std::string* text : {&run.commit, &run.accelerator, &run.model, &run.system})
        *text = reader.text();
    run.isDirty = reader.number() != 0;
    readTextMap(reader, run.versions);
    readTextMap(reader, run.flags);
    readTextMap(reader, digests);
    for (auto remaining = reader.count(); remaining > 0; --remaining)
        texts.append(reader.text());
    tests.resize(reader.count());
    for (auto& [key, facts] : tests) {
        key = RecordedKey{reader.number()};
        for (const auto fact : storedFacts)
            facts.*fact = static_cast<std::uint32_t>(numberBelow(reader, texts.size()));
    }
    omitted.resize(reader.count());
    for (auto& [key, omission] : omitted) {
        key = RecordedKey{reader.number()};
        omission = static_cast<Omission>(numberBelow(reader, raw(Omission::Unfinished) + 1));
    }
    skipPlaces.resize(reader.count());
    for (std::uint64_t sum = 0; auto& [key, text] : skipPlaces) {
        key = RecordedKey{sum += reader.number()};
        text = static_cast<std::uint32_t>(numberBelow(reader, texts.size()));
    }
    return recording;
}

} // namespace crosshatch
