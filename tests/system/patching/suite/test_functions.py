import os

import pytest

device_type = os.environ["TEST_DEVICE"]


@pytest.fixture
def queue() -> list[int]:
    assert device_type != "xpu"
    return []


def test_queue_starts_empty(queue: list[int]) -> None:
    assert not queue


@pytest.mark.parametrize("size", [1, 2, 3])
def test_sizes(size: int) -> None:
    assert (device_type, size) != ("xpu", 2)


@pytest.mark.parametrize("rows", [1, 2])
@pytest.mark.parametrize("order", ["by row", 'by "column"'])
def test_shapes(rows: int, order: str) -> None:
    assert (device_type, rows, order) != ("xpu", 2, 'by "column"')


@pytest.fixture(params=["dense", "sparse"])
def layout(request: pytest.FixtureRequest) -> str:
    return str(request.param)


def test_layouts(layout: str) -> None:
    assert (device_type, layout) != ("xpu", "sparse")


@pytest.mark.xfail(device_type != "cpu", reason="no float64", strict=True)
def test_mended_on_xpu() -> None:
    assert device_type != "cuda"
