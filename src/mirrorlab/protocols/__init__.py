"""The bundled experimental designs, one folder each."""
