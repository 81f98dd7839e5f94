#pragma once

#include "models/domain/recording.h"
#include "models/domain/test_source.h"

namespace crosshatch {

/// A reported test traced back to its `def`. It points into `testClass`, which it keeps alive.
struct GeneratedTest {
    std::shared_ptr<const TestClass> testClass;
    const TestFunction* function = nullptr;
    /// The class was generated for one device from a template.
    bool deviceGeneric = false;
    std::vector<std::string> dtypes;
    std::vector<const Choice*> choices;
    /// No decorator that was read accounts for the rest of the name.
    bool guessed = false;
    Facts facts;
    /// The entries of lists and tables that name it. They belong to the index that traced it.
    std::vector<ApplicableSite> listed;
    /// The report says that it was skipped at one of these. They point into the run.
    std::vector<RecordedPlace> skippedAt;

    std::string_view factOr(std::string_view name, std::string_view fallback = {}) const
    {
        return crosshatch::factOr(facts, name, fallback);
    }
};

} // namespace crosshatch
