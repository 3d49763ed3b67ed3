"""Who sits where in an environment's matches, and what each remembers when one begins."""

import dataclasses
from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec
import numpy as np

from fracas import Bot
from fracas.memory import random_state_of
from fracas.memory_record import MemoryRecord
from fracas_bots.training.course import builtin
from fracas_envs.agents import agent_code
from fracas_envs.controls import Controls, at_least
from fracas_envs.task import Task, find_task
from fracas_games.chance import seat_seed
from fracas_games.game import Seat, find_game
from fracas_jit import Records
from fracas_protocol.errors import FracasError, unknown
from fracas_protocol.messages import Start
from fracas_server.rule_files import with_files_read

RENDER_MODES = ["rgb_array"]
_TRIAL_SEEDS = 24


def bot_named(bot: str | Bot | None, game: str, task: Task) -> tuple[str, Bot]:
    """A built-in as the command line takes it, a Bot of the user's, or else the task's usual one."""
    bot = bot or task.rival or find_game(game).declaration.first_rival
    if bot is None:
        raise FracasError(f"The game {game} has no usual rival. Name one: rivals=BOT.")
    name, found = (bot.partition(":")[0], builtin(bot, game)) if isinstance(bot, str) else ("bot", bot)
    if not isinstance(found, Bot) or not found.compiled or found.game_name != game:
        raise FracasError(
            f"A bot in an environment is a built-in's name, or a compiled Bot that plays {game}."
        )
    if found.options.keys() & {"save", "dump"}:
        raise FracasError("A bot in an environment writes no files. Leave out `save` and `dump`.")
    found.fresh_memory().check()
    return name, found


def member_of(team: Sequence[Seat], number: int | None) -> Seat:
    """By default the one with the highest number, which is no goalie or coach."""
    if number is None:
        return max(team, key=lambda seat: seat.number or 0)
    for seat in team:
        if seat.number == number:
            return seat
    raise FracasError(f"The learner's team has no member with the number {number!r}.")


@dataclasses.dataclass
class Settings:
    """What every kind of environment takes. `docs/environments.md` explains each."""

    rivals: str | Bot | Sequence[str | Bot] | None = None
    player: int = 0
    rules: Mapping[str, object] | None = None
    task: Task | None = None
    actions: str = "continuous"
    ticks_per_step: int = 1
    max_episode_steps: int | None = None
    replays: str | Path | None = None
    render_mode: str | None = None


class Lineup:
    """`learners` players in a row are the policy's: whole, or else one member each, among `mates`."""

    def __init__(
        self,
        game: str,
        settings: Settings,
        learners: int = 1,
        whole_teams: bool = False,
        number: int | None = None,
        mates: str | Bot | None = None,
    ) -> None:
        self.game, self.settings = find_game(game), settings
        self.task = task = settings.task or find_task(game)
        self.controls = Controls(task, settings.actions)
        self.observation_space = self.controls.observation_space()
        self.ticks_per_step = at_least("ticks_per_step", settings.ticks_per_step, 1)
        limit = settings.max_episode_steps
        self.step_limit = 2**62 if limit is None else at_least("max_episode_steps", limit, 1)
        if settings.render_mode not in (None, *RENDER_MODES):
            raise unknown("render mode", str(settings.render_mode), RENDER_MODES)

        rivals: Sequence[str | Bot | None] = [None] * (self.game.min_players - learners)
        if settings.rivals is not None:
            rivals = [settings.rivals] if isinstance(settings.rivals, str | Bot) else settings.rivals
        first = at_least("player", settings.player, 0)
        if first > len(rivals):
            raise FracasError(f"`player` is at most {len(rivals)} in this line-up, not {first}.")
        others = [bot_named(rival, self.game.name, task) for rival in rivals]
        players = [*others[:first], *[("learner", None)] * learners, *others[first:]]
        self.names = [name for name, _ in players]
        rules = with_files_read(settings.rules or {}, Path())
        self.game.check_match(rules, len(players))
        self.rules = self.game.make_rules(rules)
        self.plain_rules = msgspec.to_builtins(self.rules)
        pictures_a_second = self.game.film_for(self.rules).drawing.ticks_a_second / self.ticks_per_step
        self.metadata = {"render_modes": RENDER_MODES, "render_fps": max(round(pictures_a_second), 1)}
        self.seating = self.game.seating(self.rules, len(players))

        # Side 0 is the policy's, and its bot only makes memories.
        self.bots = [Bot(self.game.declaration, (), task.memory)]
        self.owners: list[int] = []
        for seat in self.seating:
            bot = players[seat.player][1]
            team = [one for one in self.seating if one.player == seat.player]
            if bot is None and not whole_teams and seat != member_of(team, number):
                bot = bot_named(mates, self.game.name, task)[1]
            if bot and bot not in self.bots:
                self.bots.append(bot)
            self.owners.append(self.bots.index(bot) if bot else 0)
        self.agent_seats = [seat for seat, side in enumerate(self.owners) if side == 0]
        self.code = agent_code(self.game.declaration, task)
        self.openings = [Opening(self, seat) for seat in range(len(self.seating))]


class Opening:
    """A seat's memory as a match begins.

    Making one in Python takes as long as hundreds of ticks. Most depend on the seed only through their
    `random_state`, which trial seeds show, and those are copied from a `template`.
    """

    def __init__(self, lineup: Lineup, seat: int) -> None:
        self._lineup, self._seat, self._bot = lineup, seat, lineup.bots[lineup.owners[seat]]
        self._layout = MemoryRecord(self._bot.fresh_memory(), dict(lineup.game.declaration.codes))
        self.template: Records | None = self._trial(0)
        if any(not np.array_equal(self._trial(seed), self.template) for seed in range(1, _TRIAL_SEEDS)):
            self.template = None

    def made_for(self, seed: int) -> Records:
        """The bytes of its record, given the seat's own seed."""
        lineup = self._lineup
        you, role, number = lineup.seating[self._seat]
        game, rules = lineup.game.name, lineup.plain_rules
        start = Start(self._seat + 1, "episode", game, you, lineup.names, 1, seed, 0, rules, role, number)
        record = np.zeros(1, self._layout.dtype)
        record[0] = self._layout.pack(self._bot.memory_for(start))
        return record.view(np.uint8)

    def _trial(self, number: int) -> Records:
        seed = seat_seed(number, self._seat)
        made = self.made_for(seed)
        made.view(self._layout.dtype)["random_state"] -= random_state_of(seed)
        return made
