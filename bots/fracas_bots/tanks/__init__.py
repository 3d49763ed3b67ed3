"""Equivalents of Robocode's nine sample robots."""
