"""What `fracas train` does with these bots: 100,000 kicks of learning, against an untrained rival."""

from fracas.learning import Course, Played


def goal_rate(played: Played, shooter: int = 0) -> float:
    """For each hundred kicks."""
    stats = played.players[shooter].stats
    return 100 * stats["goals"] / stats["kicks"]


def _first_players_goal_rate(played: Played, place: int) -> float:
    return goal_rate(played)


def course_against(rival: str, place: int) -> Course:
    rules = {"learn_kicks": 1000, "play_kicks": 500, "change_ends": False}
    return Course((rival,), 100, 1, rules, place, "goals per 100 kicks", _first_players_goal_rate)
