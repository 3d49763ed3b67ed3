"""The RoboCup 2D rules: one set of kernels for soccer and keepaway."""
