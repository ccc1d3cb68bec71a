import ast
import json
import re
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import httpx2
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from patternsmith.config import Config
from support import news
from support.processes import PATTERNSMITH, environment, serving, wait_for

CHECKOUT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The wheel, built from the source archive and installed outside the checkout."""
    folder = tmp_path_factory.mktemp("wheel")
    python = [sys.executable, "-m"]
    subprocess.run([*python, "build", "--no-isolation", "-o", folder, CHECKOUT], check=True)
    alone = ["--no-deps", "--no-index", "--no-compile", "--target", folder / "site"]
    subprocess.run([*python, "pip", "install", *alone, *folder.glob("*.whl")], check=True)
    return folder / "site"


def test_the_loop_runs_from_the_wheel(installed, tmp_path):
    env = environment(Config(home=tmp_path / "home")) | {"PYTHONPATH": str(installed)}

    def run(*command):
        return subprocess.check_output(command, env=env, cwd=tmp_path, text=True)

    where = run(sys.executable, "-c", "from patternsmith.resources import STATIC; print(STATIC)")
    assert Path(where.strip()).is_relative_to(installed)
    run(*PATTERNSMITH, "import", "news", news.write_records(tmp_path / "n.jsonl", news.stories()))
    with (
        serving(env, cwd=tmp_path) as server,
        httpx2.Client(base_url=server.url, trust_env=False, timeout=60) as client,
    ):

        def open_card():
            return re.search(r'name="card" value="(\d+)"', client.get("/projects/1/card").text)

        form = {"name": "posts", "corpus": 1, "template": "succession", "method": "exdisco"}
        client.post("/projects", data=form)
        first = wait_for(open_card)[1]
        client.post("/projects/1/decisions", data={"card": first, "verdict": "accept", "ticked": 0})
        assert wait_for(open_card)[1] != first
        assert client.get("/static/vendor/htmx.min.js").status_code == 200
    base = json.loads(run(installed / "bin" / "patternsmith", "export", "posts"))
    assert [pattern["origin"] for pattern in base["patterns"]].count("reviewed") == 1


def test_the_wheel_requires_all_that_it_imports(installed):
    [wheel] = metadata.distributions(path=[str(installed)])
    required, waiting = {"patternsmith"}, [*wheel.requires]
    while waiting:
        requirement = Requirement(waiting.pop())
        name = canonicalize_name(requirement.name)
        if name not in required and (not requirement.marker or requirement.marker.evaluate()):
            required.add(name)
            waiting += metadata.requires(name) or []
    providers = metadata.packages_distributions()
    provided = {m for m, names in providers.items() if required & {*map(canonicalize_name, names)}}
    imported = {
        (node.module if isinstance(node, ast.ImportFrom) else node.names[0].name).split(".")[0]
        for file in installed.rglob("*.py")
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    assert imported - provided - sys.stdlib_module_names - {"patternsmith"} == set()
