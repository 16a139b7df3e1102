"""What a host needs before the first line of Hexwing runs."""

import ast
import os
import re
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
OURS = {"bot", "rules", "tests", "benchmarks", "training"}


def package_name(requirement):
    return re.sub(r"[-_.]+", "-", re.match(r"[\w.-]+", requirement)[0]).lower()


def imported_by(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def declared_for(file):
    """The demo and the tests may use their extras too."""
    extras = PROJECT["optional-dependencies"]
    requirements = list(PROJECT["dependencies"])
    if file.parent == Path("bot/demo"):
        requirements += extras["demo"]
    if file.parts[0] in ("tests", "benchmarks"):
        requirements += extras["demo"] + extras["dev"]
    return set(map(package_name, requirements))


def test_every_imported_package_is_declared():
    providers = packages_distributions()
    undeclared = [
        f"{file.relative_to(ROOT)} imports {module}"
        for folder in OURS
        for file in (ROOT / folder).rglob("*.py")
        for module in set(imported_by(file)) - OURS - sys.stdlib_module_names
        if not declared_for(file.relative_to(ROOT)) & set(map(package_name, providers.get(module, [])))
    ]
    assert not undeclared


@pytest.mark.skipif(not shutil.which("make"), reason="no make on PATH")
def test_make_says_that_python_is_too_old_before_it_installs_anything(tmp_path):
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.version_info = (3, 10, 12)")
    environment = {"PATH": os.environ["PATH"], "PYTHONPATH": str(tmp_path), "PIP_NO_INDEX": "1"}
    made = subprocess.run(
        ["make", "demo", f"PYTHON={sys.executable}"], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert made.returncode != 0
    assert "needs Python 3.11 or later" in made.stderr
    assert not (tmp_path / ".venv").exists()


@pytest.mark.process
def test_the_bot_starts_without_what_only_reading_a_file_needs():
    """Together they take more memory than a bot under load has to spare."""
    code = "import sys, bot.cli, bot.process; print(*sys.modules)"
    loaded = set(
        subprocess.run([sys.executable, "-c", code], check=True, capture_output=True, text=True).stdout.split()
    )
    assert "bot.app" in loaded
    assert not loaded & {"bs4", "markdown_it", "numpy", "yaml", "rules.maps.keys.titles", "rules.tables.reader"}
