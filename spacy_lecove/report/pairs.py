"""Runs a batch of opinions to pairs, in whichever format is asked for."""

from dataclasses import replace
from pathlib import Path

from spacy_lecove.engine.scorer import Pairing, Scorer
from spacy_lecove.report.page import LOWEST_SCORE, page, view_of, write_page
from spacy_lecove.report.rows import PAIR_COLUMNS, pair_rows
from spacy_lecove.report.writers import print_rows, writer_for
from spacy_lecove.runs.batch import Batch
from spacy_lecove.runs.journal import resumable


def report_pairs(batch: Batch, scorer: Scorer, pairing: Pairing, output: Path | None) -> None:
    if output is None:
        print_rows(row for a in batch.analyse(scorer, pairing) for row in pair_rows(a))
    elif output.suffix.lower() in (".html", ".htm"):
        with resumable(output) as (journal, draft):
            analyses = batch.analyse(scorer, replace(pairing, keep="all"), journal)
            views = (view_of(analysis, scorer.threshold) for analysis in analyses)
            features = scorer.model.manifest.features
            write_page(page(views, features, scorer.threshold, LOWEST_SCORE), draft)
    else:
        write = writer_for(output, [".html"])
        with resumable(output) as (journal, draft):
            analyses = batch.analyse(scorer, pairing, journal)
            write((row for a in analyses for row in pair_rows(a)), PAIR_COLUMNS, draft)
