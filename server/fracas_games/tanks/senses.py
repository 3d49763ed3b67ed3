"""What a tank is told: events, scans, and its view."""

import math
from typing import Any

from fracas_games.game import append
from fracas_games.tanks.geometry import beam_of, beam_touches_box, relative
from fracas_games.tanks.state import Battle
from fracas_jit import Record, Records
from fracas_jit.rows import clear
from fracas_protocol.tanks import LARGEST_SIGNAL


def tell(battle: Battle, seat: int, kind: Any) -> tuple[int, int]:
    """Add a blank event, in its kind's order of delivery. Gives its index in `battle.events`."""
    tank, events = battle.tanks[seat], battle.events[seat]
    at: int = tank.event_count
    # A tank that died in an earlier tick hears nothing more, so its event lies past the end.
    if tank.present:
        tank.event_count += 1
        while at > 0 and events[at - 1].kind > kind:
            events[at] = events[at - 1]
            at -= 1
    clear(events[at])
    events[at].kind = kind
    return seat, at


def name_tank(seen: Record, tank: Record) -> None:
    seen.player, seen.number = tank.player, tank.number


def tell_of_ram(battle: Battle, seat: int, other: int, bearing: float, at_fault: bool) -> None:
    event = battle.events[tell(battle, seat, "hit_robot")]
    name_tank(event, battle.tanks[other])
    event.energy = battle.tanks[other].energy
    event.bearing, event.at_fault = math.degrees(bearing), at_fault
    events = battle.events[seat]
    for at in range(battle.tanks[seat].event_count - 1, 0, -1):  # One's own fault comes first.
        if events[at].at_fault and events[at - 1].kind == "hit_robot":
            spare = battle.tanks[seat].event_count
            events[spare] = events[at]
            events[at] = events[at - 1]
            events[at - 1] = events[spare]


def pass_signals(battle: Battle, orders: Records) -> None:
    for sender in range(len(battle.tanks)):
        tank, order = battle.tanks[sender], orders[sender]
        if tank.alive and order.signal > 0:
            leader = sender + 1 - tank.number
            for mate in range(leader, leader + battle.teams[tank.player].members):
                if mate != sender and battle.tanks[mate].alive:
                    heard = battle.events[tell(battle, mate, "message")]
                    heard.number, heard.signal = tank.number, min(order.signal, LARGEST_SIGNAL)
                    heard.x, heard.y = order.signal_x, order.signal_y


def describe_bullet(seen: Record, bullet: Record) -> None:
    seen.id, seen.owner, seen.number, seen.power = bullet.id, bullet.player, bullet.number, bullet.power
    seen.heading, seen.x, seen.y = math.degrees(bullet.heading), bullet.x, bullet.y


def scan(battle: Battle) -> None:
    """A radar sees only in a tick when something on its tank moved, or when asked to."""
    for seat in range(len(battle.tanks)):
        tank = battle.tanks[seat]
        moved = tank.x != tank.last_x or tank.y != tank.last_y
        turned = tank.body != tank.last_body or tank.gun != tank.last_gun or tank.radar != tank.last_radar
        if tank.alive and not tank.droid and (moved or turned or tank.command.rescan):
            beam = beam_of(tank)
            for index in range(len(battle.tanks)):
                other = battle.tanks[index]
                if index != seat and other.alive and beam_touches_box(beam, other):
                    record_scan(battle, seat, other)


def record_scan(battle: Battle, seat: int, other: Record) -> None:
    tank, scans = battle.tanks[seat], battle.scans[seat]
    dx, dy = other.x - tank.x, other.y - tank.y
    distance = math.sqrt(dx * dx + dy * dy)
    at = tank.scan_count
    tank.scan_count += 1
    while at > 0 and scans[at - 1].distance > distance:
        scans[at] = scans[at - 1]
        at -= 1
    seen = scans[at]
    name_tank(seen, other)
    seen.distance = distance
    seen.bearing = math.degrees(relative(math.atan2(dx, dy) - tank.body))
    seen.heading, seen.speed, seen.energy = math.degrees(other.body), other.speed, other.energy


def observe(battle: Battle, seat: int, view: Record, lists: Any) -> None:
    scans, bullets, events = lists
    tank, me = battle.tanks[seat], view.me
    view.turn = battle.round.turn
    view.others = battle.round.living - tank.alive
    view.mates = battle.teams[tank.player].living - tank.alive
    me.x, me.y, me.speed, me.energy, me.gun_heat = tank.x, tank.y, tank.speed, tank.energy, tank.heat
    me.heading = math.degrees(tank.body)
    me.gun_heading = math.degrees(tank.gun)
    me.radar_heading = math.degrees(tank.radar)
    for index in range(tank.scan_count):
        scans[append(view.scans)] = battle.scans[seat, index]
    for index in range(battle.round.bullet_count):
        if battle.bullets[index].owner == seat:
            describe_bullet(bullets[append(view.bullets)], battle.bullets[index])
    for index in range(tank.event_count):
        events[append(view.events)] = battle.events[seat, index]
