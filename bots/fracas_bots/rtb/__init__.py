"""Robots for RealTimeBattle."""
