"""Where to be while a teammate has the ball."""

from fracas import clamp, hypot, soccer
from fracas_bots.soccer.champion.mind import Mind
from fracas_bots.soccer.champion.reach import rolled, room_at, survival
from fracas_bots.soccer.champion.shape import FIRST_FORWARD, FIRST_MIDFIELDER, take_place
from fracas_bots.soccer.champion.worth import promise, worth_at
from fracas_bots.soccer.race import TRUSTED
from fracas_jit import outlined


def support(view: soccer.View, mind: Mind, order: soccer.Order) -> None:
    me, own = view.me, mind.mates[mind.me]
    limit = mind.offside - mind.style.onside
    if view.mode == "play_on" and min(mind.mate, mind.rival) > 4:  # The line moves with a long ball.
        limit = max(limit, mind.focus_x - 1)
    x, y, urgency = min(own.home_x, limit), own.home_y, 0.0
    if own.position < FIRST_MIDFIELDER and mind.focus_x > -10:
        for rival in mind.rivals:  # Nobody is left behind the backs.
            if rival.age <= TRUSTED and abs(rival.y - y) < 14:
                x = min(x, max(rival.x - 3, own.home_x - 8))
    else:
        if (view.time + mind.me) % 4 == 0:
            _find_space(mind, x, y, limit)
        x, y = min(x + mind.space_x, limit), y + mind.space_y
        if own.position >= FIRST_FORWARD or mind.focus_x > 25:
            urgency = 0.9 if mind.focus_x > 25 or me.x > mind.offside else 0.6
    to_ball = soccer.angle_of(mind.ball.x - me.x, mind.ball.y - me.y)
    # Forwards stand ready to run, and hear where the ball is. The others keep it in sight.
    body = to_ball - clamp(to_ball, -80.0, 80.0)
    if own.position >= FIRST_FORWARD and view.mode == "play_on" and me.x < 40:
        body = to_ball - clamp(to_ball, -140.0, 140.0)
    take_place(view, mind, order, x, y, urgency, body)


@outlined
def _find_space(mind: Mind, home_x: float, home_y: float, limit: float) -> None:
    """Of the points round its place, the one where a pass is likeliest to arrive and be of use."""
    own, best, usual = mind.mates[mind.me], -9.0, promise(mind, home_x, home_y)
    last_x, last_y = mind.space_x, mind.space_y
    for option in range(26):
        off_x, off_y = (3.0 * (option // 5 - 2), 3.5 * (option % 5 - 2)) if option < 25 else (last_x, last_y)
        x, y = min(home_x + off_x, limit), home_y + off_y
        distance = hypot(x - mind.focus_x, y - mind.focus_y)
        if room_at(x, y) < 2 or distance < 5 or (home_x + off_x > limit + 3 and option < 25):
            continue
        speed, cycles = min(soccer.pass_speed(distance, 1.6), 2.7), 1
        while cycles < 18 and speed * rolled(cycles) < distance - 1.5:
            cycles += 1
        flight = (
            mind.focus_x,
            mind.focus_y,
            (x - mind.focus_x) * speed / distance,
            (y - mind.focus_y) * speed / distance,
        )
        lane = survival(mind, flight, cycles, mind.style.reaction + 0.7)[0]
        merit = 0.5 * lane + (0.4 + 0.6 * lane) * worth_at(mind, x, y, 4.0) / (usual + 0.02)
        merit -= 0.015 * hypot(off_x, off_y) + 0.02 * hypot(x - own.x, y - own.y) - 0.05 * (option == 25)
        for index in range(1, mind.size):
            mate = mind.mates[index]
            if index != mind.me and mate.age <= TRUSTED:
                merit -= 0.07 * max(7 - hypot(mate.x - x, mate.y - y), 0.0)
        if merit > best:
            best, mind.space_x, mind.space_y = merit, off_x, off_y
