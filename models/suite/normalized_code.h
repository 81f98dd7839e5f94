#pragma once

#include "models/domain/source_file.h"
#include "models/domain/source_tree.h"

#include <stop_token>

namespace crosshatch {

/// What some code says, in a form that can be compared between revisions.
struct NormalizedCode {
    /// Its words and those of the `if`s around it, with each of the repository's own names replaced
    /// by its definition. Layout, comments, prose and the spelling of imports make no difference.
    std::string words;
    /// The values of the variables that it names.
    std::vector<Location> variables;
};

/// Whether the code of these words is under an `if`, or defined by one.
bool isConditional(std::string_view words);
/// How often some words name a device, as a string or as a method.
std::size_t mentionsOf(std::string_view device, std::string_view words);
/// The share of their words that two pieces of code have in common, from 0 to 1.
double likenessOf(std::string_view words, std::string_view otherWords);

/// Normalizes code in one revision of a repository.
class CodeNormalizer {
public:
    virtual ~CodeNormalizer() = default;

    /// `code` is a decorator, an expression or a statement, as found in that revision.
    virtual NormalizedCode of(const Location& code, const std::stop_token& stop) = 0;
    /// The calls outside any class that are given the class by name, as generators of tests are.
    virtual std::vector<Location> callsGiven(const std::string& path, std::string_view className,
                                             const std::stop_token& stop) = 0;
};

} // namespace crosshatch
