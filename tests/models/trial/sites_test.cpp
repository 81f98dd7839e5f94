#include "models/trial/machine_guards.h"
#include "models/trial/site_fingerprint.h"

#include <gtest/gtest.h>

#include <set>
#include <vector>

namespace crosshatch {
namespace {

/// The part between « and ».
Location markedSite(std::string text)
{
    const auto begin = static_cast<std::uint32_t>(text.find("«"));
    text.erase(begin, 2);
    const auto end = static_cast<std::uint32_t>(text.find("»"));
    text.erase(end, 2);
    return {std::make_shared<SourceFile>(SourceFile{"test_a.py", text, true}), begin, end};
}

TEST(MachineGuards, AreToldFromClaimsAboutATest)
{
    struct Case {
        const char* code;
        const char* reason;
        bool isGuard;
    };
    for (const auto& [code, reason, isGuard] : std::vector<Case>{
             {"«pytest.importorskip('yaml')»", "could not import 'yaml'", true},
             {"«@skipIf(device_count() < 2, 'no')»", "no", true},
             {"«@skipIf(not HAS_MKL, 'later')»", "later", true},
             {"«@skipUnless(shutil.which('nvcc'), '')»", "", true},
             {"«@skipIf(not TEST_CUDA, 'CUDA not available')»", "CUDA not available", true},
             {"«@skipif(mpl is None, reason='no matplotlib')»", "no matplotlib", true},
             {"«@onlyCUDA»", "Only runs on cuda", true},
             {"«@deviceCountAtLeast(2)»", "fewer than 2 devices detected", true},
             {"«@slowTest»", "test is slow; run with SLOW=1 to enable test", true},
             {"except ImportError:\n    «pytest.skip('yaml')»", "yaml", true},
             {"if gpus() < 2:\n    «self.skipTest('needs 2 GPUs')»", "needs 2 GPUs", true},
             {"«@skip('flaky')»", "flaky", false},
             {"«@skipIf(TEST_XPU, 'wrong result')»", "wrong result", false},
             {"«@skipXPUIf(True, 'op not available')»", "op not available", false},
             {"«@skip_on('jax', reason='requires a view')»", "requires a view", false},
             {"«@skip('importorskip does not help')»", "importorskip does not help", false},
             {"«@onlyCPU»", "Only runs on cpu", false},
             {"if device == 'xpu':\n    «self.skipTest('hangs')»", "hangs", false},
         })
        EXPECT_EQ(guardsAgainstMachine(markedSite(code), reason), isGuard) << code;
}

TEST(SiteFingerprints, FollowASiteThatMovesOrLosesItsNeighbours)
{
    const auto of = [](const char* text) { return siteFingerprint(markedSite(text)); };

    EXPECT_EQ(of("class T:\n    «@skip('x')»\n    def test_a(self):\n        pass\n"),
              of("import os\r\nclass T:\r\n    def f(): pass\r\n\r\n    «@skip('x')»\r\n"
                 "    @other\r\n    def test_a(self, more):\r\n        pass\r\n"));
    EXPECT_EQ(of("ops = [\n  Op(\n    'add',\n    skips=(\n      S('a'),\n      «S('b')»,\n"),
              of("ops = [\n  Op(\n    'add',\n    skips=(\n      «S('b')»,\n"));
}

TEST(SiteFingerprints, TellEqualSitesOfDifferentOwnersApart)
{
    const std::vector texts{
        "class T:\n    «@skip('x')»\n    def test_a(self):\n        pass\n",
        "class T:\n    «@skip('y')»\n    def test_a(self):\n        pass\n",
        "class T:\n    «@skip('x')»\n    def test_b(self):\n        pass\n",
        "class U:\n    «@skip('x')»\n    def test_a(self):\n        pass\n",
        "def test_a():\n    if x:\n        «skip()»\n",
        "def test_b():\n    if x:\n        «skip()»\n",
        "ops = [\n  Op(\n    'add',\n    skips=(\n      «S('b')»,\n",
        "ops = [\n  Op(\n    'sub',\n    skips=(\n      «S('b')»,\n",
        "@cases([\n    «param(1, marks=skip)»,\n])\ndef test_a(n):\n    pass\n",
        "@cases([\n    «param(1, marks=skip)»,\n])\ndef test_b(n):\n    pass\n",
    };
    std::set<std::string> fingerprints;
    for (const char* text : texts)
        EXPECT_TRUE(fingerprints.insert(siteFingerprint(markedSite(text))).second) << text;
}

} // namespace
} // namespace crosshatch
