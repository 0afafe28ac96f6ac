"""IRIs that a strict parser accepts, as plain strings: the app's pages need no rdflib."""

import re
import unicodedata
from hashlib import sha256
from typing import Final
from urllib.parse import quote

from extraction.records.headers import SEPARATOR

PREFIXES: Final = {
    "tg": "urn:tablegold:term:",
    "p": "urn:tablegold:property:",
    "text": "urn:tablegold:text:",
    "schema": "http://schema.org/",
    "qb": "http://purl.org/linked-data/cube#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
    "dcterms": "http://purl.org/dc/terms/",
    "prov": "http://www.w3.org/ns/prov#",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "dbo": "http://dbpedia.org/ontology/",
    "wd": "http://www.wikidata.org/entity/",
    "wdt": "http://www.wikidata.org/prop/direct/",
    "sh": "http://www.w3.org/ns/shacl#",
}

LONGEST_KEY: Final = 120

# RFC 3987's ucschar, cut down to the planes that hold letters.
_WIDE = "\u00a1-\ud7ff\uf900-\ufdcf\ufdf0-\uffef\U00010000-\U0001fffd\U00020000-\U0002fffd"
_IRI = re.compile(
    r"([A-Za-z][A-Za-z0-9+.-]*:)(?://([^/?#]*@)?([^/?#:]*)(:[0-9]*)?(?=[/?#]|\Z)|(?!//))"
    r"([^#]*)(?:#(.*))?",
    re.DOTALL,
)
_NOT_IN_PATH = re.compile(rf"[^A-Za-z0-9\-._~!$&'()*+,;=:@/?%{_WIDE}]|%(?![0-9A-Fa-f]{{2}})")
_NOT_IN_NAME = re.compile(rf"[^A-Za-z0-9\-._{_WIDE}]")


def iri(address: str) -> str | None:
    """An absolute address, with what an IRI may not hold percent-encoded; else `None`."""
    match = _IRI.fullmatch(address.strip())
    if match is None:
        return None
    scheme, user, host, port, rest, fragment = match.groups()
    authority = ""
    if host is not None:
        user = _escape(user[:-1]).replace("@", "%40") + "@" if user else ""
        authority = f"//{user}{_escape(host).replace('@', '%40')}{port or ''}"
    tail = "" if fragment is None else f"#{_escape(fragment)}"
    return f"{scheme}{authority}{_escape(rest)}{tail}"


def label_key(label: str) -> str:
    """What the spellings of a label share: no case, bullets, closing colon or odd spaces."""
    folded = unicodedata.normalize("NFKC", label).casefold()
    parts = (
        " ".join(part.split()).lstrip("•·–- ").rstrip(": ") for part in folded.split(SEPARATOR)
    )
    key = SEPARATOR.join(parts).replace("\0", "") or folded.replace("\0", "")
    return key if len(key) <= LONGEST_KEY else f"{key[: LONGEST_KEY - 9]} {digest(key)[:8]}"


def local_name(key: str) -> str:
    """`area / total (km2)` becomes `area.total_%28km2%29`."""
    return _NOT_IN_NAME.sub(_encode, key.replace(SEPARATOR, ".").replace(" ", "_"))


def digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:20]


def expand(name: str) -> str | None:
    """The IRI for `schema:name`, `<https://…>` or `https://…`; `None` for anything else."""
    name = name.strip().removeprefix("<").removesuffix(">")
    prefix, _, local = name.partition(":")
    if prefix in PREFIXES and local:
        name = PREFIXES[prefix] + local
    elif not (local.startswith("//") or prefix == "urn"):
        return None
    return name if iri(name) == name else None


def shorten(address: str) -> str:
    """The inverse of `expand`."""
    for prefix, namespace in PREFIXES.items():
        if address.startswith(namespace) and len(address) > len(namespace):
            return f"{prefix}:{address[len(namespace) :]}"
    return address


def _escape(part: str) -> str:
    return _NOT_IN_PATH.sub(_encode, part)


def _encode(match: re.Match[str]) -> str:
    return quote(match[0], safe="", errors="replace")
