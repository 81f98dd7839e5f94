#pragma once

#include "models/domain/attempt.h"
#include "models/domain/condition.h"
#include "models/domain/test_catalog.h"
#include "models/suite/test_identity.h"

#include <map>

namespace crosshatch {

struct ParameterSyntax;

/// The tests of one report, with what else may tell their device.
struct TestsOfReport {
    std::span<const Attempt> attempts;
    /// Those of its job's name and its file's.
    std::vector<std::string> words;
    /// Its column is known without a look at its tests.
    bool isSettled = false;
};

/// A class that is filled with copies of a template's tests, each with its device at the end.
struct CopyClass {
    /// Its name without the word for its devices.
    std::string stem;
    std::vector<std::string_view> devices;

    explicit operator bool() const { return !devices.empty(); }
};

/// Which devices a suite knows, and how its tests' names hold them. All names are in lower case.
struct DeviceNaming {
    struct Borrower {
        std::string_view backend;
        std::string_view device;
    };

    std::span<const std::string_view> builtIn;
    std::span<const std::string_view> plugins;
    /// What stands for whichever plugin is loaded.
    std::string_view anyPlugin;
    /// Backends that run the tests of another device, under that one's name.
    std::span<const Borrower> borrowers;
    /// Null if its tests' names hold no parameters.
    const ParameterSyntax* parameters = nullptr;
    /// Backends that count only as values of parameters: libraries of arrays, and devices.
    std::span<const std::string_view> libraries;
    std::span<const std::string_view> onlyInParameters;
    /// Those of its devices that may mean something else there.
    std::span<const std::string_view> doubtful;
    /// With no device for a plain class.
    ClassSplit (*splitClass)(std::string_view className,
                             std::span<const std::string> moreDevices) = nullptr;
    DeviceToken (*findToken)(std::string_view name, std::string_view classDevice,
                             std::span<const std::string> moreDevices) = nullptr;
    CopyClass (*splitCopyClass)(std::string_view className) = nullptr;
    /// The dtypes that a generated test runs with, by what follows the device in its name.
    std::vector<std::string> (*dtypesAfterToken)(std::string_view tail) = nullptr;
    /// What a list may write in place of a generated test's whole name; empty if nothing else.
    std::string_view (*shortName)(std::string_view name) = nullptr;
    /// Makes the spelling of a generated test that of the same test on another device.
    void (*respell)(NameForm& nameForm, const std::string& device) = nullptr;
    /// Adds what a column's name tells of the machine, and of how its tests were run.
    void (*addFactsOfColumn)(Facts& facts, std::string_view column) = nullptr;
    /// Corrects that by what one result shows. `flags` are those that the recorder saw, or null.
    void (*addFactsOfResult)(Facts& facts, const std::map<std::string, std::string>* flags,
                             std::string_view message) = nullptr;
    /// The backends that nobody has named, and that the tests' names show.
    std::vector<std::string> (*findUnknown)(std::span<const TestsOfReport> reports,
                                            const TestCatalog& catalog,
                                            const std::vector<NameForm>& nameForms) = nullptr;
};

} // namespace crosshatch
