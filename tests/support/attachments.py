"""Files to attach, made on the spot."""

import base64
import io

import docx
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from perdure.engine.model.journal import new_id

PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)


def pdf(pages, password=None):
    writer = PdfWriter()
    helvetica = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica"}
    font = DictionaryObject({NameObject(key): NameObject(value) for key, value in helvetica.items()})
    for text in pages:
        page, stream = writer.add_blank_page(595, 842), DecodedStreamObject()
        fonts = DictionaryObject({NameObject("/F"): font})
        page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): fonts})
        lines = "".join(f"({line}) Tj T* " for line in text.splitlines())
        stream.set_data(f"BT /F 10 Tf 12 TL 40 800 Td {lines}ET".encode())
        page.replace_contents(stream)
    if password is not None:
        writer.encrypt(password, "owner", algorithm="AES-128")
    writer.write(out := io.BytesIO())
    return out.getvalue()


def word(heading, paragraph, row):
    document = docx.Document()
    document.add_heading(heading, 2)
    document.add_paragraph(paragraph)
    for cell, text in zip(document.add_table(1, len(row)).rows[0].cells, row, strict=True):
        cell.text = text
    document.save(out := io.BytesIO())
    return out.getvalue()


async def attach(life, name, data):
    """Returns what the ids of its parts begin with."""
    attaching, id = life.entity.attaching, new_id()
    await attaching.upload(life.me, id, 0, data, len(data))
    await attaching.read(life.me, id, name)
    await attaching.attach(life.me, [id])
    return f"file-{id}"
