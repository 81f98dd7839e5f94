#pragma once

#include <QStringList>

#include <functional>

class QWidget;

namespace crosshatch {

class Job;

// None of these blocks: each returns at once, and calls back only if the user agrees.

using TextChosen = std::function<void(const QString&)>;

void askForFolder(QWidget* parent, const QString& title, const TextChosen& chosen);
void askForFiles(QWidget* parent, const QString& title,
                 const std::function<void(const QStringList&)>& chosen);
/// `kinds` is a QFileDialog's name filter. A name without a suffix gets that of the chosen kind.
void askWhereToSave(QWidget* parent, const QString& title, const QString& name,
                    const QString& kinds, const TextChosen& chosen);
void askForText(QWidget* parent, const QString& title, const QString& question, const QString& text,
                const TextChosen& chosen);
void askWhether(QWidget* parent, const QString& question, const QString& action,
                const std::function<void()>& agreed);
/// The same, but Enter cancels.
void askBeforeLoss(QWidget* parent, const QString& question, const QString& action,
                   const std::function<void()>& agreed);
void askToChoose(QWidget* parent, const QString& title, const QString& question,
                 const QStringList& choices, const std::function<void(std::size_t)>& chosen);

/// If the job takes more than a moment, says so until it ends, with a button that cancels it.
void showWorkOf(QWidget* parent, Job& job, const QString& text);
void showAbout(QWidget* parent, const QString& version);

} // namespace crosshatch
