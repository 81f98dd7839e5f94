"""Write a seeded, synthetic, PyTorch-shaped pair of JUnit runs and its ground truth.

Produces OUT/{base,head}/<device>/test-reports/python-pytest/<file>/<file>-<hash>.xml and
OUT/truth.json. No test was run: every name, outcome, duration and traceback is invented.
"""

import argparse
import json
import random
from collections import Counter
from itertools import product
from pathlib import Path

DEVICES = ["cpu", "cuda", "xpu", "mps"]
OUTCOMES = ("pass", "skip", "xfail", "fail")
WEIGHTS = (75, 20, 4, 1)
# Planted change: (base outcome, head outcome, share of all cells). None means absent.
CHANGES = {
    "regressions": ("pass", "fail", 0.002),
    "fixes": ("fail", "pass", 0.001),
    "newly_skipped": ("pass", "skip", 0.002),
    "vanished": ("pass", None, 0.001),
    "added": (None, "pass", 0.001),
}
FILES = """ops meta decomp ops_gradients foreach sparse_csr unary_ufuncs binary_ufuncs modules
    reductions sparse transformers nn linalg torch autograd masked optim indexing""".split()
FILES += [f"synthetic_{number:03}" for number in range(140)]
CLASSES = ("TestCommon", "TestMathBits", "TestFakeTensor", "TestCompositeCompliance")
CHECKS = """out dtypes compare_cpu noncontiguous_samples variant_consistency_eager fn_grad
    python_ref neg_view conj_view forward_ad reference_numerics_small comprehensive""".split()
SPACES = ("", "nn_functional_", "_refs_", "linalg_", "special_", "masked_", "fft_", "_foreach_")
OPS = """abs add addmm amax argsort bmm cat clamp conv2d conv_transpose3d cumsum div dropout
    embedding_bag erf exp gather gelu grid_sample index_put layer_norm log_softmax matmul mean
    max_pool2d mul norm pow relu scatter_reduce sigmoid sort sum svd tanh topk var where""".split()
DTYPES = "float32 float64 float16 bfloat16 complex64 complex128 int8 int32 int64 uint8 bool".split()
SKIPS = ("Skipped!", "Only runs on other devices", "test is slow", "Op has no autograd support")
ERRORS = (
    "AssertionError: Tensor-likes are not close! Mismatched elements: {n} / 4096",
    "RuntimeError: &quot;{op}&quot; not implemented for this dtype",
    "NotImplementedError: Could not run 'aten::{op}' with arguments from this backend",
    "OutOfMemoryError: Tried to allocate {n}.00 MiB",
)
Test = tuple[str, str, str, str, int]  # class, check, operator, dtype, line
Case = tuple[Test, str]  # test, outcome


def file_sizes(total: int) -> list[int]:
    """Split `total` tests over FILES along a Zipf curve."""
    weights = [rank**-1.1 for rank in range(1, len(FILES) + 1)]
    sizes = [int(total * weight / sum(weights)) for weight in weights]
    sizes[0] += total - sum(sizes)
    return sizes


def make_tests(rng: random.Random, count: int) -> list[Test]:
    """Return `count` distinct tests, grouped by class and check as pytest orders them."""
    ops = [space + op for space, op in product(SPACES, OPS)]
    variants = 1 + count // (len(CLASSES) * len(CHECKS) * len(ops) * len(DTYPES))
    ops = [f"{op}_v{variant}" if variant else op for variant in range(variants) for op in ops]
    groups = list(product(CLASSES, CHECKS))
    tests = []
    for index in sorted(rng.sample(range(len(groups) * len(ops) * len(DTYPES)), count)):
        rest, dtype = divmod(index, len(DTYPES))
        group, op = divmod(rest, len(ops))
        tests.append((*groups[group], ops[op], DTYPES[dtype], 100 + 37 * group))
    return tests


def detail(rng: random.Random, outcome: str, path: str, op: str, line: int) -> str:
    """Return the child element of a test case that did not pass."""
    if outcome == "xfail":
        return '<skipped type="pytest.xfail" message="expected failure" />'
    if outcome == "skip":
        reason = SKIPS[len(op) % len(SKIPS)]
        return f'<skipped type="pytest.skip" message="{reason}">{path}:{line}: {reason}</skipped>'
    message = rng.choice(ERRORS).format(op=op, n=rng.randrange(1, 4096))
    text, size = "Traceback (most recent call last):\n", rng.randrange(2048, 3800)
    while len(text) < size:
        text += (
            f'  File "/synthetic/torch/testing/_internal/{rng.choice(CHECKS)}.py", '
            f"line {rng.randrange(1, 5000)}, in &lt;lambda&gt;\n    return fn(*args, **kwargs)\n"
        )
    return f'<failure message="{message}">{text}{message}</failure>'


def write_report(rng: random.Random, root: Path, stem: str, cases: list[Case]) -> None:
    """Write one report in pytest's legacy JUnit family below the device folder `root`."""
    device, path, parts, total = root.name, f"{stem}.py", [], 0.0
    for (cls, check, op, dtype, line), outcome in cases:
        seconds = 0.001 if outcome == "skip" else rng.lognormvariate(-4.0, 1.8)
        total += seconds
        end = " />" if outcome == "pass" else f">{detail(rng, outcome, path, op, line)}</testcase>"
        parts.append(
            f'<testcase classname="{cls}{device.upper()}" name="test_{check}_{op}_{device}_{dtype}"'
            f' file="{path}" line="{line}" time="{seconds:.3f}"{end}'
        )
    counts = Counter(outcome for _, outcome in cases)
    folder = root / "test-reports" / "python-pytest" / stem
    folder.mkdir(parents=True, exist_ok=True)
    document = (
        '<?xml version="1.0" encoding="utf-8"?><testsuites><testsuite name="pytest" errors="0"'
        f' failures="{counts["fail"]}" skipped="{counts["skip"] + counts["xfail"]}"'
        f' tests="{len(cases)}" time="{total:.3f}" timestamp="2000-01-01T00:00:00"'
        f' hostname="SYNTHETIC">{"".join(parts)}</testsuite></testsuites>'
    )
    (folder / f"{stem}-{rng.getrandbits(64):016x}.xml").write_bytes(document.encode())


def generate(out: Path, total: int, seed: int, runs: list[str]) -> dict[str, object]:
    """Write the named runs, and return the ground truth of both."""
    rng = random.Random(seed)
    counts = {run: {d: dict.fromkeys(OUTCOMES, 0) for d in DEVICES} for run in ("base", "head")}
    changes = {device: dict.fromkeys(CHANGES, 0) for device in DEVICES}
    rows = dict.fromkeys(counts, 0)
    shares = [share for _, _, share in CHANGES.values()]
    for name, size in zip(FILES, file_sizes(total)):
        tests = make_tests(rng, size)
        usual = rng.choices(OUTCOMES, WEIGHTS, k=size)
        present: dict[str, set[Test]] = {run: set() for run in counts}
        for device in DEVICES:
            cases: dict[str, list[Case]] = {run: [] for run in counts}
            own = rng.choices(OUTCOMES, WEIGHTS, k=size)
            planted = rng.choices([*CHANGES, ""], [*shares, 1 - sum(shares)], k=size)
            for test, shared, local, change in zip(tests, usual, own, planted):
                steady = shared if rng.random() < 0.8 else local
                if change:
                    changes[device][change] += 1
                for run, outcome in zip(counts, CHANGES[change][:2] if change else (steady,) * 2):
                    if outcome:
                        cases[run].append((test, outcome))
                        counts[run][device][outcome] += 1
                        present[run].add(test)
            for run, written in cases.items():
                if written and run in runs:
                    write_report(rng, out / run / device, f"test_{name}", written)
        for run in rows:
            rows[run] += len(present[run])
    return {"synthetic": True, "seed": seed, "rows": rows, "counts": counts, "changes": changes}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, metavar="OUT", help="a new folder")
    parser.add_argument("--tests", type=int, required=True, help="tests per device")
    parser.add_argument("--runs", nargs="+", choices=("base", "head"), default=["base", "head"])
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    args.out.mkdir(parents=True)
    truth = generate(args.out, args.tests, args.seed, args.runs)
    (args.out / "truth.json").write_text(json.dumps(truth, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
