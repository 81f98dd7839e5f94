#include "importers/history/anchors/anchor_memory.h"

#include "importers/history/anchors/anchors.h"
#include "importers/python/idle_bodies.h"
#include "importers/python/source_pieces.h"

#include <algorithm>
#include <map>

namespace crosshatch {
namespace {

/// Moves an anchor from the code of a piece to its file.
void placeInFile(Anchor& anchor, const python::SourcePiece& piece, std::string_view code,
                 std::string_view file)
{
    const auto offsetOf = [&](std::string_view part) {
        return static_cast<std::uint32_t>(part.data() - file.data());
    };
    const auto moved = [&](std::size_t offset) {
        return static_cast<std::uint32_t>(offsetOf(piece.text) + offset - piece.opening.size());
    };
    anchor.begin = moved(anchor.begin);
    anchor.end = moved(anchor.end);
    if (!anchor.guardText.empty())
        anchor.guardText =
            file.substr(moved(anchor.guardText.data() - code.data()), anchor.guardText.size());
    if (anchor.ownerEnd > piece.opening.size() + piece.text.size()) {
        anchor.ownerBegin = offsetOf(piece.outer);
        anchor.ownerEnd = anchor.ownerBegin + static_cast<std::uint32_t>(piece.outer.size());
    } else if (anchor.ownerEnd > 0) {
        anchor.ownerBegin = moved(anchor.ownerBegin);
        anchor.ownerEnd = moved(anchor.ownerEnd);
    }
}

/// They hold no anchors.
std::string withoutIdleBodies(std::string_view code)
{
    std::string rest;
    std::uint32_t copied = 0;
    for (const auto [begin, end] : python::idleBodies(code)) {
        rest.append(code.substr(copied, begin - copied)).append("pass");
        copied = end;
    }
    return rest.append(code.substr(copied));
}

} // namespace

AnchorFile AnchorMemory::anchorsOf(std::string_view source)
{
    constexpr std::size_t mostBytes = std::size_t{6} << 20;
    if (m_bytes > mostBytes) {
        m_pieces.clear();
        m_bytes = 0;
    }
    const auto pieces = python::piecesOf(source);
    if (pieces.size() == 1)
        return pythonAnchors(source);
    AnchorFile file;
    for (const python::SourcePiece& piece : pieces) {
        const auto& [code, found] = parsed(piece.code());
        // It may be the cut that is at fault.
        if (found.partial)
            return pythonAnchors(source);
        for (const Anchor& anchor : found.anchors) {
            if (anchor.begin >= piece.opening.size())
                placeInFile(file.anchors.emplace_back(anchor), piece, code, source);
        }
        file.owners.insert(found.owners.begin(), found.owners.end());
    }
    return file;
}

const AnchorMemory::ParsedPiece& AnchorMemory::parsed(std::string code)
{
    ParsedPiece& piece = m_pieces[std::hash<std::string>()(code)];
    if (piece.code != code) {
        piece.code = std::move(code);
        piece.found = pythonAnchors(piece.code);
        m_bytes += piece.code.size() + piece.found.anchors.size() * 2 * sizeof(Anchor);
    }
    return piece;
}

std::string removedCode(std::string_view before, std::string_view after)
{
    const auto pieces = python::piecesOf(before);
    if (pieces.size() == 1)
        return std::string(before);
    std::map<std::pair<std::string_view, std::string_view>, int> kept;
    for (const python::SourcePiece& piece : python::piecesOf(after))
        ++kept[{piece.text, piece.opening}];
    std::string code;
    for (const python::SourcePiece& piece : pieces) {
        if (--kept[{piece.text, piece.opening}] < 0)
            code.append(piece.code()).append("\n");
    }
    return withoutIdleBodies(code);
}

} // namespace crosshatch
