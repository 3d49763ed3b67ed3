"""Our starter's tactics on Tank Royale's Python API: lock the radar, circle in, fire straight."""

import os

from robocode_tank_royale.bot_api import Bot


class Circler(Bot):
    way = 1

    def run(self) -> None:
        self.adjust_gun_for_body_turn = self.adjust_radar_for_gun_turn = True
        while self.running:
            self.set_forward(100 * self.way)
            if self.radar_turn_remaining == 0:
                self.set_turn_radar_left(45)
            self.go()

    def on_scanned_bot(self, rival) -> None:
        distance, aim = self.distance_to(rival.x, rival.y), self.gun_bearing_to(rival.x, rival.y)
        inwards = 30 if distance > 200 else 0
        self.set_turn_left(
            self.normalize_relative_angle(self.bearing_to(rival.x, rival.y) + 90 - inwards * self.way)
        )
        self.set_turn_radar_left(2 * self.radar_bearing_to(rival.x, rival.y))
        self.set_turn_gun_left(aim)
        if abs(aim) < 5:
            self.set_fire(3 if distance < 250 else 1)

    def on_hit_wall(self, event) -> None:
        self.way = -self.way

    def on_round_ended(self, event) -> None:
        """The benchmark counts turns in the same way on either server."""
        with open(os.environ["ROUND_LOG"], "a") as log:
            print(self.my_id, event.turn_number, event.results.bullet_damage, file=log)


Circler().start()
