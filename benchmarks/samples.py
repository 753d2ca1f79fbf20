"""The programs and armies that the benchmarks use. Each is written into the current folder."""

import subprocess
from pathlib import Path

HERE = Path(__file__).absolute().parent

DOCTRINE = """
formation line{number}
  row of all pikemen, 12 wide as screen
  row of all archers, 12 wide behind screen as bows
  block of half knights left of bows
  block of the rest knights right of bows
end

plan campaign{number}
  stage marching
    when distance to nearest enemy troops <= 18: switch to fighting
    when base under attack: move to our base in line{number}
    move to enemy base in line{number}
    otherwise: explore
  stage fighting
    when we have seen no enemy troops for 2 rounds: switch to marching
    attack best target
    when unit is an archer and any threat within 9: hold
    when any enemy troops within 14: charge nearest enemy troops
end
"""

RESTLESS = """
formation broad
  row of all units, 100 wide
end

formation narrow
  column of all units, 20 wide
end

plan drill
  stage opening
    when rounds in this stage > 0: switch to closing
    otherwise: form broad
  stage closing
    when rounds in this stage > 0: switch to opening
    otherwise: form narrow
end

army "Restless"
  group main: all, follows drill
end
"""


def compiled(name: str) -> str:
    subprocess.run(["cc", "-O2", "-o", name, HERE / f"{name}.c"], check=True)
    return f"./{name}"


def army(lines: int) -> str:
    """The text of a sound army of about this length."""
    parts = [DOCTRINE.format(number=number) for number in range(lines // DOCTRINE.count("\n"))]
    return "".join(parts) + '\narmy "Long"\n  group main: all, follows campaign0\nend\n'


def save_army(name: str, text: str) -> str:
    path = Path("armies", f"{name}.army")
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    return str(path)
