#include "models/patch/actions/unseen_cases.h"

#include "models/domain/dtype.h"
#include "models/domain/text.h"
#include "models/patch/actions/case_names.h"
#include "models/patch/actions/kinship.h"
#include "models/patch/actions/reach.h"
#include "models/suite/backend.h"
#include "models/suite/device_parameters.h"
#include "models/suite/first_answer.h"

#include <algorithm>
#include <utility>

namespace crosshatch {
namespace {

/// No device or operator is called so.
constexpr const char* anotherValue = "another";

std::string keyOfCase(const NameForm& nameForm, const std::string& name, const std::string& column)
{
    return std::string(afterLast(nameForm.file, '/')) + "\n" + nameForm.className + "\n" + name
           + "\n" + column;
}

UnseenCase standingFor(UnseenCase one, std::string words)
{
    one.standsFor = std::move(words);
    return one;
}

bool holdsSite(const SkipSites& sites, const SkipSite& site)
{
    return std::ranges::any_of(sites, [&](const SkipSite& one) {
        return one.location.begin == site.location.begin
               && one.location.file->path == site.location.file->path;
    });
}

/// The devices that a site compares with, or has among its strings.
std::set<std::string> devicesNamedBy(const SkipSite& site)
{
    Condition::Mentions mentions;
    site.gate.condition.addMentions(mentions);
    std::set<std::string> named;
    for (const char* name : {fact::device, fact::moduleDevice})
        named.insert(mentions[name].begin(), mentions[name].end());
    for (const auto word : split(site.location.text(), "\"'")) {
        if (BackendValues().kindOf(word) >= ValueKind::Library)
            named.emplace(word);
    }
    std::erase_if(named, standsForPlugins);
    return named;
}

/// As one under `device != "cpu"` is.
bool isForOtherDevices(const SkipSite& site, Facts facts)
{
    const Condition& condition = site.gate.condition;
    const auto appliesOn = [&](const std::string& device) {
        facts[fact::device] = facts[fact::moduleDevice] = device;
        return condition.evaluate(facts);
    };
    return appliesOn(anotherValue) == Truth::Yes
           && std::ranges::any_of(devicesNamedBy(site), [&](const std::string& device) {
                  return appliesOn(device) == Truth::No;
              });
}

/// Whether the lists of dtypes that were read leave out all that they do not name.
bool listsItsDtypes(GeneratedTest test, const std::set<SiteKey>& disproved)
{
    test.facts[fact::dtype] = anotherValue;
    return std::ranges::any_of(applicableSites(test), [&](const ApplicableSite& one) {
        return one.applies == Truth::Yes && one.site->gate.effect == Effect::Omit
               && !disproved.contains(SiteKey(one.site->location));
    });
}

bool sharesOpSet(const TestFunction& one, const TestFunction& other)
{
    return std::ranges::any_of(one.opSets, [&](const OpSet& set) {
        return std::ranges::count(other.opSets, set.literal, &OpSet::literal) > 0;
    });
}

} // namespace

SeenCases::SeenCases(PatchContext& context, const std::set<CellAddress>& cells)
{
    const Matrix& matrix = context.matrix;
    const TestCatalog& catalog = matrix.catalog();
    std::set<std::string_view> files;
    for (const CellAddress at : cells)
        files.insert(catalog.group(catalog.groupOf(matrix.rows()[at.row].test)).file);
    std::vector<bool> tests;
    for (std::uint32_t id = 0; id < catalog.tests().size(); ++id)
        tests.push_back(files.contains(catalog.group(catalog.groupOf(TestId{id})).file));

    std::map<std::string, std::string> byDevice;
    const auto addColumn = [&](const std::string& column) {
        if (const auto backend = backendOf(column); backend != "default")
            byDevice.try_emplace(std::string(deviceOf(backend)), column);
    };
    for (const auto& column : matrix.columns())
        addColumn(column.name);
    for (const StoredCell& cell : context.storedCells.of(tests, context.stop)) {
        if (cell.outcome() == Outcome::Absent
            && !(cell.matrix == &matrix && cells.contains(cell.at)))
            continue;
        const auto [nameForm, name] = cell.names();
        m_keys.insert({keyOfCase(nameForm, name, cell.column()), keyOfCase(nameForm, name, "")});
        addColumn(cell.column());
        if (Target target = cell.matrix == &matrix ? targetOf(context, cell).target : Target();
            target.test)
            m_byFunction[SiteKey(target.test->function->location)].push_back(std::move(target));
    }
    for (auto& [device, column] : byDevice)
        m_columns.push_back(std::move(column));
}

bool SeenCases::has(const UnseenCase& one, const std::string& column) const
{
    return m_keys.contains(keyOfCase(one.nameForm, one.name, column));
}

std::span<const Target> SeenCases::resultsOf(const TestFunction& function) const
{
    const auto found = m_byFunction.find(SiteKey(function.location));
    return found == m_byFunction.end() ? std::span<const Target>() : found->second;
}

std::vector<CellTarget> UnseenCases::beside(const Target& target)
{
    throwIfStopped(m_context.stop);
    if (target.test && !target.test->function->location.file->path.ends_with(".py"))
        return {};
    m_column = target.column;
    m_disproved.clear();
    for (const auto& [site, applies] :
         target.test ? applicableSites(*target.test) : std::vector<ApplicableSite>()) {
        if (applies == Truth::Yes)
            m_disproved.emplace(site->location);
    }
    varyDtype(target);
    if (target.test) {
        varyChoices(target);
        varyOperator(target);
        varyUnreadValues(target);
        varyDevice(target);
        varyClass(target);
        varyFunction(target);
    }
    return std::exchange(m_found, {});
}

bool UnseenCases::isNewAxis(const Target& target, std::string axis)
{
    return m_tried.insert(keyOfCase(target.nameForm, "*" + std::move(axis), target.column)).second;
}

bool UnseenCases::offer(UnseenCase one)
{
    const bool namesItsDevice = one.nameForm.parameter || !one.nameForm.device.empty();
    if (m_seen.has(one, namesItsDevice && one.column != m_column ? "" : one.column)
        || !m_tried.insert(keyOfCase(one.nameForm, one.name, one.column)).second)
        return false;
    const auto sites =
        sitesOf(traceTest(*m_context.index, {&one.nameForm, one.name}, one.column, m_context.stop));
    const auto keepsItFromRunning = [&](const ApplicableSite& other) {
        const Effect effect = other.site->gate.effect;
        return other.applies == Truth::Yes && keepsFromRunning(effect)
               && !m_disproved.contains(SiteKey(other.site->location))
               && (!m_site || (effect == Effect::Omit && m_site->gate.effect != Effect::Omit));
    };
    if (std::ranges::any_of(sites, keepsItFromRunning))
        return false;
    m_found.push_back(targetOf(m_context, m_context.keep(std::move(one))));
    return true;
}

void UnseenCases::varyDevice(const Target& target)
{
    if (listsItsDevices(target))
        return;
    const GeneratedTest& test = *target.test;
    const bool isGenerated = test.deviceGeneric || target.nameForm.parameter;
    std::vector<std::string> columns = isGenerated ? m_seen.columns() : std::vector<std::string>();
    if (m_site)
        std::ranges::copy(devicesNamedBy(*m_site), std::back_inserter(columns));
    for (const std::string& column : columns) {
        if (deviceOf(backendOf(column)) != target.device)
            offer(onColumn(target, column));
    }
    // Any machine may add a device, and a site for all but some devices would cover that.
    if (isGenerated || (m_site && isForOtherDevices(*m_site, test.facts)))
        offer(standingFor(onColumn(target, anotherValue),
                          test.function->name + " on the other devices"));
}

void UnseenCases::varyDtype(const Target& target)
{
    const std::string stem(withoutLastDtype(target.name));
    if (target.nameForm.device.empty() || stem == target.name || !isNewAxis(target, stem))
        return;
    const auto& test = target.test;
    const auto hasDtype = [](const Choice* choice) {
        return std::ranges::count(choice->parameters, fact::dtype, &Parameter::name) > 0;
    };
    if (test && (test->dtypes.empty() || std::ranges::any_of(test->choices, hasDtype)))
        return;
    const auto limit =
        test ? firstAnswerOf<&Dialect::editing, &Editing::dtypeLimit>(*test, m_context.syntax)
             : std::nullopt;
    const bool isListed =
        limit || (test && test->dtypes.size() == 1 && listsItsDtypes(*test, m_disproved));
    const auto own = std::string_view(target.name).substr(stem.size() + 1);
    const auto words = "the other dtypes of " + stem;
    bool hasGuess = false;
    for (const auto dtype : allDtypes()) {
        if (limit && !limit->contains(std::string(dtype)))
            continue;
        UnseenCase other = renamed(target, stem + "_" + std::string(dtype));
        // One guess stands for all, but a list or a site may single out a dtype by its name.
        if (isListed || dtype.starts_with(own))
            offer(isListed ? std::move(other) : standingFor(std::move(other), words));
        else if (m_site || !hasGuess)
            hasGuess = offer(standingFor(std::move(other), words)) || hasGuess;
    }
}

void UnseenCases::varyChoices(const Target& target)
{
    for (const NamePart& part : listedPartsOf(target)) {
        if (!isNewAxis(target, std::string(target.name).replace(part.begin, part.size, "*")))
            continue;
        for (const Choice& choice : part.parametrizer->choices) {
            if (&choice != part.choice)
                offer(withChoice(target, part, choice));
        }
    }
}

void UnseenCases::varyOperator(const Target& target)
{
    const TestFunction& function = *target.test->function;
    const std::string op(target.test->factOr(fact::op));
    const auto at = target.name.find("_" + op, function.name.size());
    if (op.empty() || at == std::string::npos)
        return;
    const auto with = [&](const std::string& other) {
        return renamed(target, std::string(target.name).replace(at + 1, op.size(), other));
    };
    if (!isNewAxis(target, with("*").name))
        return;
    const auto words = "the other operators of " + function.name;
    if (!function.operators || function.operators->empty()) {
        offer(standingFor(with(anotherValue), words));
        return;
    }
    const bool isOperatorsOwn = m_site && m_site->kind.is(SiteTrait::ForOperator);
    std::set<std::string> others;
    for (const auto& [name, info] : *function.operators) {
        const auto entry = function.opEntries.find(name);
        if (name != op
            && (!isOperatorsOwn || holdsSite(info.sites, *m_site)
                || (entry != function.opEntries.end() && holdsSite(entry->second.sites, *m_site))))
            others.insert(name);
    }
    // A test may leave some of them out, so none is sure, and one stands for all.
    for (const std::string& other : others) {
        if (offer(standingFor(with(other), words)))
            break;
    }
}

void UnseenCases::varyUnreadValues(const Target& target)
{
    const GeneratedTest& test = *target.test;
    const auto isInMode = [&](const Parametrizer& one) {
        return !one.modes.empty() && !test.factOr(std::string(one.modes.front().parameter)).empty();
    };
    if (!target.hasUnreadValues && std::ranges::none_of(test.function->parametrizers, isInMode))
        return;
    // A site on one case of a test's only list is for no other, whatever their values.
    const auto& lists = test.function->pytestParametrizers;
    if (m_site && m_site->kind.is(SiteTrait::OnCase) && lists.size() == 1
        && lists[0].choices.empty())
        return;
    const auto words = "the other cases of " + test.function->name;
    const std::string& name = target.name;
    if (name.ends_with(']')) {
        offer(standingFor(renamed(target, name.substr(0, name.size() - 1) + "-0]"), words));
        return;
    }
    for (const Parametrizer& parametrizer : test.function->parametrizers) {
        for (const auto& own : parametrizer.modes) {
            const auto at = name.find(own.label);
            for (const auto& other : std::span(parametrizer.modes)
                                         .first(at == name.npos ? 0 : parametrizer.modes.size()))
                offer(
                    renamed(target, std::string(name).replace(at, own.label.size(), other.label)));
        }
    }
    // The unread part is the one that can be longer while the rest reads the same.
    for (auto at = name.size();
         target.hasUnreadValues && at != name.npos && at > 0 && at >= test.function->name.size();
         at = name.rfind('_', at - 1)) {
        UnseenCase other = renamed(target, std::string(name).insert(at, "0"));
        const auto same =
            traceTest(*m_context.index, {&other.nameForm, other.name}, other.column, m_context.stop)
                .test;
        if (same && same->function == test.function && same->choices == test.choices
            && same->dtypes == test.dtypes && same->guessed == test.guessed
            && same->factOr(fact::op) == test.factOr(fact::op)) {
            while (m_seen.has(other, ""))
                other.name.insert(at, "0");
            offer(standingFor(std::move(other), words));
            return;
        }
    }
}

void UnseenCases::varyClass(const Target& target)
{
    const TestClass& own = *target.test->testClass;
    if (!own.location)
        return;
    for (const std::string& name : ModuleClasses::of(own.location->file, m_context.syntax)
                                       .having(target.test->function->name)) {
        if (name != own.name)
            offer(inClass(target, name));
    }
}

void UnseenCases::varyFunction(const Target& target)
{
    const GeneratedTest& test = *target.test;
    const TestClass& own = *test.testClass;
    // A list that goes by the start of a name takes in the tests whose names go on.
    const auto& byName = m_context.syntax.remembered(own.module->file, "tests of " + own.name, [&] {
        std::set<std::string> names;
        for (const TestFunction& function : own.functions)
            names.insert(function.name);
        return names;
    });
    for (auto longer = byName.upper_bound(target.name);
         longer != byName.end() && longer->starts_with(target.name); ++longer)
        offer(renamed(target, *longer + target.nameForm.token));

    const bool coversClass = m_site && holdsSite(own.sites, *m_site);
    const bool coversOthers =
        coversClass || (m_site && m_site->kind.is(SiteTrait::InOperatorEntry));
    if ((!coversOthers && test.function->opSets.empty())
        || !isNewAxis(target, coversClass
                                  ? ""
                                  : test.function->name + " " + std::string(test.factOr(fact::op))))
        return;
    offerTestsOf(target, own.name);
    const Location* site = m_site ? &m_site->location : nullptr;
    if (site && own.location && site->file == own.location->file
        && (m_site->kind.is(SiteTrait::OnClass)
            || (site->begin > own.location->begin && site->end <= own.location->end))) {
        for (const auto& heir : ModuleClasses::of(site->file, m_context.syntax).heirsOf(own.name))
            offerTestsOf(target, heir);
        return;
    }
    for (const std::string& name :
         ModuleClasses::of(own.module->file, m_context.syntax).collected())
        offerTestsOf(target, name);
    if (own.location)
        offerTestsOf(target, "");
    varyFile(target);
}

void UnseenCases::varyFile(const Target& target)
{
    const SourceFilePtr& own = target.test->testClass->module->file;
    for (const OpSet& set : target.test->function->opSets) {
        for (const std::string& path : filesSharing(m_context, set.literal)) {
            const auto file = path == own->path ? nullptr : m_context.index->findFile(path);
            if (!file)
                continue;
            for (const std::string& name : ModuleClasses::of(file, m_context.syntax).collected())
                offerTestsOf(target, name, path);
        }
    }
}

void UnseenCases::offerTestsOf(const Target& target, const std::string& className,
                               const std::string& file)
{
    const GeneratedTest& test = *target.test;
    NameForm nameForm = inClass(target, className).nameForm;
    if (className.empty())
        nameForm = {target.nameForm.file};
    if (!file.empty())
        nameForm.file = file;
    const auto owner = m_context.index->find(nameForm, m_context.stop).testClass;
    if (!owner)
        return;
    const bool coversClass = m_site && holdsSite(owner->sites, *m_site);
    const bool isOperatorsOwn = m_site && m_site->kind.is(SiteTrait::InOperatorEntry);
    for (const TestFunction& function : owner->functions) {
        if (&function == test.function
            || !(coversClass || sharesOpSet(function, *test.function)
                 || (isOperatorsOwn && function.operators)))
            continue;
        const auto results = m_seen.resultsOf(function);
        if (coversClass && std::ranges::any_of(results, [&](const Target& result) {
                return result.column == target.column
                       && result.nameForm.className == nameForm.className;
            }))
            continue;
        UnseenCase other = ofFunction(target, function);
        other.nameForm = nameForm;
        if (coversClass) {
            const auto& parameter = target.nameForm.parameter;
            other.name = function.name + (function.inherited ? "" : nameForm.token)
                         + (parameter ? "[" + parameter.name + "]" : "");
        }
        offer(standingFor(std::move(other), (file.empty() ? "" : file + "::")
                                                + (className.empty() ? "" : className + ".")
                                                + function.name));
    }
}

} // namespace crosshatch
