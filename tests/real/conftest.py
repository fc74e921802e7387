"""An API server for each module that asks, without the CRDs of its earlier tests."""

import pytest
from controlplane import control_plane


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with control_plane(tmp_path_factory.mktemp("control-plane")) as server:
        yield server


@pytest.fixture
def server(running):
    yield running
    running.clear()
