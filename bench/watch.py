#!/usr/bin/env python3
"""Times `spritz build --watch` in a project of 30 effects, from a save until its export has been written.

Usage: bench/watch.py [SPRITZ]. It uses target/release/spritz by default.
"""

import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SPRITZ = Path(sys.argv[1]).resolve() if len(sys.argv) > 1 else ROOT / "target/release/spritz"
MANIFEST = 'effects = ["fx/*.toml"]\n[colors]\ngold = "#ffc83d"\nink = "#16171b"\n[[export]]\nformat = "luau"\noutput = "out"\n'
SAVES = 9
# The watch goes on to work out each effect's cost, and a person does not save again at once.
PAUSE_SECS = 2


def named(setting: re.Match[str]) -> str:
    """Every colour of a particle becomes `$gold`, and every other, such as those drawn into sprites, `$ink`."""
    return re.sub('"#[0-9a-f]{6}"', '"$gold"' if setting[1] in ("color", "palette") else '"$ink"', setting[0])


with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    (folder / "fx").mkdir()
    (folder / "spritz.toml").write_text(MANIFEST)
    presets = [it for it in sorted(ROOT.glob("presets/*.toml")) if it.stem != "stress"][:30]
    for preset in presets:
        (folder / "fx" / preset.name).write_text(re.sub(r"(?ms)^(\w+) = .*?(?=^\w+ = |\Z)", named, preset.read_text()))
    watch = subprocess.Popen([SPRITZ, "build", "--watch", folder], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    print("at the start:", watch.stdout.readline().strip())
    for what, file, old in [
        ("a colour of one effect", folder / "fx/coins.toml", "$gold"),
        ("the particles' colours in all 30", folder / "spritz.toml", "#ffc83d"),
        ("the backgrounds and the sprites' own colours in all 30", folder / "spritz.toml", "#16171b"),
    ]:
        text, secs = file.read_text(), []
        for nth in range(SAVES):
            time.sleep(PAUSE_SECS)
            started = time.perf_counter()
            file.write_text(text.replace(old, f"#20c{nth}ff"))
            watch.stdout.readline()
            secs.append(time.perf_counter() - started)
        print(f"{what}: {statistics.median(secs):.2f} s, and {max(secs):.2f} s at most")
    watch.terminate()
