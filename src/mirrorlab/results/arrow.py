"""Rows as an Arrow table.

PyArrow's own conversion imports pandas, which takes longer than converting 5,000 trials.
"""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from typing import Any

import numpy as np
import pyarrow as pa

_NUMBERS = {pa.int64(): "q", pa.float64(): "d"}
"""The code of each type in Python's `array`."""


def as_table(rows: Sequence[Mapping[str, Any]], schema: pa.Schema) -> pa.Table:
    """Return the rows under a schema of text, numbers, lists and structs. Absent keys are null."""
    try:
        return pa.Table.from_struct_array(_array(rows, pa.struct(schema)))
    except OverflowError:  # one array holds at most 2 GB of text
        if len(rows) < 2:
            raise
    half = len(rows) // 2
    return pa.concat_tables([as_table(rows[:half], schema), as_table(rows[half:], schema)])


def _array(values: Sequence[Any], kind: pa.DataType) -> pa.Array:
    """Return an array from its buffers, laid out as Arrow's columnar format has them."""
    buffers: list[Any] = [_validity(values)]
    children = []
    if pa.types.is_struct(kind):
        records = [value or {} for value in values]
        for field in kind:
            name = field.name
            children.append(_array([record.get(name) for record in records], field.type))
    elif pa.types.is_list(kind):
        lists = [value or () for value in values]
        buffers.append(_offsets(lists))
        children.append(_array([item for items in lists for item in items], kind.value_type))
    elif pa.types.is_string(kind):
        texts = [b"" if value is None else str.encode(value) for value in values]
        buffers += [_offsets(texts), b"".join(texts)]
    else:
        buffers.append(array(_NUMBERS[kind], [0 if value is None else value for value in values]))
    wrapped = [pa.py_buffer(buffer) for buffer in buffers]
    return pa.Array.from_buffers(kind, len(values), wrapped, children=children)


def _validity(values: Sequence[Any]) -> bytes:
    """Return a bit for each value, which is set unless it is null."""
    is_there = np.array([value is not None for value in values], dtype=bool)
    return np.packbits(is_there, bitorder="little").tobytes()


def _offsets(parts: Iterable[Sequence[Any]]) -> Sequence[int]:
    """Return where each part starts when they are joined, and where the last ends."""
    return array("i", accumulate(map(len, parts), initial=0))
