#pragma once

// The layouts here are part of the store's format: changing one takes a new schema version.

#include "models/domain/run.h"

namespace crosshatch {

std::string encodeStrings(const StringTable& table, std::uint32_t begin, std::uint32_t end);
void appendDecodedStrings(std::string_view blob, StringTable& table);
/// The strings of all blobs in turn, of which all but the last must hold a whole chunk.
StringTable decodeChunksOfStrings(std::span<const std::string> blobs);

std::string encodeTexts(const RunTexts& texts);
RunTexts decodeTexts(std::string_view blob);

/// The attempts of one chunk, sorted by test.
std::string encodeAttempts(std::span<const Attempt> attempts);

/// A verdict needs neither tracebacks nor durations, which are the slowest fields to read.
enum class AttemptFields : std::uint8_t { All, ForVerdicts };

/// Throws DamagedBlob if an attempt refers to something that `texts` lacks.
std::vector<Attempt> decodeAttempts(std::string_view blob, const RunTexts& texts,
                                    AttemptFields fields = AttemptFields::All);

/// Consecutive tracebacks of a report, few enough to unpack for showing one of them.
struct DetailBlock {
    DetailId first{};
    std::string blob;
};

/// Needs no store, so that the threads which read reports can do it.
std::vector<DetailBlock> encodeDetails(const StringTable& details);

} // namespace crosshatch
