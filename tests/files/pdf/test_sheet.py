"""The sheet is fit to send to a printer."""

import json
import os
import re
import shutil
import subprocess
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pikepdf
import pypdfium2
import pytest

import sudoku_lens
from sudoku_lens import Page
from sudoku_lens.puzzle import grid
from sudoku_lens.render.sheet import ARRANGEMENTS, PAPERS
from tests.support import GIVENS, SOLUTION, save_book, variety
from tools.synth import puzzles

SIZES = "4x4", "6x6", "8x8", "10x10", "12x12", "16x16"
KINDS = *SIZES, "jigsaw", "diagonal", "windoku", "even", "odd", "samurai", "killer"


@cache
def classics():
    rng = np.random.default_rng(0)
    return [puzzles.puzzle(rng, 36) for _ in range(7)]


def listed(length=7):
    Path("list.sdm").write_text("\n".join(givens for givens, _ in classics()[:length]))
    return "list.sdm"


def typed(*kinds):
    made = [variety(kind) for kind in kinds]
    lines = (json.dumps({"givens": givens, "rules": rules.to_dict()}) for rules, givens, _ in made)
    Path("all.txt").write_text("\n".join(lines))
    return made


def texts(path="s.pdf"):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)]


def captions():
    return [re.findall(r"No\. (\d+)", text) for text in texts()]


def test_a_sheet_of_every_kind_reads_back_as_the_same_puzzles_with_their_keys(cli):
    made = typed(*KINDS, "6x6 killer", "diagonal jigsaw")
    assert cli("solve", "all.txt", "--sheet", "s.pdf").status == 0
    pages = list(sudoku_lens.solve_pages("s.pdf"))
    read = [puzzle for page in pages for puzzle in page.puzzles]
    assert [(p.rules, p.givens, p.solution) for p in read[: len(made)]] == made
    audit = sudoku_lens.audit(pages)
    assert (len(audit.puzzles), audit.findings) == (len(made), ())


@pytest.mark.parametrize(("paper", "per_page"), [*zip(PAPERS, ARRANGEMENTS, strict=True)])
def test_a_layout_has_its_size_and_margins_and_reads_back(cli, paper, per_page):
    options = "--paper", paper.upper(), "--per-page", per_page
    cli("solve", listed(per_page + 1), "--sheet", "s.pdf", *options)
    assert [len(page) for page in captions()] == [per_page, 1] * 2
    page = pypdfium2.PdfDocument("s.pdf")[0]
    assert page.get_size() == PAPERS[paper]
    ink = page.render().to_numpy().min(axis=2) < 250
    assert ink.sum() == ink[34:-34, 33:-33].sum()
    pages = sudoku_lens.solve_pages("s.pdf", pages=[1, 3], jobs=0)
    assert [tuple(p.givens for p in page.puzzles) for page in pages] == [
        *zip(*classics()[:per_page], strict=True)
    ]


def test_a_puzzle_that_would_be_illegible_has_more_room(cli):
    typed("4x4", "samurai", "6x6", "8x8")
    result = cli("solve", "all.txt", "--sheet", "s.pdf", "--paper", "a5", "--per-page", "6")
    assert [len(page) for page in captions()] == [1, 1, 2] * 2
    assert "1 puzzle had more room" in result.err


@pytest.mark.parametrize(("only", "which"), [("puzzles", 0), ("answers", 1)])
def test_puzzles_or_answers_alone(cli, only, which):
    cli("solve", listed(1), "--sheet", "s.pdf", "--only", only)
    [page] = sudoku_lens.solve_pages("s.pdf", jobs=0)
    assert [puzzle.givens for puzzle in page.puzzles] == [classics()[0][which]]
    assert only.capitalize() in texts()[0]


def test_every_page_has_the_title_and_its_number(cli):
    title = "Судоку (für) Ελλάδα \\ Tiếng Việt"
    decomposed = title.replace("ü", "u\u0308").replace(" T", "\n T")
    cli("solve", listed(), "--sheet", "s.pdf", "--title", decomposed)
    assert [title in text for text in texts()] == [True] * 4
    for number, page in enumerate(pypdfium2.PdfDocument("s.pdf"), 1):
        assert page.get_textpage().get_text_bounded(top=60).strip() == str(number)
    assert pypdfium2.PdfDocument("s.pdf").get_metadata_value("Title") == title


@pytest.mark.parametrize("words", [6, 16])
def test_a_long_title_stays_within_the_margins(cli, words):
    title = " ".join(["Wide"] * words)
    cli("solve", listed(1), "--sheet", "s.pdf", "--paper", "a5", "--title", title)
    text = pypdfium2.PdfDocument("s.pdf")[0].get_textpage()
    assert text.get_text_bounded(left=30, right=330).count("Wide") == words


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--title", "数独"], "lacks U+6570"),
        (["--title", "סודוקו"], "hebrew letter samekh"),
        (["--title", "a\x1b"], "lacks U+001B"),
        (["--title", "word " * 9999], "does not fit"),
        (["--paper", "a3"], "invalid choice"),
        (["--per-page", "3"], "invalid choice"),
    ],
)
def test_what_cannot_be_printed_is_refused_before_any_work(cli, options, cause):
    result = cli("solve", listed(1), "--sheet", "s.pdf", *options)
    assert (result.status, result.out, cause in result.err) == (2, "", True)
    assert os.listdir() == ["list.sdm"]


def test_its_options_go_with_a_sheet(cli):
    assert "--per-page goes with --sheet" in cli("solve", GIVENS, "--per-page", "4").err


def test_it_is_in_black_ink_alone_and_names_no_file(cli):
    typed("windoku", "diagonal", "killer", "odd")
    save_book("secret.pdf", [GIVENS])
    cli("solve", "all.txt", os.path.abspath("secret.pdf"), "--no-image", "--sheet", "s.pdf")
    with pikepdf.open("s.pdf") as pdf:
        forms = [form for page in pdf.pages for form in page.Resources.XObject.values()]
        steps = [step for form in forms for step in pikepdf.parse_content_stream(form)]
    assert not {str(step.operator).lower() for step in steps} & {"rg", "k", "sc", "scn", "gs"}
    tint = None
    for operands, operator in steps:
        tint = operands[0] if str(operator) == "g" else tint
        assert str(operator) != "Tj" or tint == 0
    assert not re.search("secret|all.txt", "".join(texts()) + Path("s.pdf").read_text("latin-1"))


@pytest.mark.skipif(not shutil.which("pdffonts"), reason="needs Poppler")
def test_its_only_font_is_embedded_and_the_same_sheet_is_the_same_file(cli):
    cli("solve", listed(1), "--sheet", "s.pdf", "--title", "Ω")
    before = Path("s.pdf").read_bytes()
    [font] = subprocess.check_output(["pdffonts", "s.pdf"], text=True).splitlines()[2:]
    assert re.match(r"[A-Z]{6}\+Roboto.* yes yes yes", font)
    cli("solve", listed(1), "--sheet", "s.pdf", "--title", "Ω")
    assert (Path("s.pdf").read_bytes(), len(before) < 20_000) == (before, True)


def test_repeats_and_puzzles_without_one_solution_are_left_out_and_listed(cli):
    other = classics()[0][0]
    lines = [
        GIVENS,
        SOLUTION,
        grid.put(GIVENS, 3, "7"),
        GIVENS[::-1],
        other[:30].ljust(81, "."),
        other,
    ]
    Path("a.sdm").write_text("\n".join(lines))
    said = cli("solve", "a.sdm", "--sheet", "s.pdf").err
    for why, line in ("no solution", 3), ("an earlier one", 4), ("several solutions", 5):
        assert f"{why}:\n  a.sdm, puzzle {line}, line {line}\n" in said
    assert captions() == [["1", "2"]] * 2
    left_out = sudoku_lens.write_sheet(sudoku_lens.solve_pages("a.sdm"), "p.pdf")
    assert [(each.page, each.code) for each in left_out] == [
        (3, "unsolvable"),
        (4, "duplicate"),
        (5, "multiple"),
    ]
    assert Path("p.pdf").read_bytes() == Path("s.pdf").read_bytes()


def test_with_nothing_fit_to_print_there_is_no_sheet(cli):
    result = cli("solve", SOLUTION, "--sheet", "s.pdf")
    assert (result.status, "not written" in result.err, os.listdir()) == (1, True, [])


def numbered(*numbers):
    solved = (sudoku_lens.solve_grid(givens) for givens, _ in classics())
    pairs = zip(solved, numbers, strict=False)
    return [Page(page=k, puzzles=(replace(p, number=n),)) for k, (p, n) in enumerate(pairs, 1)]


def test_puzzles_have_the_books_own_numbers():
    sudoku_lens.write_sheet(numbered("41", None, "44"), "s.pdf")
    assert captions() == [["41", "45", "44"]] * 2
    sudoku_lens.write_sheet(numbered("1", "2", "1"), "s.pdf", only="answers")
    assert re.findall(r"No\. (\d) +Part (\w)", texts()[0]) == [("1", "A"), ("2", "A"), ("1", "B")]


@pytest.mark.parametrize(
    "options", [{"paper": "a3"}, {"per_page": 3}, {"only": "keys"}, {"title": 7}, {"title": "数"}]
)
def test_python_refuses_the_same(options):
    with pytest.raises(sudoku_lens.SudokuLensError) as raised:
        sudoku_lens.write_sheet(numbered("1"), "s.pdf", **options)
    assert (raised.value.code, os.listdir()) == ("usage", [])


def test_python_replaces_only_its_own_sheet():
    Path("s.pdf").write_text("mine")
    with pytest.raises(sudoku_lens.SudokuLensError, match="force=True"):
        sudoku_lens.write_sheet(numbered("1"), "s.pdf")
