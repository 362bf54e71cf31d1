"""The lines of a recap's chart, in a box 1000 wide and 100 high that is stretched to fit."""

from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct

from campaigns.history.recap import Moment
from rules.kernel.max_hp import Health

WIDTH, HEIGHT = 1000, 100
TICKS = 10


class Stretch(Struct, frozen=True):
    """A time that a hero spent under one health word, as the paths of its outline and of the area beneath."""

    health: Health
    line: str
    area: str


def stretches(moments: Sequence[Moment], rounds: int) -> list[Stretch]:
    starts = [round(WIDTH * moment.at / rounds) for moment in moments]
    steps = zip(moments, starts, [*starts[1:], WIDTH], strict=True)
    drawn = []
    level = _y(moments[0])
    for health, group in groupby(steps, key=lambda step: step[0].health):
        run = list(group)
        start = run[0][1]
        outline = "".join(f"V{_y(moment)}H{end}" for moment, _start, end in run)
        drawn.append(Stretch(health, f"M{start} {level}{outline}", f"M{start} {HEIGHT}{outline}V{HEIGHT}z"))
        level = _y(run[-1][0])
    return drawn


def dot(moment: Moment, rounds: int) -> str:
    """A line of no length, whose round cap stays round however the box is stretched."""
    return f"M{round(WIDTH * moment.at / rounds)} {_y(moment)}h0"


def ticks(rounds: int) -> list[tuple[int, float]]:
    """Some rounds' numbers, with where each begins, in percent."""
    return [(number + 1, round(100 * number / rounds, 1)) for number in range(0, rounds, -(-rounds // TICKS))]


def _y(moment: Moment) -> int:
    return round(HEIGHT * (1 - moment.height))
