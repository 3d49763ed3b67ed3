"""The plots of `fracas reproduce nemesis`. In every duel the rival is player 1."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from fracas import Floats
from fracas_bots.lab import Lab, Row
from fracas_bots.tanks.nemesis.gunner import FIRST_SPRAY, POWERS
from fracas_bots.tanks.nemesis.habits import ASPECTS, BINS
from fracas_bots.tanks.nemesis.logbook import Logbook, lines_of, moves_in

Dump = Mapping[str, Any]
RADAR_TICKS = 200


def hit_rates(lab: Lab, rows: Sequence[Row], guns: Sequence[str], rivals: Sequence[str]) -> None:
    by_name = {row.measure: row for row in rows}
    with lab.figure("hit-rates") as figure:
        panels = figure.subplots(1, len(rivals), sharey=True)
        for axes, rival in zip(panels, rivals, strict=True):
            shown, places = [by_name[f"{gun} vs {rival}"] for gun in guns], range(len(guns))
            ours, bars = [row.ours for row in shown], [row.high - row.ours for row in shown]
            axes.bar(places, ours, yerr=bars, color="lightsteelblue", label="Ours")
            axes.plot([row.published or np.nan for row in shown], "kx", label="Published")
            axes.set_xticks(places, guns, rotation=45, ha="right", parse_math=False)
            axes.set(title=f"Against {rival}", ylim=(0, 1))
        panels[0].set_ylabel("Hit rate at power 1")
        panels[0].legend(loc="upper left")


def movement(lab: Lab, logs: Mapping[str, Logbook]) -> None:
    """`crazy` stands in for ChumbaWumba, a third party's robot that also goes back and forth."""
    for number, rival in enumerate(("spinbot", "walls", "crazy"), 1):
        log, lines = logs[rival], lines_of(logs[rival], 1, 0)
        with lab.figure(f"figure-{number}-heading-of-{rival}") as figure:
            axes = figure.add_subplot(title=f"A round of {rival}", xlabel="Tick", ylabel="Degrees")
            axes.plot(log.turn[lines], log.heading[lines], "r.", markersize=4, label="Heading")
            if rival == "crazy":
                axes.plot(log.turn[lines], 20 * log.speed[lines], "b.", markersize=4, label="20 times speed")
            figure.legend(loc="outside lower center", ncols=2)
    with lab.figure("figure-4-moves") as figure:
        for axes, (rival, log) in zip(figure.subplots(len(logs), sharex=True), logs.items(), strict=True):
            lines = lines_of(log, 1, 0)
            right, ahead = moves_in(log, lines).T
            axes.step(log.turn[lines[1:]], ahead, "b", linewidth=3, alpha=0.5, label="y: ahead")
            axes.step(log.turn[lines[1:]], right, "r", linewidth=1, label="x: to the right")
            axes.set(ylabel=rival, yticks=(-1, 0, 1), ylim=(-1.2, 1.2))
        axes.set_xlabel("Tick")
        figure.suptitle("Each rival's moves, as the network gets them")
        figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=2)


def radar(lab: Lab, log: Logbook, rivals: Sequence[str]) -> None:
    with lab.figure("figure-6-radar") as figure:
        axes = figure.add_subplot(
            title="The radar in a melee", xlabel="Tick", ylabel="Heading", ylim=(0, 360)
        )
        unwrapped = np.unwrap(log.radar[:RADAR_TICKS], period=360)
        for laps in range(int(unwrapped.min() // 360), int(unwrapped.max() // 360) + 1):
            axes.plot(unwrapped - 360 * laps, color="grey", linewidth=0.7)
        for player, rival in enumerate(rivals, 1):
            lines = lines_of(log, player, 0)
            lines = lines[log.turn[lines] < RADAR_TICKS]
            axes.plot(log.turn[lines], log.direction[lines], "o", markersize=4, label=f"Scans of {rival}")
        figure.legend(loc="outside lower center", ncols=len(rivals))


def q_tables(lab: Lab, published: Floats, ours: Floats) -> None:
    """Seeds settle on different actions, so a mean would hide what any one table looks like."""
    guns = ("neural" if action < FIRST_SPRAY else "spray" for action in range(len(POWERS)))
    actions = [f"{gun}\n{power:g}" for gun, power in zip(guns, POWERS, strict=True)]
    tables = {"Published": published} | {f"Ours, match {at + 1}": table for at, table in enumerate(ours[:3])}
    with lab.figure("final-q-table") as figure:
        figure.suptitle("The gunner's table after a match against crazy")
        for axes, (title, table) in zip(figure.subplots(2, 2).flat, tables.items(), strict=False):
            axes.imshow(table, cmap="Blues", vmax=2 * table.max() - table.min(), aspect="auto")
            axes.set_xticks(range(len(actions)), actions)
            axes.set_yticks(range(3), ("0 hits", "1 or 2", "3 to 5"))
            axes.set_title(title)
            for (state, action), value in np.ndenumerate(table):
                axes.text(action, state, f"{value:.1f}", ha="center", va="center")


def learning_curves(lab: Lab, guns: Mapping[str, Mapping[str, Sequence[Dump]]]) -> None:
    with lab.figure("learning-curves") as figure:
        panels = figure.subplots(1, len(guns), sharey=True)
        for axes, (gun, by_rival) in zip(panels, guns.items(), strict=True):
            for rival, memories in by_rival.items():
                rounds = memories[0]["rounds"]
                hits, shots = (
                    np.sum([memory[name][:rounds] for memory in memories], axis=0)
                    for name in ("hits_by_round", "shots_by_round")
                )
                axes.plot(np.arange(1, rounds + 1), hits / np.maximum(shots, 1), label=rival)
            axes.set(title=gun, xlabel="Round", ylim=(0, 1))
            axes.locator_params("x", integer=True)
        panels[0].set_ylabel("Hit rate at power 1, over all seeds")
        panels[0].legend()


def weights(lab: Lab, first: Dump, second: Dump) -> None:
    with lab.figure("weights") as figure:
        upper, lower = figure.subplots(2)
        figure.suptitle("Weights into the hidden layer, after a match against crazy")
        into_first = first["brain.gun.network.into_hidden"][: first["brain.gun.network.size"]]
        for axes, name, values in (
            (upper, "nemesis", into_first),
            (lower, "nemesis-2", second["brain.network.into_hidden"].T),
        ):
            limit = np.abs(values).max()
            figure.colorbar(axes.imshow(values, cmap="RdBu_r", vmin=-limit, vmax=limit, aspect="auto"))
            axes.set_ylabel(f"Node of {name}")
        upper.set_xticks(
            range(12), [f"{part}, {age} ago" for age in range(6, 0, -1) for part in "xy"], size=7
        )
        ends = np.cumsum(BINS)
        lower.set_xticks(ends - np.array(BINS) / 2, list(ASPECTS), rotation=30, ha="right", size=8)
        lower.vlines(ends[:-1] - 0.5, *lower.get_ylim(), color="black", linewidth=0.5)
