# SPDX-License-Identifier: GPL-2.0-only
"""Digests of the files and programs that a result depends on."""

import contextlib
import hashlib
import json
import re
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..errors import InputError
from ..processes import Processes


def digest_of(*parts: object) -> str:
    data = json.dumps(parts, sort_keys=True).encode()
    with _hashing():
        return hashlib.sha256(data).hexdigest()


def list_files(path: Path) -> list[Path]:
    """The file `path`, or every file below the folder."""
    return sorted(file for file in path.rglob("*") if file.is_file()) if path.is_dir() else [path]


class Digests:
    """Reads each file once, and notices if it changes afterwards."""

    def __init__(self) -> None:
        self._digests: dict[Path, str] = {}
        self._stamps: dict[Path, object] = {}

    def of_input(self, path: Path) -> str:
        """A folder's covers the names in it too, as they order the payload."""
        if path not in self._digests:
            self._stamps[path] = _stamp(path)
            if path.is_dir():
                named = [(str(f.relative_to(path)), _read(f)) for f in list_files(path)]
                self._digests[path] = digest_of(named)
            else:
                self._digests[path] = _read(path)
        return self._digests[path]

    def of_code(self, files: Iterable[Path]) -> str:
        return digest_of([self.of_input(file) for file in files])

    def require_unchanged(self, paths: Iterable[Path]) -> None:
        for path in paths:
            if _stamp(path) != self._stamps[path]:
                raise InputError(f"{path} changed during the sweep; start the sweep again")


def list_code(program: Path) -> list[Path]:
    """A program and the libraries of ns-3 and its modules that it loads, where the models are."""
    listing = Processes().call(["ldd", program]).output if shutil.which("ldd") else ""
    found = re.findall(r"^\s*lib(?:ns3|crypto-energy)\S* => (/.*) \(0x", listing, re.MULTILINE)
    return [program, *sorted(map(Path, found), key=lambda library: library.name)]


@contextlib.contextmanager
def _hashing() -> Iterator[None]:
    """When OpenSSL is refused memory, hashlib raises ValueError."""
    try:
        yield
    except ValueError as error:
        raise MemoryError from error


def _read(file: Path) -> str:
    if not file.is_file():
        raise InputError(f"{file} is no regular file, so a sweep cannot tell whether it changes")
    try:
        with file.open("rb") as stream, _hashing():
            return hashlib.file_digest(stream, "sha256").hexdigest()
    except OSError as error:
        raise InputError(f"{file} cannot be read: {error.strerror}") from None


def _stamp(path: Path) -> object:
    try:
        statuses = [(file, file.stat()) for file in list_files(path)]
    except OSError:
        return None
    return [(file, status.st_size, status.st_mtime_ns) for file, status in statuses]
