"""The `streamlink` command.

`main` tunes the `process` and imports the one module of `commands` that was asked for. A command
takes its shared `options`, calls the library, and prints through `display`.
"""
