"""A fight in progress for each game, played like any other, so that its log and undo are real."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from campaigns.library.bundled import bestiary_of
from campaigns.models import Role
from campaigns.play.playing import play
from campaigns.play.submissions import read_submission
from campaigns.seats import lifecycle
from campaigns.seats.access import Visit
from campaigns.state.snapshots import Snapshot
from campaigns.wording.bundles import part_of
from rules.registry import RULESETS, RulesetName

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Gm:
    """Plays commands as the API takes them. Every die is given, so that the demo is the same each time."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot

    def do(self, type: str, **fields: Any) -> tuple[str, ...]:
        self.snapshot, entry = play(
            Visit(self.snapshot, self.snapshot.links[Role.GM]), read_submission({"type": type, **fields})
        )
        return entry.record.created

    def hero(self, name: str, career: str, hit_die: int, **sheet: Any) -> str:
        classes = [{"name": career, "hit_die": hit_die, "levels": 4}]
        return self.do("add_creature", name=name, classes=classes, **sheet)[0]

    def monsters(self, name: str, built_in: str = "", **sheet: Any) -> tuple[str, ...]:
        printed = bestiary_of(self.snapshot.table.ruleset).monsters[built_in] if built_in else {}
        return self.do("add_creature", **printed | sheet | {"name": name, "kind": "monster"})

    def hit(self, target: str, amount: int, damage_type: str) -> None:
        self.do("damage", targets=[target], amount=amount, damage_type=damage_type)

    def begin(self, initiative: dict[str, int]) -> None:
        self.do("start_encounter", name=self.snapshot.name, initiative=initiative, groups=True)

    def next_turn(self) -> None:
        self.do("next_turn", groups=True)


class Demo(NamedTuple):
    title: "StrOrPromise"
    play: Callable[[Gm], None]


def _demo(ruleset: str) -> Demo:
    found: Demo = part_of(ruleset, "demo").DEMOS[ruleset]
    return found


def titles() -> dict[str, str]:
    return {ruleset: str(_demo(ruleset).title) for ruleset in RULESETS}


def start(ruleset: RulesetName) -> Snapshot:
    demo = _demo(ruleset)
    gm = Gm(lifecycle.create_campaign(lifecycle.NewCampaign(str(demo.title), ruleset, library="shared")))
    gm.do("pass_time", hours=17, minutes=40)
    demo.play(gm)
    return gm.snapshot
