#include "importers/results/reports/configuration.h"

#include "models/domain/text.h"

#include <fnmatch.h>
#include <toml++/toml.h>

#include <algorithm>

namespace crosshatch {
namespace {

constexpr std::size_t largestConfiguration = 1024 * 1024;

class SettingsReader {
public:
    explicit SettingsReader(const std::string& path) : m_path(path) {}

    Configuration read(const toml::table& root)
    {
        for (const auto& [key, value] : root) {
            const std::string name(key.str());
            if (name == "reference") {
                m_settings.reference = textOf(value, name);
            } else if (name == "backends") {
                readBackends(value);
            } else if (name == "parameters") {
                auto& parameters = m_settings.parameters.emplace();
                for (const toml::node& item : listOf(value, name))
                    parameters.push_back(lowered(textOf(item, "a parameter")));
            } else if (name == "prefixes") {
                for (const toml::node& item : listOf(value, name)) {
                    const auto prefix = replaced(textOf(item, "a prefix"), '\\', '/');
                    m_settings.prefixes.push_back(prefix + (prefix.ends_with('/') ? "" : "/"));
                }
            } else if (name == "aliases") {
                for (auto& [from, to] : pairsOf(value, name))
                    m_settings.aliases.emplace(lowered(from), std::move(to));
            } else if (name == "columns") {
                m_settings.columns = pairsOf(value, name);
            } else if (name != "marks") { // The reader of sources reads that table itself.
                refuse(key.source(),
                       "unknown setting \"" + name
                           + "\"; there are: reference, backends, parameters, prefixes, "
                             "[columns], [aliases], [marks]");
            }
        }
        return std::move(m_settings);
    }

    [[noreturn]] void refuse(const toml::source_region& where, const std::string& what) const
    {
        throw Error(m_path + ":" + std::to_string(where.begin.line), what);
    }

private:
    void readBackends(const toml::node& value)
    {
        for (const toml::node& item : listOf(value, "backends")) {
            m_settings.backends.push_back(lowered(textOf(item, "a backend")));
            if (!std::ranges::all_of(m_settings.backends.back(), isAlphanumeric))
                refuse(item.source(), "a backend is one word of letters and digits");
        }
    }

    std::string textOf(const toml::node& value, const std::string& what) const
    {
        const auto text = trimmed(value.value_or(std::string_view()));
        if (text.empty())
            refuse(value.source(), what + " must be a text in quotes, and not empty");
        return scrubbed(text);
    }

    const toml::array& listOf(const toml::node& value, const std::string& name) const
    {
        if (!value.is_array())
            refuse(value.source(), name + " must be a list, as in " + name + " = [\"...\"]");
        return *value.as_array();
    }

    /// In the order of the file.
    std::vector<Configuration::ColumnRule> pairsOf(const toml::node& value,
                                                   const std::string& name) const
    {
        if (!value.is_table())
            refuse(value.source(), name + " must be a table, which starts with [" + name + "]");
        std::multimap<toml::source_position, Configuration::ColumnRule> sorted;
        for (const auto& [key, column] : *value.as_table()) {
            const std::string from(key.str());
            if (column.is_table())
                refuse(key.source(), "put a name with dots in quotes");
            if (from == "reference" || from == "backends" || from == "parameters"
                || from == "prefixes")
                refuse(key.source(), from + " must stand above the first table");
            sorted.insert(
                {key.source().begin, {from, textOf(column, "the column for \"" + from + "\"")}});
        }
        std::vector<Configuration::ColumnRule> pairs;
        for (auto& [position, rule] : sorted)
            pairs.push_back(std::move(rule));
        return pairs;
    }

    const std::string& m_path;
    Configuration m_settings;
};

void keepConfigurationText(TextStream& stream, Reading& reading)
{
    auto& text = reading.configuration.emplace();
    while (stream.appendTo(text)) {
        if (text.size() > largestConfiguration)
            throw Error("larger than 1 MiB");
    }
}

} // namespace

bool Configuration::ColumnRule::matches(const std::string& text) const
{
    const auto plain = pattern.ends_with('/') ? pattern.substr(0, pattern.size() - 1) : pattern;
    return fnmatch(("*/" + plain + "/*").c_str(), ("/" + text + "/").c_str(), FNM_CASEFOLD) == 0;
}

void Configuration::merge(const Configuration& other)
{
    columns.insert(columns.end(), other.columns.begin(), other.columns.end());
    aliases.insert(other.aliases.begin(), other.aliases.end());
    backends.insert(backends.end(), other.backends.begin(), other.backends.end());
    prefixes.insert(prefixes.end(), other.prefixes.begin(), other.prefixes.end());
    if (!parameters)
        parameters = other.parameters;
    if (reference.empty())
        reference = other.reference;
}

Configuration parseConfiguration(std::string_view text, const std::string& path)
{
    SettingsReader reader(path);
    try {
        return reader.read(toml::parse(text));
    } catch (const toml::parse_error& error) {
        reader.refuse(error.source(), scrubbed(error.description()));
    }
}

const ReportFormat configurationFormat{configurationName,
                                       [](std::string_view fileName, std::string_view) {
                                           return fileName == configurationName ? Recognition::Yes
                                                                                : Recognition::No;
                                       },
                                       keepConfigurationText};

} // namespace crosshatch
