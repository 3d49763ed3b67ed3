"""Keepaway teams, after Stone, Sutton and Kuhlmann (2005). Only the choices of the ball's holder differ."""
