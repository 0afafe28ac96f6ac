"""Croissant 1.0 metadata, which tells tools how to load a release."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, Final

from annotator.releases.archive import Checksum
from annotator.releases.formats import FORMATS
from annotator.releases.options import ReleaseOptions
from annotator.releases.parquet import COLUMNS, Column

NO_LICENSE: Final = "Not stated"

_TERMS: Final = (
    "citeAs column extract field fileProperty fileObject fileSet format includes isLiveDataset "
    "jsonPath key md5 parentField path recordSet references regex repeated replace separator "
    "source subField transform samplingRate equivalentProperty"
)
CONTEXT: Final = {
    "@language": "en",
    "@vocab": "https://schema.org/",
    "sc": "https://schema.org/",
    "cr": "http://mlcommons.org/croissant/",
    "rai": "http://mlcommons.org/croissant/RAI/",
    "dct": "http://purl.org/dc/terms/",
    "conformsTo": "dct:conformsTo",
    "data": {"@id": "cr:data", "@type": "@json"},
    "examples": {"@id": "cr:examples", "@type": "@json"},
    "dataType": {"@id": "cr:dataType", "@type": "@vocab"},
    **{term: f"cr:{term}" for term in _TERMS.split()},
}
DATA_TYPES: Final = {"string": "sc:Text", "int64": "sc:Integer", "bool": "sc:Boolean"}


def croissant(
    *,
    title: str,
    summary: str,
    version: int,
    created: datetime,
    options: ReleaseOptions,
    files: Mapping[tuple[str, str], tuple[str, Checksum]],
) -> dict[str, Any]:
    """`files` gives the path and checksum for each format and split."""
    creator = options.creator
    return {
        "@context": CONTEXT,
        "@type": "sc:Dataset",
        "conformsTo": "http://mlcommons.org/croissant/1.0",
        "name": title,
        "description": summary,
        "license": options.license or NO_LICENSE,
        "url": options.url or "README.md",  # Required. Without an address, the card is its page.
        "creator": {"@type": "sc:Organization", "name": creator},
        "datePublished": created.date().isoformat(),
        "version": f"{version}.0.0",
        "citeAs": options.citation or f"{creator} ({created.year}). {title}.",
        "keywords": ["HTML tables", "table detection", "cell classification"],
        "isLiveDataset": False,
        "distribution": [
            {
                "@type": "cr:FileObject",
                "@id": path,
                "name": path,
                "description": f"{FORMATS[format].title}: the {split} split.",
                "contentUrl": path,
                "contentSize": f"{checksum.size} B",
                "encodingFormat": FORMATS[format].media_type,
                "sha256": checksum.sha256,
            }
            for (format, split), (path, checksum) in files.items()
        ],
        "recordSet": [
            {
                "@type": "cr:RecordSet",
                "@id": split,
                "name": split,
                "description": f"The {split} split: a record for each occurrence of a table.",
                "field": [_field(split, path, name, column) for name, column in COLUMNS.items()],
            }
            for (format, split), (path, _) in files.items()
            if format == "parquet"
        ],
    }


def _field(split: str, path: str, name: str, column: Column) -> dict[str, Any]:
    return {
        "@type": "cr:Field",
        "@id": f"{split}/{name}",
        "name": name,
        "description": column.description,
        "dataType": DATA_TYPES[column.type],
        "source": {"fileObject": {"@id": path}, "extract": {"column": name}},
        **({"repeated": True} if column.depth else {}),
    }
