#pragma once

#include "models/triage/note_book.h"

#include <functional>

class QWidget;

namespace crosshatch {

/// `texts` has all that the cells say now. Parts that the user leaves alone are not changed.
void askForNote(QWidget* parent, std::size_t cellCount, const std::vector<NoteText>& texts,
                const std::function<void(const NoteChange&)>& chosen);

} // namespace crosshatch
