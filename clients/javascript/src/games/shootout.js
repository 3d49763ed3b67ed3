// Code generated from the protocol's schema by `python -m clients.generator`. DO NOT EDIT.

export const game = {
  name: "shootout",
  blankOrder: () => ({"direction":0,"angle":0,"height":0,"power":0}),
  unions: {"events": {"tag": "kind", "kinds": ["goal", "save", "miss"]}},
};
