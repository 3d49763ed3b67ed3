// Code generated from the protocol's schema by `python -m clients.generator`. DO NOT EDIT.

export const game = {
  name: "tanks",
  blankOrder: () => ({"speed":0.0,"turn":0.0,"gun_turn":0.0,"radar_turn":0.0,"fire":0.0,"rescan":false,"droid":false,"signal":0,"signal_x":0.0,"signal_y":0.0}),
  unions: {"events": {"tag": "kind", "kinds": ["win", "message", "robot_death", "bullet_missed", "bullet_hit_bullet", "bullet_hit", "hit_robot", "hit_wall", "hit_by_bullet", "death"]}},
};
