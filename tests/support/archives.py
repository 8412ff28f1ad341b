"""Searching every file of an archive, whatever its format."""

import base64
import gzip
import io
import re
import zipfile

import pyarrow.parquet as pq
from pypdf import PdfReader


def page_parts(page):
    """The browser's packed parts, by name."""
    parts = re.findall(r'id="([^"]+)">([^<]+)</script>', page.decode())
    return {name: gzip.decompress(base64.b64decode(part)) for name, part in parts}


def readable(name, data):
    """A file's text, with whatever it compresses unpacked."""
    if name.endswith(".parquet"):
        return str(pq.read_table(io.BytesIO(data)).to_pylist())
    if name.endswith(".pdf"):
        return " ".join(page.extract_text() for page in PdfReader(io.BytesIO(data)).pages)
    if name.endswith(".xlsx"):
        with zipfile.ZipFile(io.BytesIO(data)) as book:
            data = b"".join(map(book.read, book.namelist()))
    if name.endswith("report.html"):
        data += b"".join(page_parts(data).values())
    return data.decode(errors="replace")


def holding(files, text):
    """The names of the files that hold the text."""
    return {name for name, data in files.items() if text in readable(name, data)}
