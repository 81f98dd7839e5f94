#pragma once

#include "models/domain/python_node.h"

namespace crosshatch {

enum class CallRole : std::uint8_t {
    None,
    /// A site wherever it stands, which can move without its test.
    Entry,
    /// A site that stays with the code around it.
    Statement,
    /// Such a site, which makes a class for each device of the one that it is given first.
    GeneratesClasses,
    /// It makes the cases of a class's tests, on whatever device.
    GeneratesCases,
    /// It defines an operator or a case, which holds sites and is known by its first argument.
    Owner,
    /// It applies entries, so its last argument is no reason.
    TakesEntries,
};

/// Of a keyword argument or a variable.
enum class SettingRole : std::uint8_t {
    None,
    /// As an argument, its value is a site.
    Argument,
    /// It is one as a variable too.
    Variable,
    /// It is one unless its call is a site, which it then only narrows.
    Narrows,
    /// It adds to the name of an owner.
    NamesOwner,
    /// Its items are entries even if they are names of the library, such as dtypes.
    ListsLibraryNames,
};

/// The names by which a suite's sites are known in one file, when no import is followed.
struct SiteNames {
    /// Is given the last part of the callee's name.
    CallRole (*roleOfCall)(std::string_view name) = nullptr;
    SettingRole (*roleOfSetting)(std::string_view name) = nullptr;
    /// Parts of words, one of which is in every function that bears on skips; the others are not
    /// parsed. Each starts at a rare letter of its word, which makes the search quick.
    std::vector<std::string_view> signs;
    /// Whether code names an exit code by which a worker process skips its test.
    bool (*mentionsSkipCode)(std::string_view code) = nullptr;
};

CallRole roleOfCall(std::string_view name);
SettingRole roleOfSetting(std::string_view name);
bool mentionsSkipCode(std::string_view code);

/// A quick look, to pass over code that mentions no skip or xfail.
bool mentionsSkip(std::string_view code);
bool mayHoldSkipCall(const python::Node& node);

} // namespace crosshatch
