"""The check of a wheel that takes a library along, as those for musl do."""

import tempfile
import zipfile
from pathlib import Path

import pytest

from test_scripts import SCRIPTS, run


@pytest.mark.parametrize(("library", "fault"), [("libgcc_s", ""), ("libother", "no notice")])
def test_a_bundled_library_needs_a_notice_and_may_hold_any_path(tmp_path, library, fault):
    # One may lie within the other, as on Windows.
    folder = min(tempfile.gettempdir(), str(Path.home()), key=len)
    with zipfile.ZipFile(tmp_path / "a.whl", "w") as wheel:
        wheel.write(SCRIPTS.parent / "THIRD-PARTY-NOTICES", "a.dist-info/THIRD-PARTY-NOTICES")
        wheel.writestr(f"a.libs/{library}-0123abcd.so.1", str(tmp_path / "unwind.c"))
        wheel.writestr("a/_native.so", f"{folder}/\0")
    done = run("check_release.py", "a.whl", folder=tmp_path)
    assert done.returncode == bool(fault) and fault in done.stderr
