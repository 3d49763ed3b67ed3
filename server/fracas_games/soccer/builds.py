"""Player types, and stamina."""

from fracas_games.chance import below
from fracas_games.soccer.calls import notify
from fracas_games.soccer.state import TYPES
from fracas_jit import Record, outlined
from fracas_protocol.pitch import FULL_STAMINA, PLAYER_TOP_SPEED, TIRED_STAMINA

FULL_CAPACITY, RESTED_STAMINA = 130_600.0, 4800.0
SLOWEST_SPRINT = 0.75
TIRELESS_GAIN = 3500.0
MOST_SUBSTITUTIONS = 3


def draw_types(match: Record) -> None:
    index = 0
    while index < TYPES:
        build, varied = match.builds[index], index > 0
        change = spread(match.stream, -0.1, 0.1) * varied
        build.decay, build.inertia = 0.4 + change, 5 + 25 * change
        change = spread(match.stream, -0.0012, 0.0008) * varied
        build.dash_rate = 0.006 + change
        build.stamina_gain = TIRELESS_GAIN if match.setup.tireless else 45 - 6000 * change
        change = spread(match.stream, -0.1, 0.1) * varied
        build.kickable_margin, build.kick_noise = 0.7 + change, 0.1 + change
        change = spread(match.stream, 0.0, 50.0) * varied
        build.extra_stamina = 50 + change
        build.effort_max, build.effort_min = 1 - 0.004 * change, 0.6 - 0.004 * change
        build.catch_stretch = 1 + spread(match.stream, 0.0, 0.3) * varied
        index += (
            SLOWEST_SPRINT <= 100 * build.dash_rate * build.effort_max / (1 - build.decay) <= PLAYER_TOP_SPEED
        )


def spread(stream: Record, low: float, high: float) -> float:
    """In coarse steps: everyone is told the result, and all its bits would give the stream away."""
    return low + (high - low) * below(stream, 1001) / 1000


@outlined
def give_type(match: Record, player: Record, index: int) -> None:
    """A fresh player takes the number over."""
    player.type, player.build, player.assigned, player.cards = index, match.builds[index], True, 0
    match.teams[player.team].used_types |= 1 << index
    rest(player)
    notify(match, "substitution", "none", player.team, player.number)


def substitute(match: Record, coach: Record, number: int, index: int) -> None:
    team, size = match.teams[coach.team], match.setup.left
    if not (1 <= number <= size and 0 <= index < TYPES) or match.mode == "play_on":
        return
    player = match.members[coach.team * size + number - 1]
    taken = team.used_types >> index & 1 == 1 and (index > 0 or match.setup.mixed_types)
    if taken or not player.playing or team.substitutions == MOST_SUBSTITUTIONS:
        return
    if match.kicked_off:
        team.substitutions += 1
    elif player.assigned:
        team.used_types &= ~(1 << player.type)
    give_type(match, player, index)


def assign_types(match: Record) -> None:
    """Players whom no coach gave a type get the lowest that are unused."""
    for seat in range(match.count if match.setup.mixed_types else 0):
        player, index = match.members[seat], 0
        if not player.assigned:
            while match.teams[player.team].used_types >> index & 1 == 1:
                index += 1
            give_type(match, player, index)


def rest(player: Record) -> None:
    player.stamina, player.capacity = FULL_STAMINA, FULL_CAPACITY
    player.effort, player.recovery = player.build.effort_max, 1.0


def recover(player: Record) -> None:
    if player.stamina <= TIRED_STAMINA:
        player.recovery = max(player.recovery - 0.002, 0.5)
        player.effort = max(player.effort - 0.005, player.build.effort_min)
    elif player.stamina >= RESTED_STAMINA:
        player.effort = min(player.effort + 0.01, player.build.effort_max)
    gain = min(player.recovery * player.build.stamina_gain, FULL_STAMINA - player.stamina, player.capacity)
    player.stamina += gain
    player.capacity -= gain
