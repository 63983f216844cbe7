"""The bundled KB."""
