"""Tank Royale's messages. Its angles are degrees, anticlockwise from east.

Every field costs a bot time to parse, so those that its API can do without are left out.
"""

from typing import Any

from msgspec import Raw, Struct

from fracas_protocol.messages import Start
from fracas_protocol.tanks import MAX_TANKS, Rules

VERSION = "1.1.0"  # The official APIs accept any server of their own major version.
GAME_TYPES = ["classic", "melee", "1v1", "custom"]
_LONGEST_TIMEOUT = 2**31 - 1  # Microseconds, in Java's `int`.


class _Part(Struct, rename="camel", omit_defaults=True, gc=False):
    pass


class Message(_Part, tag_field="type", tag=True):
    pass


# From the bot.


class BotHandshake(Message):
    name: str = ""
    secret: str | None = None
    is_droid: bool | None = None
    team_message_batch_version: int | None = None

    @property
    def is_early(self) -> bool:
        """Whether its API is from before teams and droids, as Java's 0.17 is."""
        return self.is_droid is None


class BotReady(Message):
    pass


class TeamMessage(_Part):
    message: str
    message_type: str
    receiver_id: int | None = None


class BotIntent(Message):
    """Whatever is left out or null is 0, or off; but `fire_assist` is on."""

    target_speed: float | None = None
    turn_rate: float | None = None
    gun_turn_rate: float | None = None
    radar_turn_rate: float | None = None
    firepower: float | None = None
    adjust_gun_for_body_turn: bool | None = None
    adjust_radar_for_body_turn: bool | None = None
    adjust_radar_for_gun_turn: bool | None = None
    rescan: bool | None = None
    fire_assist: bool | None = None
    std_out: str | None = None
    std_err: str | None = None
    team_messages: list[TeamMessage] | None = None
    debug_graphics: str | None = None


FromBot = BotIntent | BotReady | BotHandshake

# To the bot.


class ServerHandshake(Message):
    session_id: str
    name: str
    variant: str
    version: str
    game_types: list[str]


class GameStartedEventForBot(Message):
    my_id: int
    teammate_ids: list[int]
    bot_names: list[dict[str, Any]]
    start_x: float
    start_y: float
    start_direction: float
    game_setup: dict[str, Any]


def game_setup(start: Start, rules: Rules) -> dict[str, Any]:
    timeout = min(start.deadline_ms * 1000 or _LONGEST_TIMEOUT, _LONGEST_TIMEOUT)
    settings = {
        "arenaWidth": rules.width,
        "arenaHeight": rules.height,
        "minNumberOfParticipants": 2,
        "maxNumberOfParticipants": MAX_TANKS,
        "numberOfRounds": start.rounds,
        "gunCoolingRate": rules.gun_cooling,
        "maxInactivityTurns": rules.inactivity_ticks,
        "turnTimeout": timeout,
        "readyTimeout": timeout,
    }
    locks = {f"is{name[0].upper()}{name[1:]}Locked": True for name in settings}
    return {"gameType": "classic", "defaultTurnsPerSecond": -1, **settings, **locks}


class Results(_Part, omit_defaults=False):
    rank: int = 1
    survival: int = 0
    last_survivor_bonus: int = 0
    bullet_damage: int = 0
    bullet_kill_bonus: int = 0
    ram_damage: int = 0
    ram_kill_bonus: int = 0
    total_score: int = 0
    first_places: int = 0
    second_places: int = 0
    third_places: int = 0


class GameEndedEventForBot(Message):
    number_of_rounds: int
    results: Results


class RoundStartedEvent(Message):
    round_number: int


class RoundEndedEventForBot(Message):
    round_number: int
    turn_number: int
    results: Results


class RoundEndedEvent(Message):
    """What an early API knows instead."""

    round_number: int
    turn_number: int


class BotState(_Part):
    energy: float
    x: float
    y: float
    direction: float
    gun_direction: float
    radar_direction: float
    radar_sweep: float
    speed: float
    turn_rate: float
    gun_turn_rate: float
    radar_turn_rate: float
    gun_heat: float
    enemy_count: int
    is_droid: bool = False
    is_debugging_enabled: bool = False


class BulletState(_Part):
    bullet_id: int
    owner_id: int
    power: float
    x: float
    y: float
    direction: float


class Event(Message):
    turn_number: int


class TickEventForBot(Event):
    round_number: int
    bot_state: BotState
    bullet_states: list[BulletState]
    events: list[Event | Raw]
    enemy_count: int | None = None  # An early API looks for it here.


class SkippedTurnEvent(Event):
    pass


class WonRoundEvent(Event):
    pass


class ScannedBotEvent(Event):
    scanned_by_bot_id: int
    scanned_bot_id: int
    energy: float
    x: float
    y: float
    direction: float
    speed: float


class BotDeathEvent(Event):
    victim_id: int


class BotHitWallEvent(Event):
    victim_id: int


class BotHitBotEvent(Event):
    bot_id: int
    victim_id: int
    energy: float
    x: float
    y: float
    rammed: bool


class BulletFiredEvent(Event):
    bullet: BulletState


class BulletHitWallEvent(Event):
    bullet: BulletState


class BulletHitBulletEvent(Event):
    bullet: BulletState
    hit_bullet: BulletState


class BulletHitBotEvent(Event):
    victim_id: int
    bullet: BulletState
    damage: float
    energy: float


class TeamMessageEvent(Event):
    message: str
    message_type: str
    sender_id: int
