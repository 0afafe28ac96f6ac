"""Each syntax's items as JSON-LD that needs nothing from the network."""

import re
from collections.abc import Callable
from typing import Any, Final

from extraction.records.rdf.names import PREFIXES, iri, local_name

UNKNOWN: Final = "urn:tablegold:unknown:"
"""The vocabulary of properties whose page names none."""
MICROFORMATS: Final = "http://microformats.org/profile/"

SCHEMA: Final = PREFIXES["schema"]
SCHEMA_ADDRESS: Final = re.compile(r"\s*(https?:)?(//)?(www\.)?schema\.org\b", re.IGNORECASE)
WEB_ADDRESS: Final = re.compile(r"https?://\S+")
LINKS: Final = ("url", "sameAs", "image", "logo", "contentUrl", "thumbnailUrl", "mainEntityOfPage")
SCHEMA_CONTEXT: Final = {
    "@vocab": SCHEMA,
    "schema": SCHEMA,
    "id": "@id",
    "type": "@type",
    **{name: {"@id": f"{SCHEMA}{name}", "@type": "@id"} for name in LINKS},
}
"""Stands in for schema.org's context, as far as that changes what a document means."""


def _json_ld(item: Any, under: str = "") -> Any:
    """A copy in which each remote context is replaced by a local one."""
    if isinstance(item, list):
        return [_json_ld(each, under) for each in item]
    if isinstance(item, str):
        return _mended(item, under)
    if not isinstance(item, dict):
        return item
    return {
        key.replace(" ", "_"): _context(value) if key == "@context" else _json_ld(value, key)
        for key, value in item.items()
        if key != "@import"
    }


def _mended(text: str, key: str) -> str:
    """rdflib drops a thing whose address has a space, and a block for a tag such as `en_US`."""
    if key == "@language":
        return text.replace("_", "-")
    if key in ("@id", "@type") or (key in ("id", *LINKS) and text.startswith(("http", "/", "#"))):
        return text.strip().replace(" ", "%20")
    return text


def _context(context: Any) -> Any:
    if isinstance(context, list):
        return [_context(each) for each in context]
    if not isinstance(context, str):
        return _json_ld(context)
    if SCHEMA_ADDRESS.match(context):
        return SCHEMA_CONTEXT
    address = iri(context) or UNKNOWN
    return {"@vocab": address if address.endswith(("/", "#", ":")) else f"{address}#"}


def _microdata(item: Any, vocabulary: str = UNKNOWN) -> Any:
    if isinstance(item, list):
        return [_microdata(each, vocabulary) for each in item]
    if not isinstance(item, dict):
        # extruct gives the address of a link or an image as plain text.
        return {"@id": item} if isinstance(item, str) and WEB_ADDRESS.fullmatch(item) else item

    written = item.get("type", [])
    types = [each for each in map(iri, [written] if isinstance(written, str) else written) if each]
    if types:
        vocabulary = re.sub(r"[^/#]*$", "", types[0]) or UNKNOWN
    node = {"@type": types} | ({"@id": _mended(item["id"], "@id")} if item.get("id") else {})
    for name, value in item.get("properties", {"value": item.get("value")}).items():
        absolute = iri(name) if "://" in name else None
        node[absolute or vocabulary + local_name(name)] = _microdata(value, vocabulary)
    return node


def _microformat(item: Any) -> Any:
    if not isinstance(item, dict):
        return item
    if "type" not in item:
        return item.get("value")
    node = {"@type": [MICROFORMATS + name for name in item["type"]]}
    for name, values in (item["properties"] | {"children": item.get("children", [])}).items():
        node[MICROFORMATS + name] = [_microformat(value) for value in values]
    return node


AS_JSON_LD: Final[dict[str, Callable[[Any], Any]]] = {
    "json-ld": _json_ld,
    "microdata": _microdata,
    "microformat": _microformat,
    "rdfa": _json_ld,
}
