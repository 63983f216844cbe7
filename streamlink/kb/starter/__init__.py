"""The bundled KB. `build` makes it on first use, from the entries in this folder's files."""
