"""`thetalab questions`."""

import re
import shutil
import subprocess

import pytest

from thetalab.practice.exercises import exercise
from thetalab.practice.kinds import Kind
from thetalab_gui.startup.launch import main


def test_gift_has_each_answer_and_each_mistake(tmp_path):
    out = tmp_path / "bank.gift"
    assert main(["questions", str(out), "--seed", "4", "--kinds", "cost", "--title", "a::{b}\n\n#"]) == 0
    text, (solution,) = out.read_text(encoding="utf-8"), exercise(4, 0, [Kind.COST]).solutions
    assert text.startswith(r"::a\:\:\{b\}  \# 1::[plain]")
    answers = re.findall(r"^=%(\d+)%(\S+):0.01#(.*)$", text, re.MULTILINE)
    assert [(credit, float(value), said.replace("\\", "")) for credit, value, said in answers] == [
        ("100", pytest.approx(solution.right), "Right."),
        *(("0", pytest.approx(each.value), each.sentence) for each in solution.wrong),
    ]


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")
def test_the_pdf_keeps_its_key_apart(qapp, tmp_path):
    out = tmp_path / "set.pdf"
    assert main(["questions", str(out), "--seed", "4", "--title", "<b>Week</b>"]) == 0
    text = subprocess.run(["pdftotext", out, "-"], capture_output=True, encoding="utf-8").stdout
    questions, key = text.split("\fKey")
    assert "<b>Week</b>" in questions
    assert "Contours" in questions
    assert "If they wrote" not in questions
    assert all(f"Question {place}" in part for place in range(1, 12) for part in (questions, key))


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("a.txt", [], ".pdf or .gift"),
        ("a.gift", ["--count", "0"], "from 1 to 1000"),
        ("a.gift", ["--seed", "1e20"], "--seed"),
        ("a.gift", ["--kinds", "history"], "needs a picture"),
        ("a.gift", ["--kinds", "sums"], "The kinds are"),
        ("missing/a.gift", [], "Cannot write"),
    ],
)
def test_bad_input_is_refused(tmp_path, capsys, name, options, words):
    assert main(["questions", str(tmp_path / name), *options]) == 2
    assert words in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
