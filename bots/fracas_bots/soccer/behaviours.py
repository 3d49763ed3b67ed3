"""The behaviours that a role chooses among, and the phases of play that they belong to."""

# With the ball. Each is also an index into a player's `kicks`.
SHOOT, PASS, THROUGH, DRIBBLE, CLEAR = range(5)
KICKS = 5
# Without it.
KEEP_SHAPE, SUPPORT, RUN, COVER, PRESS, MARK, CHARGE = range(KICKS, KICKS + 7)
USUAL = -1  # Whichever the script picks.

ON_BALL, ATTACKING, DEFENDING = range(3)
CHALLENGING = 3  # To a learner, defending as one who goes for the ball is a phase of its own.
