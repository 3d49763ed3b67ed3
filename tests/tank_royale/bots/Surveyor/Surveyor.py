"""Measures what the API's helpers do, and then fights. It writes all that happens to `diary`."""

from robocode_tank_royale.bot_api import Bot

DIARY = open("diary", "w", buffering=1)  # noqa: SIM115


def note(*words):
    print(*words, file=DIARY)


class Surveyor(Bot):
    def run(self):
        self.adjust_gun_for_body_turn = self.adjust_radar_for_body_turn = False
        self.adjust_radar_for_gun_turn = False
        self.turn_left(self.bearing_to(self.arena_width / 2, self.arena_height / 2))
        self.measure("forward", self.forward, 100)
        self.measure("back", self.back, 37.5)
        self.measure("left", self.turn_left, 33)
        self.measure("gun", self.turn_gun_right, 70)
        self.measure("radar", self.turn_radar_left, 100)
        self.adjust_gun_for_body_turn = self.adjust_radar_for_body_turn = True
        self.adjust_radar_for_gun_turn = True
        self.measure("free_left", self.turn_left, 33)
        self.measure("free_gun", self.turn_gun_right, 70)
        while self.running:
            self.set_fire(3 if self.round_number % 2 else 1)
            self.go()

    def measure(self, name, helper, amount):
        x, y, *before = self.x, self.y, self.direction, self.gun_direction, self.radar_direction
        helper(amount)
        after = (self.direction, self.gun_direction, self.radar_direction)
        note(name, self.distance_to(x, y), *map(self.calc_delta_angle, after, before))

    def go(self):
        if self.running:
            note("turn", self.turn_number)
        super().go()

    def on_round_started(self, event):
        note("round", event.round_number)

    def on_bullet_fired(self, event):
        note("fired", event.bullet.power)

    def on_skipped_turn(self, event):
        note("skipped", event.turn_number)

    def on_won_round(self, event):
        note("won")

    def on_death(self, event):
        note("died")

    def on_round_ended(self, event):
        note("ended", event.turn_number, event.results.rank, event.results.total_score)

    def on_game_ended(self, event):
        note("results", event.results.rank, event.results.total_score, event.results.first_places)


Surveyor().start()
