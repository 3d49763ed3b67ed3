"""`fracas reproduce shootout`: the paper's five experiments, and minimax-Q with a blind keeper."""

import asyncio

from fracas_bots.lab import Lab, Row
from fracas_bots.shootout.experiments import blind, paper


async def run(lab: Lab) -> list[Row]:
    first, second = await asyncio.gather(paper.run(lab), blind.run(lab))
    return first + second
