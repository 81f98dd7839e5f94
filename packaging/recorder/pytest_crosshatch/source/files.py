"""Names files as their repository does, and notes what they held."""

from __future__ import annotations

import zlib
from pathlib import Path

from .trails import Place


def checkout_of(folder: Path) -> Path | None:
    for above in (folder, *folder.parents):
        if _is_installation(above):
            return None
        if (above / ".git").exists():
            return above
    return None


def _is_installation(folder: Path) -> bool:
    return folder.name in ("site-packages", "dist-packages")


class Files:
    """No name is absolute: the report should not show whose machine made it."""

    def __init__(self, root: Path, start: Path) -> None:
        self._root, self._start = root.resolve(), start
        self._names: dict[str, str] = {}
        self._new_digests: dict[str, str] = {}

    def spell(self, place: Place) -> str:
        if place.file not in self._names:
            path = self._start / place.file
            name = self._names[place.file] = self._name_of(path.resolve()).as_posix()
            if path.is_file():
                self._new_digests[name] = _digest(path.read_bytes())
        return f"{self._names[place.file]}:{place.line}"

    def take_new_digests(self) -> dict[str, str]:
        digests, self._new_digests = self._new_digests, {}
        return digests

    def _name_of(self, path: Path) -> Path:
        home = next(filter(_is_installation, path.parents), None)
        if home and not self._root.is_relative_to(home):
            return path.relative_to(home)
        home = home or checkout_of(path.parent)
        if not home and path.is_relative_to(self._root):
            home = self._root
        outside_packages = (one for one in path.parents if not (one / "__init__.py").exists())
        return path.relative_to(home or next(outside_packages))


def _digest(content: bytes) -> str:
    """Of ASCII alone, so that a checkout with other line ends, or another encoding, agrees."""
    return f"{zlib.crc32(content.translate(None, bytes([13, *range(128, 256)]))):08x}"
