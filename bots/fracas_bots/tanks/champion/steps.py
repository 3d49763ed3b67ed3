"""The option `step` switches on every technique up to its number."""

ROUTES, GUESS_FACTORS, ENERGY, SURFING, KNOWN_GUNS, HEAT_WAVES, SHADOWS = range(1, 8)
