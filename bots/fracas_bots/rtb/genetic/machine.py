"""The machine that all the instruction sets run on.

A program is its tree's statements in prefix order, one 64-bit word each. From the low end a word has four
bytes (the operation and its operands), 16 bits for the size of its subtree, and the statement's number.
"""

import math

from fracas import rtb

MOST_STATEMENTS = 2048
GREATEST_HEIGHT = 40

# Operations that have branches, and their operands.
BOTH = 0
IF_SEEN = 1  # moment, thing
IF_TOUCHED = 2  # moment, thing
IF_BELOW = 3  # moment, datum, limit
COMPARE = 4  # datum
# Actions. A strength is in quarters of the most that the rules allow.
ROTATE = 5  # parts, direction, strength
ROTATE_TO = 6  # parts, quarters of a turn from straight ahead
TURN_TOWARDS = 7  # parts, the datum that holds the bearing
SWEEP = 8  # parts, strength
SHOOT = 9  # strength
ACCELERATE = 10  # strength
RETREAT = 11  # strength
BRAKE = 12  # strength
# Actions that use the last sighting of a robot.
TRACK = 13  # quarters of a radian that the radar's sweep widens by in a second
AIM = 14  # quarters of the rival's velocity to allow for
STEER = 15  # direction, twelfths of a turn from the rival

NOW, BEFORE = range(2)
BODY, CANNON, RADAR = rtb.BODY, rtb.CANNON, rtb.RADAR
CLOCKWISE, ANTICLOCKWISE = range(2)
NOTHING, ROBOT, SHOT, WALL, COOKIE, MINE = range(6)

# What a robot knows of one moment. TOUCHED has a bit for each kind of thing.
DATA = 17
(
    DISTANCE,
    SEEN,
    RADAR_ANGLE,
    RIVAL_ENERGY,
    X,
    Y,
    HEADING,
    SPEED,
    CANNON_ANGLE,
    ENERGY,
    ROBOTS_LEFT,
    TIME,
    TOUCHED,
    COLLISION_ANGLE,
    SIGHTING_AGE,
    SIGHTING_RANGE,
    AIM_ERROR,
) = range(DATA)

# IF_BELOW's limits are whole numbers of these units.
_UNITS = {DISTANCE: 0.5, SPEED: 0.25, SIGHTING_AGE: 0.125, SIGHTING_RANGE: 0.5, AIM_ERROR: 0.01}
UNITS = tuple(_UNITS.get(datum, 1.0) for datum in range(DATA))
NARROWEST_TRACK = 0.08
WIDEST_SWEEP = math.pi / 2  # To each side of straight ahead.
SIZE_SHIFT, NUMBER_SHIFT = 32, 48


def pack(operation: int, operands: tuple[int, ...], size: int, number: int) -> int:
    low = int.from_bytes(bytes((operation, *operands)), "little")
    return low | size << SIZE_SHIFT | number << NUMBER_SHIFT


def byte_of(word: int, index: int) -> int:
    return word >> 8 * index & 0xFF


def size_of(word: int) -> int:
    return word >> SIZE_SHIFT & 0xFFFF
