"""What an owner chooses about a release."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from annotator.releases.formats import USUALLY_RELEASED

ANSWERS: Final = {
    "none": "Leave them out",
    "pseudonyms": "Include them, under pseudonyms",
    "names": "Include them, under the judges' names",
}


@dataclass(frozen=True)
class ReleaseOptions:
    name: str
    description: str = ""
    creator: str = ""
    license: str = ""
    url: str = ""
    """Where the data set is published."""
    citation: str = ""
    formats: Sequence[str] = USUALLY_RELEASED
    """Besides gold JSONL and Parquet."""
    pages: bool = True
    screenshots: bool = False
    answers: str = "pseudonyms"
    assisted_in_test: bool = False
    allow_unresolved: bool = False
