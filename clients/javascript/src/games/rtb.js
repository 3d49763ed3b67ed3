// Code generated from the protocol's schema by `python -m clients.generator`. DO NOT EDIT.

export const game = {
  name: "rtb",
  blankOrder: () => ({"shoot":0.0,"body":{"kind":"keep","speed":0.0,"angle":0.0,"low":0.0,"high":0.0},"cannon":{"kind":"keep","speed":0.0,"angle":0.0,"low":0.0,"high":0.0},"radar":{"kind":"keep","speed":0.0,"angle":0.0,"low":0.0,"high":0.0},"team":0}),
  unions: {"events": {"tag": "kind", "kinds": ["collision", "rotation_reached", "sweep_reversed"]}},
};
