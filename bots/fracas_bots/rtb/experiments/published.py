"""The paper's figures. It played the original rivals, and we play our own versions of them."""

RIVALS = ("pikachu", "chimpokomon", "falky", "rogynt")

# Win shares against each of those.
WIN_SHARES = {
    "set 1": (6 / 120, 2 / 120, 3 / 120, 33 / 120),  # Table 3, its four robots together.
    "set 2": (0 / 30, 15 / 30, 3 / 30, 0 / 30),  # Table 5.
    "set 3 stage 1": (30 / 50, 10 / 50, 19 / 50, 25 / 50),  # Table 7.
    "set 3 stage 2": (45 / 50, 37 / 50, 31 / 50, 35 / 50),
    "set 3": (45 / 50, 36 / 50, 46 / 50, 37 / 50),
    "set 3 with more mines and cookies": (33 / 50, 19 / 50, 14 / 50, 20 / 50),  # Table 8.
    "set 4": (0.936, 0.78, 0.74, 0.7453),  # Table 12.
}
DEVIATIONS = (0.033, 0.0575, 0.0656, 0.0587)  # Between runs of 50 battles, for set 4.
AGAINST_JBOT = 36 / 50

# Table 13: how often in 50 melees each robot came first, second and so on.
PLACES = {
    "set 4": (14, 12, 8, 10, 2, 4),
    "pikachu": (10, 9, 7, 10, 8, 6),
    "chimpokomon": (10, 5, 3, 8, 9, 15),
    "falky": (6, 8, 11, 13, 5, 7),
    "rogynt": (3, 7, 9, 5, 13, 13),
    "jBot": (7, 9, 12, 4, 13, 5),
}
