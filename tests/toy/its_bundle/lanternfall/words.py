from campaigns.wording.words import Labels, Words
from rules.model.events import Rule

WORDS = {
    "lanternfall": Words(
        name="Lanternfall",
        labels=Labels(
            conditions={"rattled": "Rattled", "snared": "Snared"},
            effects={"lantern light": "Lantern light"},
            rests={"vigil": "A vigil"},
            tracks={"scars": "Scars", "rattled": "Rattled"},
        ),
        conditions={
            "rattled": "Its value comes off AC, and falls by 1 as each turn ends.",
            "snared": "Cannot move.",
            "unconscious": "Out cold until healed.",
        },
        rules={
            Rule("scarred"): ("Scars", "Each hit that leaves a hero at 0 leaves a scar, which takes 5 feet off speed."),
            Rule("last_scar"): ("The last scar", "The third scar kills."),
            Rule("rattled"): ("Heavy hits", "A hit of 10 or more rattles by 2."),
        },
        figures={"con_save": "Grit", "wis_save": "Nerve"},
        condition_figures={"rattled": "How badly"},
    )
}
