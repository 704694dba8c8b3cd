# SPDX-License-Identifier: GPL-2.0-only
"""What differs between the installed package and the same files in a checkout."""

import functools
import importlib.metadata
import re
import subprocess
from pathlib import Path

from .errors import Error
from .processes import copy_environment

_PACKAGE = Path(__file__).resolve().parent
NATIVE = _PACKAGE / "native"
"""What installing compiles: bin/, lib/ and include/. A checkout has no such folder."""

_ABOVE = _PACKAGE.parents[1]
_MODULE_BUILD_FILE = _ABOVE / "contrib" / "crypto-energy" / "CMakeLists.txt"
CHECKOUT = _ABOVE if _MODULE_BUILD_FILE.is_file() and not NATIVE.exists() else None


def version() -> str:
    """The module's CMakeLists.txt states it, and installing copies it from there."""
    if CHECKOUT:
        stated = re.findall(r"set\(CRYPTO_ENERGY_VERSION (\S+)\)", _MODULE_BUILD_FILE.read_text())
        return str(stated[0])
    return importlib.metadata.version("crypto-energy")


def examples() -> Path:
    """The folder of study files and Python scenarios."""
    return (CHECKOUT or _PACKAGE) / "examples"


@functools.cache
def check_libraries(program: Path) -> None:
    """Raise an Error that says how to get the shared libraries that `program` lacks."""
    # With this variable the dynamic loader lists the libraries, and does not start the program.
    listing = subprocess.run(
        [program],
        env={**copy_environment(), "LD_TRACE_LOADED_OBJECTS": "1"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    ).stdout
    missing = sorted(set(re.findall(r"(\S+) => not found", listing)))
    if any(name.startswith("libns3") for name in missing):
        raise Error(
            f"ns-3's libraries are not in {_PACKAGE.parent / 'ns3'}; "
            f"install them beside this package:\n    pip install --ignore-installed {_ns3_wheel()}"
        )
    if missing:
        raise Error(f"cannot find the shared library {', '.join(missing)}; {_advise(missing)}")


def _ns3_wheel() -> str:
    requirements = importlib.metadata.requires("crypto-energy") or ()
    return next(line for line in requirements if line.startswith("ns3"))


def _advise(libraries: list[str]) -> str:
    # Unlike the packages of the libraries alone, these have the same names in every release.
    providers = dict(line.split() for line in (NATIVE / "packages.txt").read_text().splitlines())
    stems = (name.partition(".so")[0] for name in libraries)
    packages = " ".join(providers[stem] for stem in stems if stem in providers)
    if not packages:
        return "install crypto-energy again, from its source"
    return (
        f"on Debian and Ubuntu:\n    sudo apt-get install {packages}\n"
        "If you have another version of it, install crypto-energy again, from its source."
    )
