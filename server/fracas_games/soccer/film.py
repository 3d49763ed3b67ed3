"""What a replay shows of soccer and keepaway."""

from msgspec import structs

from fracas_games.film import Figure, Film, add_figure
from fracas_games.soccer.drawing import CAPTIONS, KEEPAWAY_DRAWING, SOCCER_DRAWING
from fracas_games.soccer.state import NOBODY, State
from fracas_jit import Record, Records
from fracas_protocol.pitch import CYCLES_A_SECOND, cone_angle, relative

SCALE = 100
STATUS, FOOTBALLER, BALL, CLOCK, FIRST_MODE = range(1, 6)
MODES = tuple(CAPTIONS)
CATCH, FOUL, OFFSIDE, GOAL = 1, 2, 4, 8
SOCCER_FILM = Film(
    (
        Figure("status", ("player", "score"), key=1),
        Figure("footballer", ("player", "number", "x", "y", "body", "face", "cone", "down"), key=2),
        Figure("ball", ("id", "x", "y"), key=1),
        Figure("clock", ("time", "seconds")),
        *(Figure(mode, ("player",)) for mode in MODES),
    ),
    marks=("catch", "foul", "offside", "goal"),
    scale=SCALE,
    drawing=SOCCER_DRAWING,
)
KEEPAWAY_FILM = structs.replace(SOCCER_FILM, marks=(), drawing=KEEPAWAY_DRAWING)


def shoot(state: State, count: Record, words: Records) -> int:
    match = state.match
    for index in range(2):
        team = match.teams[index]
        add_figure(count, words, STATUS, SCALE, (float(index), team.score + team.total_goals))
    add_figure(count, words, CLOCK, SCALE, (float(match.time), float(match.time // CYCLES_A_SECOND)))
    add_figure(count, words, BALL, SCALE, (0.0, match.ball.x, match.ball.y))
    for seat in range(match.count):
        player = match.members[seat]
        if player.playing:
            who = (float(player.team), float(player.number), player.x, player.y)
            angles = (player.body // 1, relative(player.body + player.neck) // 1, cone_angle(player.width))
            down = (float(min(player.tackling + player.fouled, 1)),)
            add_figure(count, words, FOOTBALLER, SCALE, who + angles + down)
    mode = match.mode if match.holder == NOBODY else "goalie_catch_ball"
    for index in range(len(MODES)):
        if mode == MODES[index]:
            named = 1 - match.restart if mode == "goal" else max(match.restart, 0)
            add_figure(count, words, FIRST_MODE + index, SCALE, (float(named),))
    marks = 0
    for index in range(match.notice_count):
        call = match.notices[index].call
        marks |= GOAL * (call == "goal") | CATCH * (call == "goalie_catch_ball")
        marks |= FOUL * (call == "foul_charge") | OFFSIDE * (call == "offside")
    return marks
