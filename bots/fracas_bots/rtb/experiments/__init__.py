"""The experiments of the paper on genetic programming for RealTimeBattle."""
