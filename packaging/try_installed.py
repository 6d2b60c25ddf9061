"""Tries installed programs from outside the checkout: python try_installed.py FOLDER_OF_PROGRAMS"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path


def try_programs(folder: Path, ships_code: bool = False) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        fresh = {f"XDG_{kind}_HOME": scratch for kind in ("CACHE", "CONFIG", "STATE")}

        def run(*command: str | Path) -> str:
            env = os.environ | fresh
            return subprocess.check_output(command, cwd=scratch, env=env, text=True, timeout=300)

        headless = sys.platform == "linux" and not os.environ.get("DISPLAY")
        screen = ["xvfb-run", "-a"] if headless and shutil.which("xvfb-run") else []
        print(run(*screen, folder / "snl-desktop", "--self-test"), end="")
        played = json.loads(run(folder / "snl", "simulate", "classic-47", "--seed=1", "--json"))
        exact = json.loads(run(folder / "snl", "analyze", "classic-47", "--json"))
        if abs(played["mean"] - exact["mean"]) > 0.1:
            sys.exit(f"snl simulated a mean of {played['mean']}, far from {exact['mean']}.")
        for line in ("survey --boards 100", "design --mean 30", "export --out board.pdf"):
            run(folder / "snl", *line.split())
        run(folder / "snl", "export", "--out", "de.svg", "--language", "de", "--layout", "report")
        if "36,2" not in Path(scratch, "de.svg").read_text(encoding="utf-8"):
            sys.exit("A German report does not have German numbers.")
        if ships_code and list(Path(scratch).rglob("*.code")):
            sys.exit("The programs compiled code that they should have come with.")
        print(f"snl works: a million games averaged {played['mean']:.2f} turns.")


if __name__ == "__main__":
    try_programs(Path(sys.argv[1]).absolute())
