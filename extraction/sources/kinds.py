"""What kind of file this is: by its first bytes where they tell, else by its name."""

import posixpath
import re
from typing import Final

HEAD_BYTES: Final = 4096
UTF16_MARKS: Final = (b"\xff\xfe", b"\xfe\xff")

_SIGNATURE: Final = re.compile(
    rb"(?P<gz>\x1f\x8b)|(?P<bz2>BZh[1-9]1AY)|(?P<xz>\xfd7zXZ)|(?P<zst>\x28\xb5\x2f\xfd)"
    rb"|(?P<zip>PK\x03\x04|PK\x05\x06)|(?P<warc>WARC/[01]|filedesc://)|(?P<tar>.{257}ustar[\0 ])",
    re.DOTALL,
)
_PAGES: Final = {".html", ".htm", ".xhtml", ".shtml"}
_JSON: Final = {".json", ".jsonl", ".ndjson"}
_ARCHIVES: Final = {".zip", ".tar", ".tgz", ".warc", ".arc", ".gz", ".bz2", ".xz", ".zst"}
_OTHERS: Final = {".docx", ".xlsx", ".pptx", ".odt", ".ods", ".jar", ".skops", ".npz"}
_OTHERS.update({".css", ".js", ".svg", ".svgz", ".md", ".rss"})

_CLUTTER: Final = re.compile(r"(?:^|/)(?:__MACOSX/|\.git/|\._|\.DS_Store$|Thumbs\.db$)")
_MARKUP: Final = re.compile(r"<(?:!doctype html|html|head|body|table)[\s>]", re.IGNORECASE)
_MIME: Final = re.compile(r"[\w-]+:.*^content-type:\s*multipart/related", re.I | re.S | re.M)
_URL: Final = re.compile(r"""(?:^|[,;\t])[ "]*(?:https?://|www\.)""", re.IGNORECASE | re.MULTILINE)
_TABLE: Final = re.compile(rb"<table", re.IGNORECASE)


def suffix_of(name: str) -> str:
    return posixpath.splitext(name)[1].lower()


def decoded(content: bytes) -> str:
    return content.decode("utf-16" if content.startswith(UTF16_MARKS) else "utf-8-sig", "replace")


def inputs(members: list[str]) -> list[str]:
    """A folder's files, less what systems and tools leave there, and a release's other formats."""
    present = set(members)
    releases = tuple(
        root
        for root in (m.removesuffix("SHA256SUMS") for m in members if m.endswith("SHA256SUMS"))
        if f"{root}croissant.json" in present
        and any(member.startswith(f"{root}jsonl/") for member in members)
    )
    gold = tuple(f"{root}jsonl/" for root in releases)
    return [
        member
        for member in members
        if not _CLUTTER.search(member)
        and (not member.startswith(releases) or (member.startswith(gold) and ".jsonl" in member))
    ]


def names_no_pages(name: str) -> bool:
    return suffix_of(name.removesuffix(".gz")) not in _JSON


def claims_to_be_input(name: str) -> bool:
    return suffix_of(name) in _PAGES | _JSON | _ARCHIVES | {".mht", ".mhtml"}


def kind_of(name: str, head: bytes) -> str | None:
    """One of gz, bz2, xz, zst, zip, tar, warc, mhtml, html, json and urls, or `None`."""
    suffix = suffix_of(name)
    if suffix in _OTHERS:
        return None
    if signature := _SIGNATURE.match(head):
        return signature.lastgroup

    text = decoded(head).lstrip()
    if suffix in _PAGES:
        return "html" if "\0" not in text or _MARKUP.search(text) else None
    if suffix in _JSON or re.match(r'(?:\[\s*)?\{\s*"', text):
        return "json"
    if suffix in (".mht", ".mhtml") or _MIME.match(text):
        return "mhtml"
    if text.startswith("<"):
        return "html" if suffix != ".xml" or _MARKUP.search(text) else None
    if suffix not in (".csv", ".tsv") and "\0" not in text and _MARKUP.search(text):
        return "html"
    return "urls" if _URL.search(text) else None


def may_have_table(content: bytes) -> bool:
    """A scan that is far cheaper than parsing, and misses no table."""
    return content.startswith(UTF16_MARKS) or b"<\0" in content[:64] or bool(_TABLE.search(content))
