import pytest

from scorekeeper.web.shortening import shortened
from tests.node import node
from tests.server import ROOT

SCOPES = """
const seat = 1, { round, hands: [first, ...rest] = [7, 8] } = { round: 2 };
function total(seat, { round = seat, points: more } = {}, ...others) {
  const shown = { seat, round, more, [seat]: others };
  for (const seat of [5]) shown.looped = seat;
  for (let seat = 0; seat < 2; seat++) shown.counted = seat;
  for (const key in { only: 1 }) shown.key = key;
  try { throw 9; } catch (seat) { shown.caught = seat; }
  switch (seat) { case 3: const round = "Ёж"; shown.switched = round; }
  return shown;
}
function sameName(sameName) { return sameName; }
const table = { seat(seat) { return `${seat} of ${round}`; }, other: seat => later(seat) };
function later(Math2) { function seat() { return Math.max(Math2, first); } return seat(); }
function unused(first, second) { const third = [true, , false,]; for (;false;); return third; }
function joined(n) { let sum; const { a } = { a: n }; const [b] = [a + 1]; sum = a + b;
  const c = sum; for (const d of [c]) { let e = d; return e; } }
export function kept() { return rest; }
console.log(JSON.stringify([total(3, { points: 4 }, 6), sameName(4), table.seat(2), table.other(1),
  kept(), kept.name, seat, unused(), joined(2)]));
"""


def test_a_shortened_script_does_the_same(tmp_path):
    printed = []
    for script in (SCOPES, shortened(SCOPES)):
        (tmp_path / "script.mjs").write_text(script, encoding="utf-8")
        printed.append(node(str(tmp_path / "script.mjs")))
    assert printed[0] == printed[1]
    assert '"caught":9' in printed[1]
    assert not [name for name in ("shown", "others", "sameName") if name in shortened(SCOPES)]


def test_declarations_in_a_row_become_one():
    assert shortened("const one=1;let two=one;two++;let end;") == "let A=1,B=A;B++;let C;"


def test_a_name_that_two_joined_scripts_declare_is_refused():
    with pytest.raises(ValueError, match="declare seats"):
        shortened("function seats() {} const seats = 4;")


@pytest.mark.parametrize("entry", sorted(p.name for p in (ROOT / "static/js/pages").glob("*.js")))
def test_every_pages_script_is_served_whole(app, entry, tmp_path):
    served = app.test_client().get(f"/static/any/ru/pages/{entry}")
    assert served.status_code == 200
    assert "import{" not in served.text
    (tmp_path / "served.mjs").write_text(served.text, encoding="utf-8")
    assert node("--check", str(tmp_path / "served.mjs")) == ""
