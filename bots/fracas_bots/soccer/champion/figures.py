"""Follows the other players between sightings, most of which show no number."""

import math

from fracas import clamp, hypot, soccer
from fracas_bots.soccer.champion.mind import NOBODY, SECTORS, Figure, Mind
from fracas_bots.soccer.champion.squad import build
from fracas_bots.soccer.goalie import halving_place
from fracas_bots.soccer.world import FELT, LOST, place
from fracas_jit import outlined
from fracas_protocol.pitch import HALF_LENGTH, PENALTY_AREA_X, PENALTY_AREA_Y

SPRINT = 0.4  # The velocity that a player shows at full speed.
STRANGER = 14.0  # A sighting that fits every track worse than this is of a player who was lost.
GOALIE_GRASP = 1.25
MOST_MISSES = 2


@outlined
def drift(me: soccer.Me, mind: Mind) -> None:
    """Let a cycle go by. A player that was running tends to dash again."""
    for side in range(2):
        for figure in mind.rivals if side else mind.mates:
            figure.x, figure.y = figure.x + 2 * figure.vx, figure.y + 2 * figure.vy
            figure.vx, figure.vy, figure.pace = 0.8 * figure.vx, 0.8 * figure.vy, 0.8 * figure.pace
            figure.facing_x, figure.facing_y = 0.85 * figure.facing_x, 0.85 * figure.facing_y
            figure.sure *= 0.85
            figure.age, figure.down = min(figure.age + 1, LOST), max(figure.down - 1, 0)
    own, goalie = mind.mates[mind.me], mind.rivals[0]
    fix(own, me.x, me.y, 0.0)
    set_motion(own, me.vx, me.vy, me.body)
    build(own, me.dash_rate * me.effort, me.decay, me.kickable_margin)
    own.named, own.down = True, max(me.tackling, me.fouled)
    goalie.grasp = GOALIE_GRASP
    if goalie.age > 3:  # It can be relied on to stay near its goal.
        x, y = guarding_place(mind.ball.x, mind.ball.y)
        share = 1.0 if goalie.age > 12 else 0.15
        goalie.x, goalie.y = goalie.x + share * (x - goalie.x), goalie.y + share * (y - goalie.y)
        goalie.age = min(goalie.age, 12)


def guarding_place(x: float, y: float) -> tuple[float, float]:
    """Where their goalie is expected, with the ball there."""
    x, y = halving_place(-x, -y, 3.0)
    return -x, -y


def fix(figure: Figure, x: float, y: float, blur: float) -> None:
    place(figure, x, y, figure.vx, figure.vy)
    figure.seen_x, figure.seen_y, figure.blur, figure.misses = x, y, blur, 0


@outlined
def set_motion(figure: Figure, vx: float, vy: float, body: float) -> None:
    figure.vx, figure.vy, figure.pace, figure.sure = vx, vy, min(hypot(vx, vy) / SPRINT, 1.0), 1.0
    figure.facing_x, figure.facing_y = soccer.project(0.0, 0.0, body, 1.0)


@outlined
def see_players(me: soccer.Me, others: list[soccer.Sighting], mind: Mind) -> None:
    """Those with numbers go first, so that the others are matched with the tracks that are left."""
    for turn in range(2):
        for other in others:
            if (other.number == 0) != turn:
                continue
            distance = max(soccer.distance_to(me, other.x, other.y), 0.01)
            ours, index, least = False, NOBODY, 1e6
            for side in range(2):
                if other.team != ("ours" if side else "theirs"):
                    team = mind.rivals if side else mind.mates
                    found, misfit = _likeliest(team, mind.size, other, distance)
                    if misfit - side < least:  # If in doubt, it is safer to take it for a rival.
                        ours, index, least = side == 0, found, misfit - side
            figures = mind.mates if ours else mind.rivals
            if other.number:
                named = figures[other.number - 1]
                if index != NOBODY and least < 6 and not figures[index].named:
                    _hand_over(named, figures[index])
                index = other.number - 1
            if index != NOBODY:
                _update(me, figures[index], other, distance)


@outlined
def _likeliest(
    figures: list[Figure], size: int, other: soccer.Sighting, distance: float
) -> tuple[int, float]:
    """The track that fits best, and twice the negative logarithm of its likelihood."""
    found, least = NOBODY, 1e6
    could_keep_goal = abs(other.x) >= PENALTY_AREA_X and abs(other.y) <= PENALTY_AREA_Y
    for index in range(0 if could_keep_goal else 1, size):
        figure = figures[index]
        if figure.age == 0:
            continue
        spread = 0.5 + 0.04 * distance + 0.35 * min(figure.age, 25) + figure.misses
        x, y = figure.x - other.x, figure.y - other.y
        misfit = (x * x + y * y) / (spread * spread)
        if figure.age == LOST:
            misfit = STRANGER + misfit / 100
        elif misfit < least + 3:
            misfit += 4 * math.log(spread)
        if misfit < least:
            found, least = index, misfit
    return found, least


def _hand_over(named: Figure, mistaken: Figure) -> None:
    """One track has been following the other's player, so the other may have been following its own."""
    named.x, named.y, mistaken.x, mistaken.y = mistaken.x, mistaken.y, named.x, named.y
    named.age, mistaken.age = mistaken.age, named.age


def _update(me: soccer.Me, figure: Figure, other: soccer.Sighting, distance: float) -> None:
    x, y = other.x, other.y
    if figure.age <= 4 and distance > 6:  # Within the rounding of the distance, the forecast has a say.
        off = ((figure.x - x) * (x - me.x) + (figure.y - y) * (y - me.y)) / (distance * distance)
        off = 0.5 * clamp(off, -0.06, 0.06)
        x, y = x + off * (x - me.x), y + off * (y - me.y)
    vx, vy, body, known = other.vx, other.vy, other.body, other.number > 0
    if not known and figure.age == 1 and distance < FELT + 0.5:
        vx, vy = SPRINT * (x - figure.seen_x), SPRINT * (y - figure.seen_y)
        body, known = soccer.angle_of(vx, vy), 0.15 < hypot(vx, vy) < 0.5
    if known:
        set_motion(figure, vx, vy, body)
    if other.doing == "tackle":  # Only one that was seen standing just now is sure to stay down.
        figure.down = max(figure.down, 1) if figure.down or figure.age > 2 else 7
    elif other.number:
        figure.down = 0
    figure.named = other.number > 0 or (figure.named and figure.age < 4)
    fix(figure, x, y, 0.025 * distance)


@outlined
def note_absences(me: soccer.Me, mind: Mind) -> None:
    """A player that should have been in the cone is most likely just outside it."""
    face, half = me.body + me.neck, soccer.cone_angle(me.width) / 2
    for sector in range(SECTORS):
        if abs(soccer.relative(sector * 360 / SECTORS - face)) < half - 2:
            mind.unwatched[sector] = 0.0
    face_x, face_y = soccer.project(0.0, 0.0, face, 1.0)
    edge, _ = soccer.project(0.0, 0.0, half, 1.0)
    for side in range(2):
        for figure in mind.rivals if side else mind.mates:
            if not 0 < figure.age < LOST:
                continue
            x, y = figure.x - me.x, figure.y - me.y
            distance = max(hypot(x, y), 0.01)
            if x * face_x + y * face_y > edge * distance:
                way = half + 4 if y * face_x > x * face_y else -half - 4
                figure.x, figure.y = soccer.project(me.x, me.y, face + way, max(distance, FELT))
                moved = hypot(figure.x - me.x - x, figure.y - me.y - y)
                figure.misses += 1 if moved <= 3 + 0.6 * figure.age else MOST_MISSES + 1
            elif distance < FELT:
                figure.x, figure.y = me.x + x * FELT / distance, me.y + y * FELT / distance
                figure.misses += distance < FELT - 1
            if figure.misses > MOST_MISSES:
                figure.age = LOST
    ball = mind.ball
    x, y = ball.x - me.x, ball.y - me.y
    in_cone = x * face_x + y * face_y > (edge + 0.04) * hypot(x, y)
    if ball.unseen > 0 and (in_cone or hypot(x, y) < FELT - 0.5):
        ball.missing = True


def offside_line(mind: Mind) -> float:
    if not mind.offside_called:
        return HALF_LENGTH
    last = second = 0.0
    for rival in mind.rivals:
        if rival.age <= 20:
            last, second = max(last, rival.x), max(second, min(last, rival.x))
    return max(second, mind.ball.x)
