"""Renews the catalogues from the source, and compiles them. `make translations` runs it."""

import json
from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages import Catalog, extract, mofile, pofile

from tricklab.compose.discovery import installed
from tricklab.language import BUILT_IN

SOURCE = Path(__file__).parent / "tricklab"
PLUGINS = Path(__file__).parents[1] / "plugins/tricklab_plugins"
KEYWORDS = {"tr": {2: (1, (2, "c")), 1: (1,)}, "N_": {None: (1,)}, "N_plural": {None: (1, 2)}}
WORDS = SOURCE / "table/static/words"
"""Where the pages fetch their catalogues, as JSON."""


def phrases(files: str, language: str, keywords: Any) -> Catalog:
    """Every phrase that some source files mark, with the files that use it."""
    catalog = Catalog(project="tricklab")
    found = extract.extract_from_dir(SOURCE, [(files, language)], keywords=keywords)
    for file, _, message, _, context in found:
        catalog.add(message, locations=[(file.replace("\\", "/"), 0)], context=context)
    return catalog


def readings() -> Catalog:
    """The built-in rules' readings, each with the rules that have it."""
    catalog = Catalog(project="tricklab")
    for id, rule in sorted(installed().rules.items()):
        if rule.info.reading and rule.info.package == BUILT_IN:
            catalog.add(rule.info.reading, locations=[(id, 0)])
    return catalog


def catalogues() -> dict[Path, Catalog]:
    """Each .po file, and the English that it translates."""
    domains = {
        (SOURCE, "tricklab"): phrases("**.py", "python", KEYWORDS),
        (SOURCE, "page"): phrases("**.js", "javascript", {"tr": (1,)}),
        (PLUGINS, "readings"): readings(),
    }
    return {
        file: template
        for (folder, domain), template in domains.items()
        for file in folder.glob(f"locale/*/LC_MESSAGES/{domain}.po")
    }


def renewed(file: Path, template: Catalog) -> dict[Path, bytes]:
    """What a .po file, and what is compiled from it, should hold."""
    catalog = pofile.read_po(BytesIO(file.read_bytes()))
    dates = catalog.creation_date, catalog.revision_date
    catalog.update(template, no_fuzzy_matching=True)
    catalog.creation_date, catalog.revision_date = dates
    written, compiled = BytesIO(), BytesIO()
    pofile.write_po(written, catalog, width=100, ignore_obsolete=True, include_lineno=False)
    if file.stem == "page":
        words = json.dumps(
            {each.id: each.string for each in catalog if each.id}, ensure_ascii=False
        )
        return {file: written.getvalue(), WORDS / f"{file.parts[-3]}.json": words.encode()}
    mofile.write_mo(compiled, catalog)
    return {file: written.getvalue(), file.with_suffix(".mo"): compiled.getvalue()}


if __name__ == "__main__":
    for file, template in catalogues().items():
        for path, content in renewed(file, template).items():
            path.write_bytes(content)
