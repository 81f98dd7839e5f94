#pragma once

#include "models/domain/module_outline.h"
#include "models/domain/skip_site.h"

#include <optional>
#include <unordered_map>

namespace crosshatch {

struct Operator {
    std::string name;
    std::string variant;

    /// As it appears in test names, where dots cannot be told from underscores.
    std::string formatted() const;
    bool operator==(const Operator&) const = default;
};

struct OperatorSites {
    Operator op;
    SkipSites sites;
    /// The lists of dtypes in its definition, which leave other dtypes out.
    SkipSites omissions;
    /// The call that defines it, and its file.
    Location call;
    std::shared_ptr<const ModuleOutline> module;
};

/// By formatted name.
using OperatorTable = std::unordered_map<std::string, OperatorSites>;

/// A literal collection of entries, each for one operator, that a test is given.
struct OpSet {
    std::shared_ptr<const ModuleOutline> module;
    Location literal;
    std::optional<Location> lastEntry;
};

struct Parameter {
    std::string name;
    /// How Python would write the value; empty unless it is a literal.
    std::string literal;
    /// The value as a fact.
    std::string value;
    /// The expression as it is written, whatever it is.
    std::string source;
    bool isDtype = false;
};

/// One of the cases that a parametrizing decorator generates.
struct Choice {
    std::string label;
    std::vector<Parameter> parameters;
    SkipSites sites;
    /// Its item, with any wrapper such as `pytest.param` around it.
    Location location;
};

/// A decorator that adds a part to the names of a test.
struct Parametrizer {
    enum class Kind : std::uint8_t { Listed, Operators, Opaque };

    Kind kind = Kind::Opaque;
    std::vector<Choice> choices;

    /// A part that it adds to some names only, and the value of a parameter that this tells.
    struct Mode {
        std::string_view label;
        const char* parameter;
        const char* value;
    };
    std::vector<Mode> modes;
    /// An opaque one may still tell the likely labels of its choices. This fact is set for a name
    /// that bears one of them.
    std::string labelFact;
};

struct TestFunction {
    std::string name;
    /// From `def` to the end of the body.
    Location location;
    std::shared_ptr<const ModuleOutline> module;
    bool takesDevice = false;
    bool isDecorated = false;
    /// Defined by a base class, whose tests get no device or parameter in their names.
    bool inherited = false;
    /// What a decorator adds to the names of its cases, whose values are not read.
    enum class Suffix : std::uint8_t { None, Number, Any } suffix = Suffix::None;
    std::vector<Parametrizer> parametrizers;
    /// `pytest.mark.parametrize`, in the order of the parts of an id.
    std::vector<Parametrizer> pytestParametrizers;
    /// The `params` of its fixtures, each under the fixture's name. Their sites are among its own.
    std::vector<Parametrizer> fixtureParametrizers;
    SkipSites sites;
    /// What a generator of copies added to the name, with its underscore; "_*" if
    /// that is a device known only at run time.
    std::string copySuffix;
    /// For a copy of a copy: what the earlier generators added.
    std::string earlierSuffix;
    /// The attribute by which that generator knows an expected failure.
    std::string xfailProperty;
    /// The table of failing tests that it was given.
    std::optional<Location> failureTable;

    std::vector<OpSet> opSets;
    OperatorTable opEntries;
    /// The operators that it runs over, with their own sites; empty if their source is missing.
    std::shared_ptr<const OperatorTable> operators;
    /// The functions that those operators were passed through.
    std::vector<std::string> operatorModifiers;
};

/// A test class with all that it inherits, or the plain functions of a file.
struct TestClass {
    std::string name;
    std::shared_ptr<const ModuleOutline> module;
    /// From `class` to the end of the body; nothing for plain functions.
    std::optional<Location> location;
    /// Those that cover every test: class decorators, marks and calls in set-up methods.
    SkipSites sites;
    std::vector<TestFunction> functions;
    /// The device whose decorators and entries its file points at another device, if there is one.
    std::string_view borrowsGatesOf;
};

} // namespace crosshatch
