#pragma once

#include "models/domain/attempt.h"
#include "models/domain/test_catalog.h"
#include "models/domain/test_identity.h"

#include <map>

namespace crosshatch {

/// Finds a backend that nobody has named by how PyTorch generates tests: each class ends in the
/// device or in PRIVATEUSE1, and each of its names in the device and then dtypes.
class UnknownDeviceFinder {
public:
    UnknownDeviceFinder(const TestCatalog& catalog, const std::vector<Spelling>& spellings)
        : m_catalog(catalog), m_spellings(spellings)
    {
    }

    /// `words` are those of the report's job and file name. Where the column `isSettled` only
    /// PRIVATEUSE1 is looked into, since other capitals are then likely an acronym.
    void examine(std::span<const Attempt> attempts, const std::vector<std::string>& words,
                 bool isSettled);
    std::vector<std::string> devices() const;

private:
    struct ClassTally {
        std::string device;
        bool isRuledOut = false;
        /// More speaks for it than the ends of one class's names.
        bool isConfirmed = false;
    };

    const TestCatalog& m_catalog;
    const std::vector<Spelling>& m_spellings;
    /// By file and class.
    std::map<std::pair<std::string, std::string>, ClassTally> m_classes;
};

} // namespace crosshatch
