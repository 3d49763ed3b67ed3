"""A round of kicks. Each takes two ticks: the shooter's, and then the keeper's."""

from typing import Any

from fracas_games.chance import below, uniform
from fracas_games.game import Inputs, append
from fracas_games.shootout.flight import fly, judge
from fracas_games.shootout.state import LAST, NOW, Shootout
from fracas_jit import Record
from fracas_protocol.shootout import HARDEST_KICK, HIGHEST_DIVE, HIGHEST_KICK, WIDEST_DIVE, WIDEST_KICK

WORLD = 2  # Its stream follows the seats'.
MISREADING = 0.25  # With rough sight, the chance of seeing one step too few, and that of one too many.


def start_round(match: Shootout, inputs: Inputs) -> None:
    round = match.round
    round.shooter = inputs.round % 2 if inputs.rules.change_ends else 0
    round.taken, round.learn_kicks, round.has_result = 0, inputs.rules.learn_kicks, False
    match.tallies[0].round_score = match.tallies[1].round_score = 0
    place_ball(match, inputs)


def step(match: Shootout, inputs: Inputs) -> bool:
    round, attempt, rules = match.round, match.attempts[NOW], inputs.rules
    if inputs.seats[0].out or inputs.seats[1].out:
        walk_over(match, inputs)
    elif not round.in_flight:
        take_kick(attempt.kick, inputs.orders[round.shooter], rules)
        relay_kick(attempt, rules, inputs.streams[1 - round.shooter])
        round.in_flight = True
    else:
        take_dive(attempt.dive, inputs.orders[1 - round.shooter])
        fly(attempt, rules.gravity, inputs.streams[WORLD])
        judge(attempt)
        settle(match)
        place_ball(match, inputs)
    if round.taken < rules.learn_kicks + rules.play_kicks:
        return False
    for seat in range(2):
        match.tallies[seat].wins += match.tallies[seat].round_score > match.tallies[1 - seat].round_score
    return True


def place_ball(match: Shootout, inputs: Inputs) -> None:
    round, attempt = match.round, match.attempts[NOW]
    round.in_flight = False
    attempt.phase = "learn" if round.taken < round.learn_kicks else "play"
    attempt.wind = below(inputs.streams[round.shooter], 2 * inputs.rules.wind + 1) - inputs.rules.wind


def within(value: int, low: int, high: int) -> int:
    return min(max(value, low), high)


def take_kick(kick: Record, order: Record, rules: Record) -> None:
    kick.direction = within(order.direction, -WIDEST_KICK, WIDEST_KICK)
    kick.height = within(order.height, 0, HIGHEST_KICK)
    kick.power = within(order.power, -HARDEST_KICK, HARDEST_KICK) if rules.power else 0


def relay_kick(attempt: Record, rules: Record, stream: Record) -> None:
    if rules.sight == "blind":
        return
    kick, seen = attempt.kick, attempt.seen
    seen.direction, seen.height, seen.power = kick.direction, kick.height, kick.power
    if rules.sight == "rough":
        seen.direction = within(kick.direction + misreading(stream), -WIDEST_KICK, WIDEST_KICK)
        seen.height = within(kick.height + misreading(stream), 0, HIGHEST_KICK)


def misreading(stream: Record) -> int:
    draw = uniform(stream)
    return -1 if draw < MISREADING else 1 if draw < 2 * MISREADING else 0


def take_dive(dive: Record, order: Record) -> None:
    dive.angle = within(order.angle, -WIDEST_DIVE, WIDEST_DIVE)
    dive.height = within(order.height, 0, HIGHEST_DIVE)


def settle(match: Shootout) -> None:
    round, attempt = match.round, match.attempts[NOW]
    shooter, keeper = match.tallies[round.shooter], match.tallies[1 - round.shooter]
    if attempt.phase == "play":
        shooter.kicks += 1
        shooter.goals += attempt.kind == "goal"
        shooter.misses += attempt.kind == "miss"
        keeper.saves += attempt.kind == "save"
        award(match.tallies[round.shooter if attempt.kind == "goal" else 1 - round.shooter], 1)
    match.attempts[LAST] = attempt
    round.taken, round.has_result = round.taken + 1, True


def walk_over(match: Shootout, inputs: Inputs) -> None:
    """Whoever is left gets the points that were still to be played for."""
    round, kicks = match.round, inputs.rules.learn_kicks + inputs.rules.play_kicks
    for seat in range(2):
        if not inputs.seats[seat].out:
            award(match.tallies[seat], min(kicks - round.taken, inputs.rules.play_kicks))
    round.taken, round.in_flight, round.has_result = kicks, False, False


def award(tally: Record, points: int) -> None:
    tally.score += points
    tally.round_score += points


def must_act(match: Shootout, seat: int) -> bool:
    shooting: bool = seat == match.round.shooter
    return shooting != bool(match.round.in_flight)


def observe(match: Shootout, seat: int, view: Record, lists: Any) -> None:
    round, attempt = match.round, match.attempts[NOW]
    view.role = "shooter" if seat == round.shooter else "keeper"
    view.phase, view.taken, view.wind = attempt.phase, round.taken, attempt.wind
    if round.in_flight and seat != round.shooter:
        seen = attempt.seen
        view.seen.direction, view.seen.height, view.seen.power = seen.direction, seen.height, seen.power
    if round.has_result:
        lists[0][append(view.events)] = match.attempts[LAST]


def carry_on(order: Record) -> None:
    order.direction = order.angle = order.height = order.power = 0
