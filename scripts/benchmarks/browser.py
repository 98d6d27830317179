"""The browser game, in headless Chromium. tests/web/bench.js does the measuring."""

import subprocess

from release_build import ROOT


def web(seconds: float) -> None:
    """Needs the packages that scripts/targets/test-web installs."""
    subprocess.run([ROOT / "scripts/build", "web"], check=True)
    subprocess.run(["npm", "ci", "--silent", "--prefix", ROOT / "tests/web"], check=True)
    subprocess.run([ROOT / "tests/web/isolated", "node", ROOT / "tests/web/bench.js", str(seconds)], check=True)
