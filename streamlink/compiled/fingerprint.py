"""A digest of everything that a kernel's machine code depends on.

numba copies a kernel's callees and the values of its global names into the machine code. So the
digest follows the names in the bytecode, into whichever file they lead. It reads no source, and an
edit that no kernel can see changes no digest.
"""

import hashlib
import sys
from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core import types
from numba.core.dispatcher import Dispatcher
from numba.core.extending import _Intrinsic

# These are known by their versions, and their code is not followed.
_TOOLCHAIN = {"llvmlite", "numba", "numpy", *sys.stdlib_module_names}
_VERSIONS = (sys.implementation.cache_tag, llvmlite.__version__, numba.__version__, np.__version__)
_NUMBA_SETTINGS = ("BOUNDSCHECK", "OPT", "LOOP_VECTORIZE", "SLP_VECTORIZE", "DEBUGINFO_DEFAULT")


def fingerprint(kernel: Dispatcher, argument_types: Any, processor: Any) -> str:
    settings = [getattr(numba.config, name) for name in _NUMBA_SETTINGS]
    described = _describe([kernel, argument_types, processor, settings, _VERSIONS], set())
    return hashlib.sha256(repr(described).encode()).hexdigest()[:32]


def _describe(value: Any, seen: set[FunctionType]) -> Any:
    """A value whose `repr` is the same in every process, and shows all that numba can see."""
    match value:
        case Dispatcher():
            options = getattr(value, "callee", value).targetoptions
            return sorted(options.items()), _describe(value.py_func, seen)
        case _Intrinsic():
            return _describe(value._defn, seen)
        case FunctionType():
            return _describe_function(value, seen)
        case CodeType():
            names = value.co_names, value.co_varnames
            return value.co_code, names, _describe(value.co_consts, seen)
        case ModuleType():
            return value.__name__
        case type():  # a named tuple or an enum
            parts = ("_fields", "_field_defaults", "__members__")
            return value, [getattr(value, part, None) for part in parts]
        case types.BaseTuple():  # the type of an argument, whose own name omits the fields
            members = [getattr(value, part, None) for part in ("instance_class", "types")]
            return str(value), _describe(members, seen)
        case types.Type():
            return str(value)
        case np.ndarray():
            return value.dtype, value.shape, hashlib.sha256(value.tobytes()).digest()
        case tuple() | list():
            return getattr(value, "_fields", None), [_describe(item, seen) for item in value]
        case set() | frozenset():
            return sorted(map(repr, value))
    return value


def _describe_function(function: FunctionType, seen: set[FunctionType]) -> Any:
    name = function.__module__, function.__qualname__
    if function in seen or _is_toolchain(function.__module__):
        return name
    seen.add(function)
    names = sorted(set(_names_in(function.__code__)))
    used = list(_look_up(names, function.__globals__, set()))
    closure = [cell.cell_contents for cell in function.__closure__ or ()]
    return name, _describe([function.__code__, function.__defaults__, closure, used], seen)


def _names_in(code: CodeType) -> Iterator[str]:
    """Global and attribute names, those of inner functions and comprehensions too."""
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


def _look_up(
    names: list[str], namespace: dict[str, Any], entered: set[ModuleType]
) -> Iterator[tuple[str, Any]]:
    """What the names stand for in `namespace`, and in its modules, as for `module.CONSTANT`."""
    for name in filter(namespace.__contains__, names):
        value = namespace[name]
        yield name, value
        is_our_module = isinstance(value, ModuleType) and not _is_toolchain(value.__name__)
        if is_our_module and value not in entered:
            entered.add(value)
            yield from _look_up(names, vars(value), entered)


def _is_toolchain(module: str) -> bool:
    return module.partition(".")[0] in _TOOLCHAIN
