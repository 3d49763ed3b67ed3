"""A tick of `sarsa`: sense, pay for what came of earlier steps, choose, act and learn."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta

from fracas import Floats, Ints, floats, ints, tanks
from fracas_bots.tanks.sarsa.journal import EXAM, Journal, note_order, note_round, note_tick
from fracas_bots.tanks.sarsa.learning import ACTIONS, AGENTS, TAPE, Sarsa, credit, learn, take_step, wire
from fracas_bots.tanks.sarsa.senses import Sense, Senses, sense
from fracas_bots.tanks.sarsa.tasks import TASKS, Outcome, actions_of
from fracas_protocol.messages import Start


@dataclass
class Memory(Sarsa, Senses):
    """A task is all in these fields' values, so one compiled bot serves for every task."""

    task: str = "fight"
    reward: Literal["net", "hits"] = "net"  # `hits` leaves out the price of a miss.
    shift: bool = True  # A bullet's outcome is paid to the step that fired it.
    waits: bool = False  # A step lasts until its move is made, instead of for one tick.
    lessons: Annotated[int, Meta(ge=0)] = 0  # Rounds after which it is frozen; 0 for never.
    prices: Floats = floats(AGENTS, len(Outcome))
    effects: Floats = floats(ACTIONS, 5)  # Radar, gun, turn, drive and fire.
    chosen: Ints = ints(AGENTS)
    fired_at: Ints = ints(TAPE)  # The step, as a ring by bullet id.
    journal: Journal = field(default_factory=Journal)
    next_bullet: int = 0
    struck: bool = False  # In this step.
    bumps: int = 0

    def begin(self, start: Start) -> None:
        super().begin(start)
        self.moves.steady_gun = self.moves.steady_radar = True
        self.set_task()

    def set_task(self) -> None:
        agents = TASKS[self.task.lower()]
        wire(self.wiring, [[action.features for action in agent.actions] for agent in agents])
        for row, action in enumerate(actions_of(self.task.lower())):
            self.effects[row] = action.radar, action.gun, action.turn, action.drive, action.fire
        for row, agent in enumerate(agents):
            self.prices[row] = [agent.prices.get(outcome, 0.0) for outcome in Outcome]
        if self.reward == "hits":
            self.prices[:, Outcome.MISSED] = 0.0


def tick(view: tanks.View, memory: Memory, order: tanks.Order) -> None:
    if memory.new_round:
        lessons = memory.lessons if memory.lessons > 0 else memory.rounds
        memory.learning = memory.learning and memory.round < lessons
        memory.journal.page = memory.round * EXAM // lessons if memory.learning else EXAM
        memory.next_bullet, memory.tape.oldest = 0, memory.tape.now
    note_tick(view, memory.journal)
    sense(view, memory)
    if memory.learning:
        _note_events(view, memory)
    order.rescan = True
    if memory.waits and not tanks.is_idle(memory):
        return
    if memory.learning:
        _pay_last_step(view, memory)
    take_step(memory, memory.senses, memory.epsilon if memory.learning else 0.0, memory.chosen)
    _act(memory, order)
    note_order(order, memory.journal)
    if memory.learning:
        unpaid = memory.tape.now - 1
        if len(view.bullets) > 0:
            unpaid = _step_to_pay(memory, view.bullets[0].id)
        learn(memory, unpaid, False)


def round_end(view: tanks.View, memory: Memory) -> None:
    note_tick(view, memory.journal)
    if memory.learning:
        _note_events(view, memory)
        _pay_last_step(view, memory)
        learn(memory, memory.tape.now, True)
    note_round(memory.journal, memory.brain.weights)


def _act(memory: Memory, order: tanks.Order) -> None:
    for agent in range(memory.wiring.agents):
        effect = memory.effects[memory.chosen[agent]]
        order.radar_turn += float(effect[0])
        order.gun_turn += float(effect[1])
        if effect[2] != 0:
            tanks.turn(memory, float(effect[2]))
        if effect[3] != 0:
            tanks.drive(memory, float(effect[3]))
        if effect[4] != 0:
            order.fire = memory.power
            memory.fired_at[memory.next_bullet % TAPE] = memory.tape.now - 1


def _step_to_pay(memory: Memory, bullet: int) -> int:
    return int(memory.fired_at[bullet % TAPE]) if memory.shift else memory.tape.now - 1


def _note_events(view: tanks.View, memory: Memory) -> None:
    """Bullets are paid for at once, and the rest when the step ends."""
    for bullet in view.bullets:
        memory.next_bullet = max(memory.next_bullet, bullet.id + 1)
    for event in view.events:
        if event.kind == "bullet_hit" or event.kind == "bullet_missed" or event.kind == "bullet_hit_bullet":
            memory.next_bullet = max(memory.next_bullet, event.bullet.id + 1)
            outcome = Outcome.HIT.value if event.kind == "bullet_hit" else Outcome.MISSED.value
            for agent in range(memory.wiring.agents):
                reward = memory.prices[agent, outcome] * event.bullet.power
                credit(memory, agent, _step_to_pay(memory, event.bullet.id), reward)
        elif event.kind == "hit_by_bullet":
            memory.struck = True
        elif event.kind == "hit_wall" or (event.kind == "hit_robot" and event.at_fault):
            memory.bumps += 1


def _pay_last_step(view: tanks.View, memory: Memory) -> None:
    for agent in range(memory.wiring.agents):
        prices = memory.prices[agent]
        reward = (
            prices[Outcome.STRUCK.value if memory.struck else Outcome.SPARED.value]
            + prices[Outcome.BUMPED.value] * memory.bumps
            + prices[Outcome.MOVED.value] * abs(memory.senses[Sense.SPEED.value])
            + prices[Outcome.SCANNED.value] * (memory.rival.seen == view.turn)
            + prices[Outcome.AIMED.value] * memory.senses[Sense.FUNNEL.value]
        )
        credit(memory, agent, memory.tape.now - 1, reward)
    memory.struck, memory.bumps = False, 0
