#include "importers/results/rows/learned_backends.h"

#include "models/domain/dtype.h"
#include "models/domain/text.h"

#include <algorithm>
#include <set>
#include <unordered_map>

namespace crosshatch {
namespace {

/// False for what may stand in a device's place and is none: a dtype, a layout, a default.
bool mayNameBackend(std::string_view word)
{
    static const auto plain = split(
        "none true false auto default all any both same other mixed invalid unknown disk eager "
        "list tuple dict str object scalar python array ndarray tensor dataframe series pandas "
        "polars pyarrow pil dense sparse strided contiguous noncontiguous channels coo csr csc bsr "
        "nchw nhwc fp bf tf device backend xp",
        " ");
    const auto stem = word.substr(0, word.find_first_of("_0123456789"));
    const auto isInName = [](char c) { return isAlphanumeric(c) || c == '_' || c == '.'; };
    return word.size() > 1 && isLower(word[0]) && std::ranges::all_of(word, isInName)
           && canonicalDtype(afterLast(word, '.')).empty() && std::ranges::count(plain, stem) == 0;
}

class BackendLearner {
public:
    /// A hash of a test function's class and name.
    using Function = std::size_t;

    void notePlaces(GroupId group, std::string_view name, const ParameterValues& all)
    {
        m_parametrized.insert(keyOf(group, all.function));
        if (!findDeviceParameter(name))
            return;
        m_withBackend.insert(keyOf(group, all.function));
        for (const std::string_view value : all.values) {
            if (const auto kind = m_known.kindOf(value); kind >= ValueKind::Library)
                m_places.emplace(placeOf(group, name, value), kind);
        }
    }

    void noteNeighbours(GroupId group, std::string_view name, const ParameterValues& all)
    {
        const Function function = keyOf(group, all.function);
        if (!m_withBackend.contains(function))
            return;
        for (const std::string_view value : all.values) {
            const auto kind = m_known.kindOf(value);
            const auto place = m_places.find(placeOf(group, name, value));
            if (kind >= ValueKind::Library || place == m_places.end())
                continue;
            Evidence& evidence = m_evidence[backendInValue(value)];
            (place->second == ValueKind::Device ? evidence.besideDevice : evidence.besideLibrary)
                .insert(function);
            evidence.isDevice |= kind == ValueKind::Doubtful && place->second == ValueKind::Device;
        }
    }

    void noteValue(Function function, std::string_view parameter, std::string_view value)
    {
        const auto name = lowered(parameter);
        if (name == "device" || name == "dev" || name == "device_type" || name == "device_name")
            m_evidence[backendInValue(value)].isDevice = true;
        else if (name == "backend" || name == "xp" || name.ends_with("namespace"))
            m_evidence[backendInValue(value)].asBackend.insert(function);
    }

    BackendValues result() const
    {
        // "backend" and the neighbours of a library may mean anything, unless much of the suite
        // runs over them.
        const auto isMost = [](const std::set<Function>& some, const std::set<Function>& all) {
            return !some.empty() && 2 * some.size() >= all.size();
        };
        BackendValues learned;
        for (const auto& [word, seen] : m_evidence) {
            if (!mayNameBackend(word) || m_known.kindOf(word) >= ValueKind::Library)
                continue;
            if (seen.isDevice || seen.besideDevice.size() >= 3
                || isMost(seen.besideDevice, m_withBackend))
                learned.added.emplace(word, ValueKind::Device);
            else if (isMost(seen.asBackend, m_parametrized)
                     || (seen.besideLibrary.size() > 1
                         && isMost(seen.besideLibrary, m_withBackend)))
                learned.added.emplace(word, ValueKind::Library);
        }
        return learned;
    }

    static std::size_t keyOf(GroupId group, std::string_view text)
    {
        return std::hash<std::string_view>()(text) * 31 + raw(group);
    }

private:
    struct Evidence {
        std::set<Function> besideDevice;
        std::set<Function> besideLibrary;
        std::set<Function> asBackend;
        bool isDevice = false;
    };

    /// The same for the names that differ only in this value.
    static std::size_t placeOf(GroupId group, std::string_view name, std::string_view value)
    {
        const auto at = static_cast<std::size_t>(value.data() - name.data());
        return keyOf(group, name.substr(0, at)) * 1'000'003
               + keyOf(group, name.substr(at + value.size()));
    }

    BackendValues m_known;
    std::set<Function> m_parametrized;
    std::set<Function> m_withBackend;
    std::unordered_map<std::size_t, ValueKind> m_places;
    std::map<std::string, Evidence> m_evidence;
};

void noteRecording(BackendLearner& learner, const Recording& recording)
{
    for (const auto& [key, test] : recording.tests) {
        const auto function = BackendLearner::keyOf({}, recording.texts[test.definition]);
        learner.noteValue(function, "device", recording.texts[test.device]);
        for (const auto pair : split(recording.texts[test.parameters], ", "))
            learner.noteValue(function, beforeLast(pair, '='), afterLast(pair, '='));
    }
}

} // namespace

BackendValues learnBackends(std::span<const std::span<const Attempt>> results,
                            std::span<const Recording* const> recordings,
                            const DeclaredValues& declared, const TestCatalog& catalog,
                            const NameFormTable& nameForms)
{
    // Comparing each value's place costs their number times the length of the name.
    constexpr std::size_t mostValues = 64;
    const auto forEachName = [&](auto visit) {
        for (const auto attempts : results) {
            for (const Attempt& attempt : attempts) {
                const NameForm& nameForm = nameForms[attempt.nameForm];
                if (!nameForm.device.empty())
                    continue;
                const auto name = nameForm.nameWithDevice(catalog.name(attempt.test));
                if (const auto all = parameterValuesIn(name);
                    all.syntax && all.values.size() <= mostValues)
                    visit(nameForm, catalog.groupOf(attempt.test), name, all);
            }
        }
    };
    BackendLearner learner;
    std::set<BackendLearner::Function> asked;
    forEachName([&](const NameForm& nameForm, GroupId group, std::string_view name,
                    const ParameterValues& all) {
        learner.notePlaces(group, name, all);
        const auto function = BackendLearner::keyOf(group, all.function);
        if (!declared || nameForm.parameter || !asked.insert(function).second)
            return;
        for (const auto& [parameter, value] : declared(nameForm, all.function))
            learner.noteValue(function, parameter, value);
    });
    forEachName([&](const NameForm&, GroupId group, std::string_view name,
                    const ParameterValues& all) { learner.noteNeighbours(group, name, all); });
    for (const Recording* recording : recordings)
        noteRecording(learner, *recording);
    return learner.result();
}

} // namespace crosshatch
