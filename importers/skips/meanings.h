#pragma once

#include "models/domain/source_file.h"
#include "models/domain/source_tree.h"

#include <stop_token>

namespace crosshatch {

namespace python {
class Project;
}

/// What some code says, in a form that can be compared between revisions.
struct Meaning {
    /// Its words and those of the `if`s around it, with each of the repository's own names replaced
    /// by its definition. Layout, comments, prose and the spelling of imports make no difference.
    std::string words;
    /// The values of the variables that it names.
    std::vector<Location> variables;
};

/// Reads meanings in one revision of a repository.
class MeaningReader {
public:
    explicit MeaningReader(std::shared_ptr<const SourceTree> repository);
    ~MeaningReader();

    /// `code` is a decorator, an expression or a statement, as found in that revision.
    Meaning of(const Location& code, const std::stop_token& stop);

private:
    std::unique_ptr<python::Project> m_project;
};

/// The classes of a file that define a method of that name; "" for a plain function.
std::vector<std::string> classesDefining(std::string_view source, std::string_view function);

} // namespace crosshatch
