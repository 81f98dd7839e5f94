#pragma once

#include "models/domain/generated_test.h"
#include "models/suite/normalized_code.h"

#include <set>

namespace crosshatch {

/// The skips that are written on a test, its class or its file. Entries of lists are none: taking
/// one out is how a test is enabled on purpose.
std::vector<const SkipSite*> guardsOf(const GeneratedTest& test);

/// A test that is made device-generic often loses the device in its name: test_add_cuda.
std::string functionLessDevice(std::string_view name);

/// Looks for one guard of a test in other revisions of that test.
class GuardFate {
public:
    enum class Kind : std::uint8_t {
        Kept,
        Edited,
        /// The test has a new guard, which is nothing like it.
        Replaced,
        Gone,
    };

    struct Result {
        Kind kind = Kind::Gone;
        const SkipSite* edited = nullptr;
    };

    /// `normalizer` reads the revision that `test` is of, here and below.
    GuardFate(const SkipSite& guard, const GeneratedTest& test, CodeNormalizer& normalizer,
              std::stop_token stop);

    Result in(const GeneratedTest& test, CodeNormalizer& normalizer) const;
    /// Takes the guards that the test ends up with for others than this one.
    void addOthers(const GeneratedTest& test, CodeNormalizer& normalizer);

private:
    std::stop_token m_stop;
    std::string m_words;
    std::string m_reason;
    /// Of the test's other guards, which may give the same reason.
    std::set<std::string> m_otherWords;
};

} // namespace crosshatch
