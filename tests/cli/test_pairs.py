import csv
import gzip
import json
import os
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress

import pyarrow.parquet
import pytest

from spacy_lecove.runs import analysis

COMMAND = [sys.executable, "-m", "spacy_lecove", "pairs"]


@pytest.fixture(scope="module")
def corpus(texts, tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "corpus.jsonl"
    records = ({"id": n, "text": f"No. {n}.\n\n" + "\n".join(texts) * 4} for n in range(40))
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


@pytest.fixture(scope="module")
def corpus_rows(lecove, corpus):
    return lecove("pairs", corpus).stdout


def test_rows_match_the_component(lecove, nlp, opinions, text):
    rows = lecove("pairs", opinions / "state-v-doe.txt").rows
    pairs = nlp(text)._.verb_pairs
    assert len(rows) == len(pairs) > 5
    for row, pair in zip(rows, pairs, strict=True):
        for use, span in ((row["a"], pair.a), (row["b"], pair.b)):
            assert use["text"][use["start"] : use["end"]] == span.text
            assert use["offset"] + use["start"] == span.start_char
        assert (row["score"], row["relation"]) == (round(pair.score, 6), pair.relation)
        assert (row["title"], row["year"]) == ("State v. Doe", 2021)


def test_standard_input_and_empty_text(lecove):
    assert len(lecove("pairs", "-", input="He argues so. She contends otherwise.").rows) == 1
    assert lecove("pairs", "-", input="").stdout == ""


def test_a_terminal_gets_a_table(python, opinions):
    code = "import pty, sys; pty.spawn([sys.executable, '-m', 'spacy_lecove', *sys.argv[1:]])"
    lines = python("-c", code, "pairs", opinions / "state-v-doe.txt").splitlines()
    assert ["similar", "argues", "contends"] in [line.split()[1:4] for line in lines]


def test_every_format_holds_the_same_rows(lecove, opinions, tmp_path):
    rows = lecove("pairs", opinions).rows
    for name in ("out.jsonl", "out.CSV", "out.parquet"):
        lecove("pairs", opinions, "-o", tmp_path / name)
    assert list(map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())) == rows
    assert (tmp_path / "out.CSV").read_bytes().startswith(b"\xef\xbb\xbf")
    sheet = csv.DictReader((tmp_path / "out.CSV").read_text("utf-8-sig").splitlines(True))
    for table in (sheet, pyarrow.parquet.read_table(tmp_path / "out.parquet").to_pylist()):
        flat = [(row["id"], float(row["score"]), row["b_text"]) for row in table]
        assert flat == [(row["id"], row["score"], row["b"]["text"]) for row in rows]
    assert len(list(tmp_path.iterdir())) == 3


def test_formulas_stay_text_and_half_surrogates_do_no_harm(lecove, tmp_path):
    record = {"title": "=SUM(A1)", "text": "-He argues \ud800 so. She contends otherwise."}
    for name in ("out.csv", "out.parquet", "out.html"):
        lecove("pairs", "-", "-o", tmp_path / name, input=json.dumps(record))
    (row,) = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert (row["title"], row["a_text"][:4]) == ("'=SUM(A1)", "'-He")


def test_a_bad_file_is_listed_and_the_rest_are_finished(lecove, opinions, tmp_path):
    (tmp_path / "bad.jsonl").write_text('{"text": "It is."}\n{oops\n')
    result = lecove("pairs", tmp_path / "bad.jsonl", tmp_path / "gone.txt", opinions, status=1)
    assert result.rows == lecove("pairs", opinions).rows
    first, second = result.stderr.splitlines()
    assert "bad.jsonl, line 2" in first
    assert "gone.txt: no such file" in second


def test_refusals_lose_nothing(refused, opinions, tmp_path):
    output = tmp_path / "out.jsonl"
    output.write_text("earlier")
    assert "no such file" in refused("pairs", tmp_path / "gone.txt", "-o", output)
    assert "among the input" in refused("pairs", output, "-o", output)
    assert "unknown output format" in refused("pairs", opinions, "-o", tmp_path / "out.doc")
    assert "window" in refused("pairs", opinions, "--window", "0")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [
        ("out.jsonl", "earlier")
    ]


@pytest.mark.parametrize("name", ["bomb.txt.gz", "bomb.jsonl.gz"])
def test_a_file_that_expands_past_the_limit_is_refused(refused, tmp_path, name):
    (tmp_path / name).write_bytes(gzip.compress(b"a " * 5_000_000) * 30)
    assert "larger than the limit" in refused("pairs", tmp_path / name)


def test_an_opinion_of_over_a_million_characters(lecove, tmp_path):
    citations = "See Hill v. Lockhart, 474 U. S. 52, 59 (1985). " * 200
    text = f"He argues so. She contends otherwise. {citations}\n\n" * 128
    (tmp_path / "long.txt").write_text(text)
    rows = lecove("pairs", tmp_path / "long.txt").rows
    assert rows[-1]["b"]["offset"] == text.rindex("She contends") > 1_190_000
    assert all(text.startswith(row["a"]["text"], row["a"]["offset"]) for row in rows)


def started(corpus, output):
    """A run that has finished part of its work, and is paused."""
    run = subprocess.Popen(
        [*COMMAND, corpus, "-o", output],
        stderr=subprocess.PIPE,
        text=True,
        # A shell's background job, such as these tests may be, ignores Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    journal = f"file:{output.parent}/.{output.name}.resume/journal?mode=ro"
    while run.poll() is None:
        with suppress(sqlite3.Error), closing(sqlite3.connect(journal, uri=True)) as database:
            if database.execute("SELECT count(*) FROM results").fetchone()[0]:
                run.send_signal(signal.SIGSTOP)
                return run
        time.sleep(0.02)
    raise AssertionError(run.stderr.read())


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_stopped_run_resumes(lecove, refused, corpus, corpus_rows, tmp_path, monkeypatch, stop):
    output = tmp_path / "out.jsonl"
    output.write_text("earlier")
    run = started(corpus, output)
    assert "another run" in refused("pairs", corpus, "-o", output)
    run.send_signal(stop)
    run.send_signal(signal.SIGCONT)
    errors = run.communicate()[1]
    assert output.read_text() == "earlier"
    if stop == signal.SIGINT:
        assert run.returncode == 130
        assert "interrupted" in errors and "Traceback" not in errors
    redone, real = [], analysis.Task.__call__
    monkeypatch.setattr(analysis.Task, "__call__", lambda s, t: redone.extend(t) or real(s, t))
    lecove("pairs", corpus, "-o", output)
    assert output.read_text() == corpus_rows
    assert 0 < len(redone) < 40
    assert list(tmp_path.iterdir()) == [output]


def test_worker_processes_give_the_same_rows(lecove, opinions):
    assert lecove("pairs", opinions, "--processes", "2").rows == lecove("pairs", opinions).rows


def test_dask_gives_the_same_rows_though_a_worker_is_killed(corpus, corpus_rows):
    from distributed import LocalCluster

    local = {
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
        "worker_dashboard_address": "127.0.0.1:0",
    }
    with LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster:
        command = [*COMMAND, corpus, "--scheduler", cluster.scheduler_address]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as run:
            first = run.stdout.readline()
            os.kill(cluster.workers[0].pid, signal.SIGKILL)
            assert first + run.stdout.read() == corpus_rows
    assert run.returncode == 0


def test_a_closed_pipe_ends_quietly(corpus):
    with subprocess.Popen(
        [*COMMAND, corpus], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as run:
        run.stdout.readline()
        run.stdout.close()
        assert b"rror" not in run.stderr.read()
    assert run.returncode == 141


def test_a_full_disk_is_one_line_and_keeps_the_old_output(opinions, tmp_path):
    output = tmp_path / "out.jsonl"
    output.write_text("earlier")
    limited = ["sh", "-c", 'ulimit -f 40; exec "$@"', "sh", *COMMAND, opinions, "-o", output]
    done = subprocess.run(limited, capture_output=True, text=True)
    assert (done.returncode, len(done.stderr.splitlines()), output.read_text()) == (1, 1, "earlier")
