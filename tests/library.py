"""Calls and documents for the tests of knowledge."""

import base64
import io
import time

from pypdf import PdfWriter
from pypdf.generic import ContentStream, DictionaryObject, NameObject

RETURNS = """# Returns

## Sending an item back
You may return any unused item within 30 days of delivery for a full refund.

## Damaged goods
Photograph the broken item and its box, and we will send a replacement at no cost.
"""
ROUTER = """# Router manual

## Wireless password
Hold the reset button for ten seconds to restore the factory wifi password.

## Error codes
| Code | Meaning |
|---|---|
| E-4012 | The fibre cable is unplugged |
"""
HIT = "id text score relevance stale metadata citation { label collection documentId version title url headings page }"


def collection(api, name="help", **settings):
    query = "mutation($name: String!, $settings: CollectionInput) { saveCollection(name: $name, settings: $settings) "
    return api(query + "{ name version readers agents staleAfterDays passageCount } }", name=name, settings=settings)


def save_all(api, documents, into="help", wait=True):
    return api(
        """mutation($into: String!, $documents: [DocumentInput!]!, $wait: Boolean!) {
          saveDocuments(collection: $into, documents: $documents, wait: $wait) { id version state changed } }""",
        into=into,
        documents=documents,
        wait=wait,
    )


def save(api, id, content, into="help", wait=True, **fields):
    body = {"base64": base64.b64encode(content).decode()} if isinstance(content, bytes) else {"content": content}
    return save_all(api, [{"id": id, **body, **fields}], into, wait)[0]


def answer(api, query, **options):
    return api(
        f"""query($query: String!, $collections: [WeightedCollectionInput!], $filter: ConditionInput,
                  $limit: Int! = 5, $minScore: Float) {{
          searchKnowledge(query: $query, collections: $collections, filter: $filter, limit: $limit, minScore: $minScore)
          {{ status hits {{ {HIT} }} }} }}""",
        **options | {"query": query},
    )


def found(api, query, **options):
    """The ids of the hits' documents."""
    return [hit["citation"]["documentId"] for hit in answer(api, query, **options)["hits"]]


def soon(look):
    deadline = time.monotonic() + 60
    while not (result := look()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


def pdf(*pages, bookmarks=(), password=None):
    """Each page is a list of lines, and each bookmark a title with its page's index."""
    writer = PdfWriter()
    font = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica"}
    fonts = {NameObject("/F1"): DictionaryObject({NameObject(name): NameObject(font[name]) for name in font})}
    for lines in pages:
        page, stream = writer.add_blank_page(595, 842), ContentStream(None, None)
        page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): DictionaryObject(fonts)})
        stream.set_data(f"BT /F1 12 Tf 14 TL 50 800 Td {' '.join(f'({line}) Tj T*' for line in lines)} ET".encode())
        page.replace_contents(stream)
    for title, index in bookmarks:
        writer.add_outline_item(title, index)
    if password:
        writer.encrypt(password)
    writer.write(written := io.BytesIO())
    return written.getvalue()
