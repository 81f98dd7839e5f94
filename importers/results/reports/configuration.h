#pragma once

#include "importers/results/reports/report_format.h"

#include <map>
#include <optional>

namespace crosshatch {

inline constexpr std::string_view configurationName = "crosshatch.toml";

/// What a crosshatch.toml says in place of the guesses.
struct Configuration {
    struct ColumnRule {
        std::string pattern;
        std::string column;

        /// A job's name, or any whole folders and files of a path.
        bool matches(const std::string& text) const;
    };

    /// The first that matches wins.
    std::vector<ColumnRule> columns;
    /// From a word or a column, in lower case, to a backend or a column.
    std::map<std::string, std::string, std::less<>> aliases;
    /// Lower-case names of devices beside the known ones.
    std::vector<std::string> backends;
    /// In lower case: the only values of tests' parameters that are backends, if it says.
    std::optional<std::vector<std::string>> parameters;
    /// Taken off the front of tests' files.
    std::vector<std::string> prefixes;
    std::string reference;

    bool changesRows() const { return !backends.empty() || !prefixes.empty() || parameters; }
    /// Where the two disagree, this one's settings stand.
    void merge(const Configuration& other);
};

/// Throws an Error that starts with `path` and the line.
Configuration parseConfiguration(std::string_view text, const std::string& path);

/// Only keeps the text: a mistake in it must stop an import, which a bad report does not.
extern const ReportFormat configurationFormat;

} // namespace crosshatch
