#include "importers/results/junit/case_collector.h"
#include "importers/results/junit/markup_scanner.h"
#include "importers/results/junit/recorded_properties.h"
#include "importers/results/reports/limits.h"
#include "importers/results/reports/python_names.h"
#include "importers/results/reports/report_format.h"
#include "importers/results/reports/report_records.h"
#include "importers/results/text/time_values.h"
#include "models/domain/text.h"

#include <pugixml.hpp>

#include <algorithm>
#include <utility>

namespace crosshatch {
namespace {

void refuseDeepElements(const pugi::xml_node& parent, std::size_t depth)
{
    if (depth > deepestXml)
        throw Error("elements nest more than " + std::to_string(deepestXml) + " deep");
    for (auto child = parent.first_child(); child; child = child.next_sibling())
        refuseDeepElements(child, depth + 1);
}

/// unittest-xml-reporting ends a suite's name with the time, as in "TestFoo-20260101120000".
bool hasTimeStamp(std::string_view suiteName)
{
    const auto stamp = afterLast(suiteName, '-');
    return stamp.size() == 14 && std::ranges::all_of(stamp, isDigit);
}

/// Whether the cut-off start of a testcase shows enough of its name to rule out `name`.
bool namesAnotherTest(std::string_view fragment, std::string_view name)
{
    constexpr std::string_view attribute = " name=\"";
    const auto at = fragment.find(attribute);
    if (at == std::string_view::npos)
        return false;
    fragment.remove_prefix(at + attribute.size());
    const auto end = fragment.find_first_of("\"&");
    const bool whole = end != std::string_view::npos && fragment[end] == '"';
    return whole ? name != fragment.substr(0, end) : !name.starts_with(fragment.substr(0, end));
}

/// What follows the declaration, comments and document type.
std::string_view afterProlog(std::string_view text)
{
    for (text = trimmed(text); text.starts_with("<?") || text.starts_with("<!");) {
        const std::string_view closer = text.starts_with("<!--") ? "-->" : ">";
        const auto end = text.find(closer);
        text = end == std::string_view::npos ? "" : trimmed(text.substr(end + closer.size()));
    }
    return text;
}

class JunitReader {
public:
    explicit JunitReader(Reading& reading) : m_reading(reading), m_recorded(reading.warnings) {}

    void read(TextStream& stream)
    {
        MarkupScanner scanner(stream);
        while (const auto piece = scanner.next())
            take(*piece);
        if (m_inRoot || !m_suites.empty())
            damage(scanner.offset(), "the file ends before its tests do");

        const auto last = m_cases.trailingPass();
        const bool mayBeFailedTry = m_runner == Runner::Pytest && !m_suites.empty() && !last.empty()
                                    && !namesAnotherTest(m_cutOffCase, last);
        if (mayBeFailedTry) {
            m_reading.warnings.push_back(std::string(last)
                                         + " is left out: pytest writes a failed try "
                                         + "like a pass, and what followed it is lost");
        }

        Report report = m_cases.finish(m_runner, mayBeFailedTry);
        report.info.startedAt = m_startedAt;
        m_recorded.finish(report);
        if (report.records.empty())
            m_reading.warnings.emplace_back("holds no tests");
        m_reading.reports.push_back(std::move(report));
    }

private:
    void take(const Piece& piece)
    {
        switch (piece.kind) {
        case Piece::Kind::RootOpen:
            return openRoot(piece);
        case Piece::Kind::SuiteOpen:
            return openSuite(piece);
        case Piece::Kind::Case:
            return addCase(piece);
        case Piece::Kind::Recorded:
            m_runner = Runner::Pytest;
            parseStartTag(piece);
            return m_recorded.add(attribute("name"), attribute("value"));
        case Piece::Kind::SuiteClose:
            if (m_suites.empty())
                return damage(piece.offset, "a <testsuite> ends that never started");
            m_suites.pop_back();
            if (m_suites.empty())
                m_cases.endSuite(m_declaredTests);
            updateInnerSuites();
            return checkAfterRoot(piece);
        case Piece::Kind::RootClose:
            if (!m_suites.empty())
                damage(piece.offset, "a <testsuite> never ends");
            else if (!m_inRoot && m_hasEnded)
                noteLeftovers(piece.offset);
            m_suites.clear();
            m_inRoot = false;
            return checkAfterRoot(piece);
        case Piece::Kind::Other:
            m_isWrapped |= m_documents == 0 && afterProlog(piece.text()).starts_with('<');
            return;
        }
    }

    /// Takes a piece that starts with a closing tag, or with an element that is closed at once.
    void checkAfterRoot(const Piece& piece)
    {
        if (m_inRoot || !m_suites.empty() || m_isWrapped)
            return;
        m_hasEnded = true;
        const auto end = std::min(tagEnd(piece.text()), piece.text().size());
        if (!afterProlog(trimmed(piece.text().substr(end))).empty())
            noteLeftovers(piece.offset + end);
    }

    void noteLeftovers(std::size_t offset)
    {
        if (!std::exchange(m_isInLeftovers, true))
            damage(offset, "text follows the end of the XML, as when two processes write one file; "
                           "only failures are taken from it");
    }

    /// Parses the tag that starts the piece, and says whether it has children to come.
    bool parseStartTag(const Piece& piece)
    {
        m_document.reset();
        const auto end = tagEnd(piece.text());
        if (end == std::string_view::npos)
            return true;
        std::string tag(piece.text().substr(0, end));
        const bool open = !tag.ends_with("/>");
        if (open)
            tag.insert(tag.size() - 1, "/");
        m_document.load_buffer(tag.data(), tag.size(), pugi::parse_default, pugi::encoding_utf8);
        return open;
    }

    std::string_view attribute(const char* name) const
    {
        return m_document.first_child().attribute(name).value();
    }

    void startDocument(const Piece& piece)
    {
        if (++m_documents == 2) {
            m_reading.warnings.push_back("another document starts at byte "
                                         + std::to_string(piece.offset)
                                         + "; the tests of all are kept");
        }
    }

    void openRoot(const Piece& piece)
    {
        if (!m_suites.empty())
            damage(piece.offset, "a document is cut off by the next");
        m_suites.clear();
        startDocument(piece);
        m_inRoot = parseStartTag(piece);
        m_hasEnded = m_isInLeftovers = false;
        m_hasClock = !attribute("timestamp").empty() && !isFirstDayOfEpoch(attribute("timestamp"));
        m_mayBeListing = attribute("name") == "AllTests" && attribute("failures").empty();
        if (attribute("name") == "pytest tests")
            m_runner = Runner::Pytest;
        checkAfterRoot(piece);
    }

    void openSuite(const Piece& piece)
    {
        const bool open = parseStartTag(piece);
        const auto name = attribute("name");
        if (m_suites.empty()) {
            if (!m_inRoot)
                startDocument(piece);
            m_cases.startSuite();
            m_declaredTests = m_document.first_child().attribute("tests").as_ullong();
            m_startedAt = std::max(m_startedAt, parseTimestamp(attribute("timestamp")));
            if (name == "pytest")
                m_runner = Runner::Pytest;
            else if (m_runner == Runner::Other
                     && (hasTimeStamp(name) || attribute("file").ends_with(".py")))
                m_runner = Runner::Unittest;
        }
        if (m_suites.size() == deepestXml)
            throw Error("suites nest more than " + std::to_string(deepestXml) + " deep");
        if (name.size() + m_innerSuites.size() > longestName)
            throw Error("the name of a suite is longer than " + std::to_string(longestName)
                        + " bytes");
        if (open)
            m_suites.emplace_back(name);
        updateInnerSuites();
        checkAfterRoot(piece);
    }

    void updateInnerSuites()
    {
        m_innerSuites = m_suites.empty() ? "" : joined(std::span(m_suites).subspan(1), "::");
    }

    void addCase(const Piece& piece)
    {
        m_cutOffCase.clear();
        if (m_hasEnded && m_suites.empty())
            noteLeftovers(piece.offset);
        if (!piece.complete) {
            m_cutOffCase = piece.text();
            return damage(piece.offset, "a testcase is cut off and was dropped");
        }
        if (piece.barePass)
            return collect(piece, *piece.barePass, {});
        if (const auto skip = plainSkipOf(piece.text())) {
            CaseResult result{.fromPytest = skip->type.starts_with("pytest.")};
            result.last.addEvent("skipped", skip->type, skip->message, skip->text);
            return collect(piece, skip->attributes, result);
        }

        const auto parsed = m_document.load_buffer_inplace(
            piece.bytes.data(), piece.bytes.size(), pugi::parse_default, pugi::encoding_utf8);
        refuseDeepElements(m_document.first_child(), 0);
        const CaseAttributes attributes = attributesOf(m_document.first_child());
        const CaseResult result = readCaseResult(m_document.first_child(), m_hasClock);
        if (!parsed) {
            // What was read before the fault can prove a failure, but never a pass.
            const bool kept = isRed(result.last.outcome);
            damage(piece.offset + static_cast<std::size_t>(parsed.offset),
                   lowered(parsed.description())
                       + (kept ? "; its failure is kept in part" : "; a testcase was dropped"));
            if (!kept)
                return;
        }
        collect(piece, attributes, result);
    }

    void collect(const Piece& piece, const CaseAttributes& attributes, const CaseResult& result)
    {
        if (m_isInLeftovers && !isRed(result.last.outcome))
            return;
        if (m_mayBeListing && attributes.time.empty() && attributes.className.empty())
            throw Error("a list of tests from --gtest_list_tests, which ran none of them");
        UnittestName test{attributes.className, attributes.name};
        if (test.name.empty() && result.last.outcome != Outcome::Pass)
            test = {test.className, "(unnamed)"};
        if (test.name.empty())
            return damage(piece.offset, "a testcase has no name, as when a run is interrupted");
        const auto file = attributes.file;
        if (const auto fault = faultInNames({file, test.className, test.name}); !fault.empty())
            return damage(piece.offset, fault);
        if (result.fromPytest)
            m_runner = Runner::Pytest;
        if (m_runner == Runner::Unittest)
            test = splitUnittestName(test.className, test.name);
        std::string wholeClass;
        if (const auto length = m_runner == Runner::Pytest ? classLengthInName(test.name) : 0) {
            wholeClass.append(test.className).append(".").append(test.name.substr(0, length));
            test = {wholeClass, test.name.substr(length + 2)};
        }
        const auto outerSuite = m_suites.empty() ? std::string_view() : m_suites.front();
        const CaseName name{outerSuite,           m_innerSuites, file,
                            test.className,       test.name,     attributes.typeParam,
                            attributes.valueParam};
        const auto recorded = m_recorded.take(attributes.className, attributes.name);
        if (!recorded)
            return m_cases.add(name, result, parseSeconds(attributes.time));
        CaseResult corrected = result;
        recorded->correct(corrected);
        m_cases.add(name, corrected, parseSeconds(attributes.time));
        m_recorded.noteRecord(m_cases.recordCount() - 1, *recorded);
    }

    void damage(std::size_t offset, const std::string& what)
    {
        m_reading.damage("byte " + std::to_string(offset), what);
    }

    Reading& m_reading;
    pugi::xml_document m_document;
    CaseCollector m_cases;
    RecordedProperties m_recorded;
    Runner m_runner = Runner::Other;
    std::vector<std::string> m_suites;
    std::string m_innerSuites;
    std::string m_cutOffCase;
    std::int64_t m_startedAt = 0;
    std::size_t m_documents = 0;
    std::size_t m_declaredTests = 0;
    bool m_inRoot = false;
    bool m_hasClock = false;
    bool m_mayBeListing = false;
    /// The suites lie in an element that we do not know, so their end is not the document's.
    bool m_isWrapped = false;
    bool m_hasEnded = false;
    bool m_isInLeftovers = false;
};

Recognition recognise(std::string_view fileName, std::string_view head)
{
    const auto content = afterProlog(head);
    if (content.starts_with("<testsuite"))
        return Recognition::Yes;
    if (!fileName.ends_with(".xml"))
        return Recognition::No;
    // Output can get in front of the markup when a report is written to a terminal or a pipe.
    if (contains(content, "<testsuite"))
        return Recognition::Yes;
    const bool otherDocument = content.starts_with('<') && contains(content, ">");
    return otherDocument ? Recognition::No : Recognition::Broken;
}

} // namespace

extern const ReportFormat junitFormat{
    "JUnit XML", recognise,
    [](TextStream& stream, Reading& reading) { JunitReader(reading).read(stream); }};

} // namespace crosshatch
