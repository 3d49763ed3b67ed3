"""Plays soccer with an unchanged RoboCup 2D team, to which it looks like rcssserver."""
