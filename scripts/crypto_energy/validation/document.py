# SPDX-License-Identifier: GPL-2.0-only
"""The page of a validation."""

import math
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from .. import files
from ..report import figures, page, sortable, units
from ..report.page import Content, Html, flag, section, tag
from ..report.sortable import Cell, Number
from . import plots
from .comparison import Comparison
from .evidence import Basis, Finding, Listing, Row


def write(comparisons: Sequence[Comparison], path: Path) -> None:
    """Write the page, and its figures beside it."""
    versions = {
        pair: None for comparison in comparisons for pair in comparison.outcomes.versions().items()
    }
    with figures.paper_style():
        papers = [_paper(comparison, path.parent) for comparison in comparisons]
    document = page.render(
        "crypto-energy beside published measurements",
        tag(
            "p",
            (_basis(Basis.PREDICTED), "figures went into no profile or study, and are evidence. "),
            (_basis(Basis.FITTED), "ones are inputs coming back, and check the accounting alone."),
        ),
        tag("div", map(_card, comparisons), class_="cards"),
        _overview(comparisons),
        papers,
        section("Versions", page.definitions(versions)) if versions else None,
    )
    files.write_whole(path, document)


def _basis(basis: Basis) -> Html:
    return tag("span", basis, class_="flag good") if basis is Basis.PREDICTED else flag(basis)


def _card(comparison: Comparison) -> Content:
    if not (errors := comparison.errors(Basis.PREDICTED)):
        return None
    return tag(
        "div",
        tag("small", comparison.paper.title),
        tag("strong", f"{errors.mean:.1%} mean error"),
        f"{errors.count} predicted rows; median {errors.median:.1%}, worst {errors.worst:.1%}",
    )


def _overview(comparisons: Sequence[Comparison]) -> Html:
    def cells(comparison: Comparison) -> Iterator[Cell]:
        yield tag("a", comparison.paper.title, href=f"#{comparison.paper.name}")
        for basis in bases:
            errors = comparison.errors(basis)
            yield Number(errors.count, str(errors.count)) if errors else None
            yield Number(errors.mean, f"{errors.mean:.1%}") if errors else None
            yield comparison.tally(basis)

    bases = (Basis.PREDICTED, Basis.FITTED)
    forms = ("{} rows", "their mean error", "{} findings reproduced")
    headings = ["source", *(form.format(basis) for basis in bases for form in forms)]
    return sortable.table("Overview", headings, (list(cells(c)) for c in comparisons))


def _paper(comparison: Comparison, out: Path) -> Html:
    paper, evidence = comparison.paper, comparison.evidence
    warnings = comparison.outcomes.warnings()
    return tag(
        "section",
        tag("h2", paper.title),
        page.note(paper.citation),
        tag("p", paper.method),
        _findings(evidence.findings),
        tag("h3", "Published beside simulated"),
        tag("div", figures.publish(list(_draw(comparison)), out), class_="figures"),
        tag("p"),
        _rows(evidence.rows),
        map(_listing, evidence.listings),
        _warnings(warnings) if warnings else None,
        id=paper.name,
    )


def _findings(findings: Sequence[Finding]) -> Html:
    rows: Iterator[list[Cell]] = (
        [
            finding.claim,
            tag("b", finding.verdict) if finding.holds else flag(finding.verdict, severe=True),
            _basis(finding.basis),
            finding.criterion,
            (
                finding.observed,
                None if finding.holds else (" ", tag("b", "Cause: "), finding.cause),
            ),
        ]
        for finding in findings
    )
    return sortable.table(
        "Findings", ["finding", "verdict", "basis", "criterion", "simulated"], rows
    )


def _rows(rows: Sequence[Row]) -> Html:
    def figure(value: float, unit: str) -> Number:
        text = f"{units.quantity(value)}%" if unit == "%" else units.quantity(value, unit)
        return Number(value, text)

    cells: Iterator[list[Cell]] = (
        [
            row.quantity,
            row.case,
            _basis(row.basis),
            figure(row.published, row.unit),
            figure(row.simulated, row.unit),
            Number(abs(row.error), row.shown_error),
        ]
        for row in rows
    )
    headings = ["quantity", "case", "basis", "published", "simulated", "error"]
    return sortable.table("Published beside simulated", headings, cells)


def _listing(listing: Listing) -> Content:
    def cell(text: str) -> Cell:
        value = units.magnitude_of(text)
        return text if value is None else Number(value, text)

    rows = (list(map(cell, row)) for row in listing.rows)
    return tag("h3", listing.title), sortable.table(listing.title, listing.headings, rows)


def _warnings(warnings: Sequence[str]) -> Html:
    summary = tag("summary", f"Estimates and doubts in these runs ({len(warnings)})")
    return tag("details", summary, tag("ul", (tag("li", line) for line in warnings)), class_="note")


def _draw(comparison: Comparison) -> Iterator[figures.Drawing]:
    def name(words: str) -> str:
        return f"{comparison.paper.name}-{re.sub('[^a-z0-9]+', '-', words.lower()).strip('-')}"

    rows = [row for row in comparison.evidence.rows if math.isfinite(row.simulated)]
    for quantity in dict.fromkeys(row.quantity for row in rows):
        own = [row for row in rows if row.quantity == quantity]
        caption = f"{quantity[0].upper()}{quantity[1:]}."
        if len(own) > plots.MAX_LABELLED_ROWS:
            caption += " On the line, the two figures agree."
            yield figures.Drawing(name(quantity), plots.parity(own), caption)
        elif len(own) > 1:
            yield figures.Drawing(name(quantity), plots.labelled(own), caption)
    for curves in comparison.evidence.curves:
        yield figures.Drawing(name(curves.name), plots.lines(curves), curves.caption)
