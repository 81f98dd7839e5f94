#pragma once

#include "app/gui/state/opener.h"
#include "app/usecases/results/run_commits.h"

#include <QObject>

#include <vector>

namespace crosshatch {

class NoticeBar;

/// Offers a commit for each open run that suggests one, and warns if the sources do not fit.
class SourceCheck : public QObject {
    Q_OBJECT

public:
    SourceCheck(Workbench& bench, Opener& opener, NoticeBar& notice);

private:
    void check();
    void offer(const std::vector<CommitOffer>& offers, const QString& doubt);

    Workbench& m_bench;
    Opener& m_opener;
    NoticeBar& m_notice;
    Job m_checking;
};

} // namespace crosshatch
