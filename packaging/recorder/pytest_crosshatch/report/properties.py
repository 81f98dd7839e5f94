"""The facts as properties of the suite, which is the one place that JUnit's schema has for them."""

from __future__ import annotations

import functools
import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from _pytest.junitxml import bin_xml_escape, mangle_test_address

VERSION = 1
Property = tuple[str, str]

# Readers of XML refuse a very long attribute.
_PROPERTY_SIZE = 60_000


def _dump(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def names_of(node_id: str, prefix: str | None) -> tuple[str, str]:
    """The `classname` and `name` that pytest gives a testcase."""
    path, bracket, case = node_id.partition("[")
    parent, _, function = path.rpartition("::")
    name = function + bracket + case if parent else mangle_test_address(node_id)[-1]
    return _class_name(parent, prefix), name if name.isprintable() else bin_xml_escape(name)


@functools.lru_cache(maxsize=16)
def _class_name(parent: str, prefix: str | None) -> str:
    return ".".join(filter(None, [prefix, *mangle_test_address(parent)]))


def run_property(facts: Mapping[str, Any]) -> Property:
    return "crosshatch.run", _dump({"version": VERSION, **facts})


def list_properties(name: str, items: Iterable[object]) -> Iterator[Property]:
    texts: list[str] = []
    size = 0
    for item in items:
        texts.append(_dump(item))
        size += len(texts[-1])
        if size > _PROPERTY_SIZE:
            yield f"crosshatch.{name}", f"[{','.join(texts)}]"
            texts, size = [], 0
    if texts:
        yield f"crosshatch.{name}", f"[{','.join(texts)}]"


def file_properties(digests: Mapping[str, str]) -> Iterator[Property]:
    return list_properties("files", ({"path": path, "crc": crc} for path, crc in digests.items()))


def test_properties(name: str, node_ids: Iterable[str], prefix: str | None) -> Iterator[Property]:
    """Lists tests that have no result, class by class."""
    classes: dict[str, list[str]] = {}
    for node_id in node_ids:
        owner, test = names_of(node_id, prefix)
        classes.setdefault(owner, []).append(test)
    groups = (
        {"class": owner, "names": tests[start:start + 200]}
        for owner, tests in classes.items()
        for start in range(0, len(tests), 200)
    )
    return list_properties(name, groups)
