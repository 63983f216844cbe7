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

from numba import config, njit
from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult

from streamlink.compiled.fingerprint import fingerprint
from streamlink.compiled.user_cache import user_cache
from streamlink.values.files import replace_file


def kernel(function: Callable[..., Any], **options: Any) -> Any:
    """Compiles `function` on its first call. It runs without the GIL."""
    compiled: Any = njit(nogil=True, **options)(function)
    compiled._cache = _Cache(compiled)
    return compiled


def fastmath_kernel(function: Callable[..., Any]) -> Any:
    """A kernel whose floating-point sums may be reordered, so that they use vector instructions."""
    return kernel(function, fastmath=True)


class _Cache(NullCache):
    """Reads from any of its folders, and writes to the first that allows it, or to none."""

    def __init__(self, compiled: Any) -> None:
        self._compiled = compiled

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        target_context.refresh()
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
