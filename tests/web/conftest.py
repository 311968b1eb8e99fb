from types import SimpleNamespace

import pytest

from tools.serving import serving


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    pytest.importorskip("uvicorn")
    uploads = tmp_path_factory.mktemp("uploads")
    with serving(TMPDIR=str(uploads)) as (url, pid):
        yield SimpleNamespace(url=url, pid=pid, uploads=uploads)
