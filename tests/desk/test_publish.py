"""A verdict loses nothing on its way out to JSON and back."""

import json
from dataclasses import fields, replace
from functools import cache

import pytest

from sudoku_lens import Page
from sudoku_lens.desk.modes import in_mode
from sudoku_lens.desk.publish import from_page, to_page
from sudoku_lens.puzzle import grid
from sudoku_lens.puzzle.correct import correct
from sudoku_lens.puzzle.fields import Lettering, Numeral, Problem, UnreadGrid
from sudoku_lens.puzzle.judge import judge, unsure
from sudoku_lens.puzzle.rules import CLASSIC, NO_SUM
from sudoku_lens.puzzle.verdict import PageResult, Repair, Verdict
from sudoku_lens.puzzle.why import Doubt, Why
from sudoku_lens.vision.lattice import Lattice
from tests.puzzle.coach.test_hints import LOCKED
from tests.support import GIVENS, SOLUTION, variety

NUMERAL = Numeral((("047", 0.6), ("041", 0.3)), "below", 0.02, 0.5, "alone", True)


def bare(rules, givens, **more):
    return Verdict(rules=rules, givens=givens, **{"entries": rules.layout.empty} | more)


def killer(change):
    rules, givens, _ = variety("killer")
    cages = (replace(rules.cages[0], total=change(rules.cages[0].total)), *rules.cages[1:])
    return judge(bare(replace(rules, cages=cages), givens))


@cache
def verdicts():
    classic = judge(bare(CLASSIC, GIVENS))
    played = bare(CLASSIC, GIVENS, entries="...94" + "." * 76, unclear=(4,), notes=(6, 7))
    seen = replace(
        judge(played),
        lattice=Lattice.flat(9, 9, 40.5, (3, -4)).listed(),
        repairs=(Repair(0, "1", "7"),),
        unsettled=(9,),
        colours=("#ffffff", "#000000"),
        lettering=Lettering(0.6, 0.4),
    )
    several = judge(bare(CLASSIC, variety("diagonal")[1]))
    return {
        "solved": classic,
        "seen": seen,
        "changed": correct(classic, {"r1c4": 4}, {"r1c5": 3}),
        "pencilled": replace(classic, candidates=((3, "349"), (4, "9")), wrong_notes=(4,)),
        "numbered": replace(classic, number="041", number_inferred=True, numerals=(NUMERAL,)),
        "key": replace(classic, key=SOLUTION),
        "complete": judge(bare(CLASSIC, SOLUTION)),
        "several": several,
        "shaded": replace(several, why=Why(shading="even", entries_settle=True)),
        "unknown rule": replace(several, unknown_rule=True),
        "unknown rule, in doubt": replace(unsure(classic, (1,)), unknown_rule=True),
        "clash": judge(bare(CLASSIC, grid.put(GIVENS, 3, "7"))),
        "walls": unsure(classic, (5,), (Doubt("walls", (1, 2)),)),
        "budget": replace(unsure(classic, ()), why=Why("budget")),
        "misprint": killer(lambda total: total + 1),
        "lost sum": killer(lambda total: NO_SUM),
        "samurai": judge(bare(*variety("samurai")[:2])),
        "ambiguity": in_mode(several, "hint"),
        "removal": in_mode(
            correct(judge(bare(CLASSIC, LOCKED)), {}, {}, {}, {"r4c1": [1, 2, 6]}), "hint"
        ),
        "mistake": in_mode(seen, "hint"),
        **{mode: in_mode(classic, mode) for mode in ("check", "nudge", "rate", "walkthrough")},
    }


def returned(page):
    return from_page(Page.from_dict(json.loads(json.dumps(to_page(page).to_dict()))))


def test_the_cases_set_every_field():
    plainest = bare(CLASSIC, CLASSIC.layout.empty)
    unset = [
        field.name
        for field in fields(Verdict)
        if all(getattr(v, field.name) == getattr(plainest, field.name) for v in verdicts().values())
    ]
    assert unset == []


@pytest.mark.parametrize("name", verdicts())
def test_every_verdict_survives_the_round_trip(name):
    page = PageResult(verdicts=(verdicts()[name],))
    assert returned(page) == page


@pytest.mark.parametrize("time", [None, 0.0, 12.4])
def test_a_page_survives_the_round_trip(time):
    page = PageResult(
        source="a.pdf",
        page=3,
        line=7,
        error=Problem("timeout", "Gave up."),
        output="b.pdf",
        digest="0" * 64,
        unread_grids=(UnreadGrid("cut_off", (-12, 40)), UnreadGrid("illegible", (5, 6))),
        signed=True,
        time=time,
    )
    assert returned(page) == page
