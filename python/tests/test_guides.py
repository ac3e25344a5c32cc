import re
from pathlib import Path

import pytest


@pytest.mark.parametrize("guide", ["python.md", "es/python.md"])
def test_the_guides_code_runs_as_it_is_written(guide):
    text = (Path(__file__).parents[2] / "docs" / guide).read_text(encoding="utf-8")
    exec("\n".join(re.findall(r"```python\n(.*?)```", text, re.DOTALL)), names := {})
    assert names["chances"].sum() == pytest.approx(17, abs=0.1) and names["duel"].agents == []
