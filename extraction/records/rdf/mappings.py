"""From labels to properties and classes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from extraction.records.rdf.names import PREFIXES, label_key, local_name
from extraction.records.rdf.things import Thing


class Generated(NamedTuple):
    key: str
    property: str
    text: str
    """The property that keeps the value as it was written."""


@lru_cache(maxsize=4096)
def generated_for(label: str) -> Generated:
    """These depend on the label alone, so they are the same in every project and run."""
    key = label_key(label)
    name = local_name(key)
    return Generated(key, PREFIXES["p"] + name, PREFIXES["text"] + name)


@dataclass(frozen=True)
class Mappings:
    """IRIs by `label_key`."""

    properties: Mapping[str, str] = field(default_factory=dict)
    classes: Mapping[str, str] = field(default_factory=dict)
    """Of the rows whose key has the label."""
    infobox_classes: Mapping[str, str] = field(default_factory=dict)
    """Of the infoboxes that have the label: `Country` names countries, but a film has one too."""

    def property_of(self, label: str) -> str:
        generated = generated_for(label)
        return self.properties.get(generated.key, generated.property)

    def is_mapped(self, label: str) -> bool:
        return generated_for(label).key in self.properties

    def classes_of(self, thing: Thing) -> list[str]:
        found = [self.classes.get(generated_for(thing.key_label).key)]
        if thing.infobox:
            found += [self.infobox_classes.get(generated_for(f.label).key) for f in thing.facts]
        return list(dict.fromkeys(filter(None, found)))
