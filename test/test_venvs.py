# SPDX-License-Identifier: GPL-2.0-only
"""The Python environments that the launchers make."""

import sys
import zipfile

import pytest

from launcher import venvs


@pytest.fixture
def wheel(tmp_path):
    path = tmp_path / "small-1-py3-none-any.whl"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("small.py", "ANSWER = 42\n")
        archive.writestr(
            "small-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: small\nVersion: 1\n"
        )
        archive.writestr("small-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        archive.writestr("small-1.dist-info/RECORD", "")
    return path


@pytest.mark.parametrize("keeps_bytecode", [True, False])
def test_libraries_are_compiled_ahead_only_where_python_keeps_no_bytecode(
    monkeypatch, tmp_path, wheel, keeps_bytecode
):
    monkeypatch.setattr(venvs, "ROOT", tmp_path)
    monkeypatch.setattr(venvs, "WORK", tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", not keeps_bytecode)
    folder = venvs.prepare("small", [str(wheel)]).parents[1]
    assert list(folder.rglob("small.py"))
    assert len(list(folder.rglob("small.*.pyc"))) == (0 if keeps_bytecode else 1)
