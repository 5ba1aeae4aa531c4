"""The Docker image and the checks' set-up, as far as they can be tried without building."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def test_the_image_has_git_and_the_tested_libraries():
    recipe = (ROOT / "Dockerfile").read_text()
    assert re.search(r"apt-get install .*\bgit\b", recipe)
    assert re.search(r"pip install .*-c /src/constraints.txt", recipe)
    copied = {name for line in re.findall(r"(?m)^COPY (.*) \S+$", recipe) for name in line.split()}
    assert "constraints.txt" in copied
    assert {f"!{name}" for name in copied} <= set((ROOT / ".dockerignore").read_text().split())


@pytest.mark.skipif(not shutil.which("bash"), reason="the checks are a bash script")
def test_the_checks_install_no_browser_where_there_is_chrome(tmp_path):
    (tmp_path / "google-chrome").touch(mode=0o755)
    step = re.search(r"(?ms)^install_chromium\(\).*?^}", (ROOT / ".ci" / "run").read_text())[0]
    command = [shutil.which("bash"), "-euc", f"{step}\ninstall_chromium"]
    assert subprocess.run(command, env={"PATH": str(tmp_path)}).returncode == 0
