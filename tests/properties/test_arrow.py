"""Rows become the same table as they do through PyArrow's own conversion."""

import subprocess
import sys

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mirrorlab.results import arrow

CALL = pa.struct({"text": pa.string(), "notes": pa.list_(pa.string())})
SCHEMA = pa.schema({"count": pa.int64(), "value": pa.float64(), "calls": pa.list_(CALL)})


def records(**fields):
    return st.fixed_dictionaries({}, optional={n: st.none() | kind for n, kind in fields.items()})


CALLS = records(text=st.text(), notes=st.lists(st.none() | st.text(), max_size=3))
ROWS = records(
    count=st.integers(-(2**63), 2**63 - 1),
    value=st.floats(allow_nan=False) | st.integers(0, 9),
    calls=st.lists(st.none() | CALLS, max_size=3),
    unknown=st.text(),
)


@given(st.lists(ROWS, min_size=1, max_size=12))
def test_the_table_is_pyarrows(rows):
    table = arrow.as_table(rows, SCHEMA)
    table.validate(full=True)
    assert table.equals(pa.Table.from_pylist(rows, SCHEMA))


def test_numpy_numbers_and_truth_values_are_numbers():
    rows = [{"count": np.int32(2), "value": value} for value in (True, np.True_, np.float32(1))]
    assert arrow.as_table(rows, SCHEMA).to_pylist() == [{"count": 2, "value": 1, "calls": None}] * 3


@pytest.mark.parametrize("row", [{"count": 0.5}, {"value": "1"}, {"calls": [{"text": 1}]}])
def test_a_value_of_another_type_is_refused(row):
    with pytest.raises(TypeError):
        arrow.as_table([row], SCHEMA)


def test_more_text_than_one_array_holds_is_split(monkeypatch):
    offsets = arrow._offsets

    def short_offsets(parts):
        if offsets(parts)[-1] > 10:
            raise OverflowError
        return offsets(parts)

    monkeypatch.setattr(arrow, "_offsets", short_offsets)
    rows = [{"text": f"text {number}"} for number in range(5)]
    assert arrow.as_table(rows, pa.schema({"text": pa.string()})).to_pylist() == rows


def test_writing_rows_does_not_import_pandas(tmp_path):
    code = (
        "import sys, pathlib, mirrorlab.stages.sample, mirrorlab.results.parquet as p;"
        "p.write_rows(pathlib.Path('x'), p.LABEL_COLUMNS, [{'score': 1}]);"
        "sys.exit('pandas' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
