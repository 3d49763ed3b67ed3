"""As keepers, {{name}} holds the ball and passes it under pressure. As takers, it chases."""

import fracas
from fracas import soccer


def tick(view: soccer.View, memory: soccer.Memory, order: soccer.Order) -> None:
    me, ball = view.me, view.ball
    mates = [other for other in view.others if other.team == "ours"]
    rivals = [other for other in view.others if other.team == "theirs"]

    def room(player: soccer.Me | soccer.Sighting) -> float:
        return min((fracas.hypot(rival.x - player.x, rival.y - player.y) for rival in rivals), default=99)

    # The nearest keeper to where the ball is going fetches it. `you` is 0 for keepers and 1 for takers.
    soon_x, soon_y = soccer.ball_after(ball.x, ball.y, ball.vx, ball.vy, 12)
    mine = soccer.distance_to(me, soon_x, soon_y)
    fetches = memory.you == 1 or all(fracas.hypot(soon_x - mate.x, soon_y - mate.y) >= mine for mate in mates)
    if soccer.can_kick(me, ball.x, ball.y):
        angle = speed = 0.0
        if memory.you == 0 and mates and room(me) < 6:
            mate = max(mates, key=room)
            angle = soccer.angle_of(mate.x - ball.x, mate.y - ball.y)
            speed = soccer.pass_speed(soccer.distance_to(me, mate.x, mate.y), 0.8)
        soccer.kick(me, order, ball.x, ball.y, ball.vx, ball.vy, angle, speed)
    elif fetches:
        _, x, y = soccer.interception(me, ball.x, ball.y, ball.vx, ball.vy)
        soccer.run_to(me, order, x, y, 100)
    else:
        soccer.turn(me, order, soccer.bearing_to(me, ball.x, ball.y))


# One process plays every member, in several matches at once, because they share nothing.
soccer.keepaway_bot(tick, seats=64).run()
