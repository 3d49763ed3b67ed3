"""Compiles plain Python functions with numba. Game kernels and compiled bots both come through here."""

from fracas_jit.compiler import UNBOUND, Record, Records, address_of, compile_function, on_compile, outlined

__all__ = ["UNBOUND", "Record", "Records", "address_of", "compile_function", "on_compile", "outlined"]
