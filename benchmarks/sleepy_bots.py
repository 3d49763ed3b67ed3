"""Tanks for the fault trials. They end a match in about 80 ticks, and spend most of that time asleep.

The seed and their names decide all that they do, so a match can be played again to check its result.
"""

import os
import random
import subprocess
import time
import zlib

from fracas import tanks

NAP = float(os.environ.get("SLEEPY_MS", 0)) / 1000
CHATTER = int(os.environ.get("SLEEPY_CHATTER", 0))  # Random bytes printed each tick, to make replays large.


def tick(view: tanks.View, memory: tanks.Memory, order: tanks.Order) -> None:
    if view.turn <= 1:
        memory.chance = random.Random(memory.start.seed)
        memory.shake, memory.aim = zlib.crc32(memory.start.players[memory.you].encode()) % 20, 0.0
    for scan in view.scans:
        memory.aim = view.me.heading + scan.bearing + memory.chance.uniform(-1, 1) * memory.shake
    order.gun_turn = tanks.relative(memory.aim - view.me.gun_heading)
    order.speed, order.radar_turn, order.fire = memory.chance.uniform(-8, 8), 45.0, 3.0
    if CHATTER:
        print(os.urandom(CHATTER).hex())
    if NAP:
        time.sleep(NAP)


bot, one_seat = tanks.bot(tick, seats=int(os.environ.get("SLEEPY_SEATS", 16))), tanks.bot(tick)

if "FRACAS_LAUNCH" in os.environ:  # It outlives us, unless the server sees to it.
    subprocess.Popen(["sleep", "3600"], start_new_session=True, stdout=subprocess.DEVNULL)
