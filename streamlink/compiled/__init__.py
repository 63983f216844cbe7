"""Building blocks of the compiled code.

`kernel` compiles a function with numba, and caches it in `user_cache` under its `fingerprint`.
`hash_table` and `dense` (whose inner loop is in `tile`) are shared kernels. `arrays` checks stored
arrays before a kernel reads them, and `prefetch` asks for memory ahead of its use.
"""
