"""The decorator of every compiled function, and the cache of their machine code.

numba's own cache notices changes only in a function's own file, ignores NUMBA_BOUNDSCHECK, and
fails at import if it has no writable folder. Here a file is named after all that its code was
built from, so it is either right or not found, whichever processes and machines share the folder.
"""

import pickle
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from numba import config
from numba.core import serialize, types
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.registry import CPUDispatcher
from numba.core.runtime import rtsys

from streamlink.compiled.fingerprint import fingerprint
from streamlink.compiled.user_cache import user_cache
from streamlink.values.files import replace_file

_OPTIONS = {"nopython": True, "_nrt": True, "no_cfunc_wrapper": True, "no_rewrites": True}
_LARGE_FRAME = 1 << 17  # words


def kernel(function: Callable[..., Any], **options: Any) -> Any:
    """Compiles `function` on its first call. It runs without the GIL."""
    options = _OPTIONS | options
    compiled: Any = _Kernel(function, targetoptions=options | {"_nrt": True, "nogil": True})
    compiled.callee = _Callee(function, targetoptions=options | {"no_cpython_wrapper": True})
    compiled._cache = _Cache(compiled)
    return compiled


def borrowing_kernel(function: Callable[..., Any], **options: Any) -> Any:
    """A kernel that neither makes nor returns an array.

    When other kernels call it, it need not count references to its arrays. numba does that with
    an atomic instruction for every slice and argument, which can cost more than the work itself.
    Its code is inlined, since a call copies the description of every array that it is given.
    """
    return kernel(function, _nrt=False, forceinline=True, **options)


def fastmath_kernel(function: Callable[..., Any]) -> Any:
    """A borrowing kernel whose sums may be reordered, so that they use vector instructions."""
    return borrowing_kernel(function, fastmath=True)


class _Callee(CPUDispatcher):
    def get_call_template(self, args: Any, kws: Any) -> Any:
        """numba would compile the function anew for each constant that it is passed."""
        return super().get_call_template(tuple(map(types.unliteral, args)), kws)


class _Kernel(CPUDispatcher):
    """Other kernels call `callee`, which compiles faster, as it unpacks no Python objects."""

    callee: CPUDispatcher

    @property
    def _numba_type_(self) -> types.Dispatcher:
        return types.Dispatcher(getattr(self, "callee", self))

    def compile(self, sig: Any) -> Any:
        """CPython maps its stack in 16 KB pieces, and again for every call that crosses into one.

        numba's deep calls do that all the time. A frame this large leaves room for all of them.
        """
        return super().compile(sig)

    compile.__code__ = compile.__code__.replace(co_stacksize=_LARGE_FRAME)


class _Cache(NullCache):
    """Reads from any of its folders, and writes to the first that allows it, or to none."""

    def __init__(self, compiled: Any) -> None:
        self._compiled = compiled

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        rtsys.initialize(target_context)  # the code needs numba's runtime, but not its compiler
        for file in self._files(sig, target_context.codegen()):
            with suppress(OSError, EOFError, pickle.UnpicklingError):
                return CompileResult._rebuild(target_context, *pickle.loads(file.read_bytes()))
        return None

    def save_overload(self, sig: Any, cres: Any) -> None:
        if cres.library.has_dynamic_globals:  # addresses, which hold only in this process
            return
        data = serialize.dumps(cres._reduce())
        for file in self._files(sig, cres.codegen):
            with suppress(OSError):
                file.parent.mkdir(parents=True, exist_ok=True)
                replace_file(file, data)
                return

    def _files(self, argument_types: Any, codegen: Any) -> list[Path]:
        function = self._compiled.py_func
        digest = fingerprint(self._compiled, argument_types, codegen.magic_tuple())
        beside_source = Path(function.__code__.co_filename).with_name("__pycache__")
        folders = [config.CACHE_DIR or beside_source]  # type: ignore[attr-defined]
        if cache := user_cache():
            folders.append(cache / "compiled")
        return [Path(folder, f"{function.__name__}-{digest}.nbc") for folder in folders]
