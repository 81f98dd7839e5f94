#pragma once

#include "importers/dialects/pytest/reading/lists/json_entries.h"

namespace crosshatch {

// The JSON lists of PyTorch and Ascend, whose keys are "test (__main__.Class)".

bool isKeyedByTests(ListFile& file);
/// Whether its values are also `[note, [tags]]`, or it is named as such a list and still empty.
bool listsDisabledTests(ListFile& file);
/// Whether such a list is Ascend's, whose notes and tags mean other things.
bool isAscendsList(ListFile& file);

/// Sets the entry's name and class from its key, in which the name ends at `cut`.
void readTestKey(JsonEntry& json, std::size_t cut);
/// Sets the entry's note and items. If it cannot, it names the fault and returns false.
bool readNoteAndTags(JsonEntry& json);

/// A key's class stands for every class that starts so.
EntryMatch matchTestKey(const SkipList& list, const ListEntry& entry);
/// Finds the keys that are needless for that reason.
void reviewTestKeys(const ListReview& review);

} // namespace crosshatch
