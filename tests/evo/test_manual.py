"""The manual's tables against the code."""

import dataclasses
import re

from support import ROOT

from aoc_life import evo

EVO = ROOT / "aoc_life" / "evo"


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_the_tables_of_rules_are_true():
    rows = re.findall(r"^\| `([a-z_]+)` \|" + r" (\S+) \|" * 4, page("evo.md"), re.MULTILINE)
    names = [rule.name for rule in dataclasses.fields(evo.Rules) if "weights" not in rule.name]
    presets = (evo.CLASSIC, evo.MEADOW, evo.SIGHTED, evo.WILDS)
    assert rows == [(name, *(str(getattr(rules, name)) for rules in presets)) for name in names]


def test_the_map_has_every_file_of_the_engine_and_no_other():
    (section,) = (part for part in page("architecture.md").split("\n## ") if part.startswith("Evo"))
    on_the_map = set(re.findall(r"`(?:\w+/)*(\w+\.py)`", section))
    assert {path.name for path in (*EVO.glob("*.py"), *EVO.glob("engine/*.py"))} <= on_the_map
    assert on_the_map <= {path.name for path in (*EVO.rglob("*.py"), *ROOT.glob("tests/evo/*"))}
