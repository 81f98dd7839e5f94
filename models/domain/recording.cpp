#include "models/domain/recording.h"

#include "models/domain/lasting_hash.h"
#include "models/domain/text.h"

#include <zlib.h>

#include <algorithm>
#include <charconv>

namespace crosshatch {
namespace {

constexpr std::string_view sureMark = "!";
constexpr std::string_view unsureMark = "?";

bool staysInside(std::string_view path)
{
    constexpr std::size_t longestPath = 4096;
    const auto isOdd = [](unsigned char c) { return c < ' ' || c == '\\'; };
    return !path.empty() && path.size() <= longestPath && !path.starts_with('/')
           && std::ranges::none_of(path, isOdd) && std::ranges::count(split(path, "/"), "..") == 0;
}

} // namespace

std::string RecordedRun::description() const
{
    std::vector<std::string> parts;
    if (!accelerator.empty())
        parts.push_back(accelerator + (model.empty() ? "" : " (" + model + ")"));
    if (!system.empty())
        parts.push_back(system);
    if (!commit.empty())
        parts.push_back("commit " + commit.substr(0, 12) + (isDirty ? " with changes" : ""));
    for (const auto& [name, version] : versions)
        parts.emplace_back(name).append(" ").append(version);
    for (const auto& [name, value] : flags)
        parts.emplace_back(name).append("=").append(value);
    return joined(parts, ", ");
}

std::optional<RecordedPlace> parseRecordedPlace(std::string_view text)
{
    RecordedPlace place{beforeLast(text, ':')};
    const auto digits = afterLast(text, ':');
    const char* end = digits.data() + digits.size();
    const bool isNumber = std::from_chars(digits.data(), end, place.line).ptr == end;
    return isNumber && place.line > 0 && staysInside(place.path) ? std::optional(place)
                                                                 : std::nullopt;
}

std::string packCauses(const std::vector<RecordedCause>& causes)
{
    std::string packed;
    for (const auto& [kind, isSure, places] : causes) {
        packed.append(kind).append("\t").append(isSure ? sureMark : unsureMark);
        for (const auto& [path, line] : places)
            packed.append("\t").append(path).append(":").append(std::to_string(line));
        packed += '\n';
    }
    return packed;
}

std::vector<RecordedCause> unpackCauses(std::string_view packed)
{
    std::vector<RecordedCause> causes;
    for (const auto line : split(packed, "\n")) {
        const auto fields = split(line, "\t");
        if (fields.size() < 3)
            continue;
        RecordedCause cause{fields[0], fields[1] == sureMark};
        for (std::size_t at = 2; at < fields.size(); ++at) {
            if (const auto place = parseRecordedPlace(fields[at]))
                cause.places.push_back(*place);
        }
        if (cause.places.size() == fields.size() - 2)
            causes.push_back(std::move(cause));
    }
    return causes;
}

RecordedKey recordedKey(std::string_view rowFile, std::string_view className, std::string_view name)
{
    return RecordedKey{lastingHash({rowFile, className, name})};
}

RecordedKey keyOfSkipPlace(std::string_view rowFile, std::string_view className,
                           std::string_view name)
{
    return recordedKey(rowFile, className, className.empty() || name.ends_with(']') ? name : "");
}

std::vector<RecordedPlace> Recording::skipPlacesOf(RecordedKey key) const
{
    std::vector<RecordedPlace> places;
    for (const auto& [own, text] :
         std::ranges::equal_range(skipPlaces, key, {}, [](auto& one) { return one.first; })) {
        if (const auto place = parseRecordedPlace(texts[text]))
            places.push_back(*place);
    }
    return places;
}

std::optional<RecordedTest> Recording::find(RecordedKey key) const
{
    const auto found =
        std::ranges::lower_bound(tests, key, {}, [](auto& one) { return one.first; });
    if (found == tests.end() || found->first != key)
        return std::nullopt;
    const auto& [definition, device, parameters, subtests, causes] = found->second;
    return RecordedTest{texts[definition], texts[device], texts[parameters], texts[subtests],
                        texts[causes]};
}

std::string digestOfSource(std::string_view text)
{
    std::vector<unsigned char> kept(text.begin(), text.end());
    std::erase_if(kept, [](unsigned char byte) { return byte == '\r' || byte >= 0x80; });
    return hexDigits(static_cast<char32_t>(crc32_z(0, kept.data(), kept.size())), 8);
}

} // namespace crosshatch
