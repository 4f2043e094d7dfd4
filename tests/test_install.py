import re
import shutil
import subprocess
import zipfile

import pytest

from app.resources import TEMPLATES
from tests.serving import ColdServer


@pytest.mark.slow
def test_a_built_wheel_serves_pages_away_from_the_checkout(tmp_path, monkeypatch):
    if not shutil.which("uv"):
        pytest.skip("uv is not on PATH")
    subprocess.run(["uv", "build", "-q", "--wheel", "--out-dir", tmp_path, TEMPLATES.parent], check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    (tmp_path / "site/app/_data/static/css/common/base.css").write_text("/* from the wheel */")
    monkeypatch.chdir(tmp_path / "site")
    with ColdServer(tmp_path) as server:
        page = server.table().page
        files = {name: server.http.get(name) for name in re.findall(r'"(/static/[^"]+)"', page)}
    assert all(response.status_code == 200 for response in files.values())
    assert any(name.endswith("htmx.min.js") for name in files)
    assert "/* from the wheel */" in [response.text for response in files.values()]
