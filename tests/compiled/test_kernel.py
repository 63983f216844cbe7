"""Cached machine code is used when it is right, and only then."""

import os
import re
import subprocess
import sys

import pytest

from tests.support.programs import ROOT

SOURCES = {
    "constants.py": """
from typing import NamedTuple
import numpy as np
STEP = 1
OFFSET = 10
TABLE = np.array([100])
UNUSED = 0
class Pair(NamedTuple):
    left: int
    right: int
""",
    "callee.py": """
from streamlink.compiled.kernel import kernel
@kernel
def inner(x):
    return x + 1000
""",
    "caller.py": """
import constants
from callee import inner
from constants import STEP, TABLE
from streamlink.compiled.kernel import kernel
@kernel
def of_constant(): return STEP
@kernel
def of_attribute(): return constants.OFFSET
@kernel
def of_array(): return TABLE[0]
@kernel
def of_callee(): return inner(0)
@kernel
def of_field(pair): return pair.left
@kernel
def at(array, index): return array[index]
""",
}
CALL_ALL = """
from caller import *
kernels = of_constant, of_attribute, of_array, of_callee, of_field
print(*(each() for each in kernels[:-1]), of_field(constants.Pair(left=5, right=6)))
print("compiled", sum(len(each.stats.cache_misses) for each in kernels))
"""
READ_PAST_THE_END = """
import numpy as np
from caller import at
try:
    print(at(np.arange(9)[:3], 5), "compiled", len(at.stats.cache_misses))
except IndexError:
    print("IndexError")
"""
BORROWS = """
import sys
import numpy as np
from streamlink.compiled.kernel import borrowing_kernel, kernel
@borrowing_kernel
def second(values): return values[1:][0]
@kernel
def of_rows(rows): return second(rows[0]) + second(rows[1].copy())
rows = np.arange(6).reshape(2, 3)
before = sys.getrefcount(rows)
print(second(np.array([2, 3])), of_rows(rows), "references", sys.getrefcount(rows) - before)
"""
NO_HOME = """
import os, pwd
pwd.getpwuid = {}.__getitem__
os.environ.pop("HOME", None)
del os.environ["XDG_CACHE_HOME"]
"""
MULTIPLY = """
import numpy as np
from llvmlite import binding
features = binding.get_host_cpu_features()
features["avx512f"] = {wide}
binding.get_host_cpu_features = lambda: features
from streamlink.compiled.dense import LINEAR, apply, tiled
random = np.random.default_rng(0)
inputs, matrix, bias = (random.random(shape, np.float32) for shape in ((5, 8), (1, 8, 64), 64))
sums = apply(inputs, np.arange(5, dtype=np.int32)[:, None], *tiled(matrix, bias), 6, LINEAR)
print(np.allclose(sums[1:], inputs @ matrix[0] + bias), "compiled", len(apply.stats.cache_misses))
"""


@pytest.fixture
def run(tmp_path):
    for name, source in SOURCES.items():
        (tmp_path / name).write_text(source)

    def run(program, **variables):
        kept = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
        own = {"PYTHONPATH": ROOT, "XDG_CACHE_HOME": tmp_path / "home"} | variables
        done = subprocess.run(
            [sys.executable, "-B", "-c", program],
            cwd=tmp_path,
            env=kept | {name: str(value) for name, value in own.items()},
            capture_output=True,
            text=True,
        )
        assert (done.returncode, done.stderr) == (0, "")
        return " ".join(done.stdout.split())

    return run


def edit(file, *changes):
    source = file.read_text()
    for old, new in changes:
        source = source.replace(old, new)
    file.write_text(source)


def test_a_change_in_another_file_recompiles_only_if_a_kernel_can_see_it(run, tmp_path):
    constants = tmp_path / "constants.py"
    assert run(CALL_ALL) == "1 10 100 1000 5 compiled 5"
    edit(constants, ("UNUSED = 0", "# A comment.\nUNUSED = 7"))
    assert run(CALL_ALL) == "1 10 100 1000 5 compiled 0"
    swap_fields = ("left: int\n    right: int", "right: int\n    left: int")
    edit(constants, ("= 1", "= 2"), ("[100]", "[200]"), swap_fields)
    edit(tmp_path / "callee.py", ("1000", "2000"))
    assert run(CALL_ALL) == "2 20 200 2000 5 compiled 5"


def test_checked_and_unchecked_code_are_cached_apart(run):
    assert run(READ_PAST_THE_END) == "5 compiled 1"
    assert run(READ_PAST_THE_END, NUMBA_BOUNDSCHECK=1) == "IndexError"
    assert run(READ_PAST_THE_END) == "5 compiled 0"


def test_unwritable_folders_and_a_truncated_file_cost_only_the_compiling(run, tmp_path):
    # Not even root can make a folder where a file is.
    (tmp_path / "__pycache__").touch()
    assert run(READ_PAST_THE_END, XDG_CACHE_HOME=tmp_path / "__pycache__") == "5 compiled 1"
    assert run(NO_HOME + READ_PAST_THE_END) == "5 compiled 1"
    run(READ_PAST_THE_END)
    [cached] = (tmp_path / "home").rglob("*.nbc")
    cached.write_bytes(cached.read_bytes()[:1000])
    assert [run(READ_PAST_THE_END) for _ in range(2)] == ["5 compiled 1", "5 compiled 0"]


def test_a_generic_cache_gives_right_sums_on_another_kind_of_processor(run, tmp_path):
    shared = {"NUMBA_CPU_NAME": "generic", "NUMBA_CACHE_DIR": tmp_path / "shared"}
    assert run(MULTIPLY.format(wide=True), **shared) == "True compiled 1"
    assert run(MULTIPLY.format(wide=False), **shared) == "True compiled 0"


def test_no_function_is_compiled_past_the_decorator():
    sources = (
        file for name in ("streamlink", "kb_builder") for file in (ROOT / name).rglob("*.py")
    )
    compiling = re.compile("njit|CPUDispatcher")
    assert [file.name for file in sources if compiling.search(file.read_text())] == ["kernel.py"]


def test_a_kernel_that_borrows_serves_python_and_other_kernels(run, tmp_path):
    (tmp_path / "borrows.py").write_text(BORROWS)
    assert run("import borrows") == "3 5 references 0"
