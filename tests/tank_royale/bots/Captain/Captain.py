"""Gives its team orders, and shoots whatever enemy its whirling gun passes over. It has no JSON file."""

from robocode_tank_royale.bot_api import Bot

DIARY = open("diary", "w", buffering=1)  # noqa: SIM115


class Captain(Bot):
    def run(self):
        print("start", self.my_id, self.energy, self.enemy_count, *sorted(self.teammate_ids), file=DIARY)
        self.broadcast_team_message("x" * 30_000)
        self.gun_turn_rate = 20
        self.go()
        self.send_team_message(max(self.teammate_ids), "for you")
        while self.running:
            before = self.gun_direction
            self.go()
            print("whirl", self.calc_delta_angle(self.gun_direction, before), file=DIARY)

    def on_scanned_bot(self, event):
        if not self.is_teammate(event.scanned_bot_id):
            self.set_fire(3)


Captain().start()
