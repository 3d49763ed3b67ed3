// Code generated from the protocol's schema by `python -m clients.generator`. DO NOT EDIT.

export const game = {
  name: "keepaway",
  blankOrder: () => ({"action":"none","power":0.0,"direction":0.0,"x":0.0,"y":0.0,"foul":false,"right_direction":0.0,"turn_neck":0.0,"move_focus":0.0,"turn_focus":0.0,"say":"","signal":0,"listen_to":0,"substitute":0,"player_type":0}),
  unions: {"events": {"tag": "kind", "kinds": ["call", "heard", "advice", "substitution"]}},
};
