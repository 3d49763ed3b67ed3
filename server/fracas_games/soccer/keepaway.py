"""How an episode of keepaway starts and ends. Team 0 keeps the ball."""

from fracas_games.chance import below, uniform
from fracas_games.soccer.builds import rest
from fracas_games.soccer.calls import place
from fracas_games.soccer.geometry import can_kick
from fracas_games.soccer.placing import keep_inside_fence
from fracas_games.soccer.state import NOBODY
from fracas_jit import Record
from fracas_protocol.pitch import CYCLES_A_SECOND

PATCH, BALL_INSET, TAKING_CYCLES = 3.0, 4.0, 4
POINTS = 100  # For an episode, between the two sides.
CORNERS = ((-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0))  # The last is the takers'.


def start_episode(match: Record) -> None:
    half, keepers = match.setup.square / 2, match.setup.left
    rotation = below(match.stream, keepers)
    for seat in range(match.count):
        player, post = match.members[seat], (seat + rotation) % keepers
        x, y = uniform(player.stream), uniform(player.stream)
        if player.team == 0 and post >= 3:
            place(player, 2 * x - 1, 2 * y - 1)
        else:
            corner = CORNERS[post if player.team == 0 else 3]
            place(player, corner[0] * (half - PATCH * x), corner[1] * (half - PATCH * y))
        rest(player)
    place(match.ball, BALL_INSET - half, BALL_INSET - half)
    match.mode, match.restart, match.referee.taking_cycles, match.kicked_off = "play_on", NOBODY, 0, True


def watch_episode(match: Record) -> bool:
    """Tells whether it is over."""
    ball, referee, setup = match.ball, match.referee, match.setup
    keep_inside_fence(match)
    out = max(abs(ball.x), abs(ball.y)) >= setup.square / 2
    if out or referee.taking_cycles >= TAKING_CYCLES or match.time >= setup.episode_cycles:
        seconds = match.time / CYCLES_A_SECOND
        match.episodes += 1
        match.seconds += seconds
        match.teams[0].score += POINTS * seconds / (seconds + setup.par_seconds)
        match.teams[1].score += POINTS * setup.par_seconds / (seconds + setup.par_seconds)
        match.teams[int(seconds < setup.par_seconds)].wins += 1
        return True
    reaching = NOBODY
    for seat in range(match.count):
        if can_kick(match.members[seat], ball):
            reaching = max(reaching, match.members[seat].team)
    if reaching != NOBODY:
        referee.taking_cycles = referee.taking_cycles + 1 if reaching == 1 else 0
    return False
