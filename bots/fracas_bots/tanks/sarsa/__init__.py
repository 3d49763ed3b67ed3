"""A tank that learns by n-step SARSA, after the Robocode case study of Matthew Gerber's RLAI."""
