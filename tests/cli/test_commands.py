import csv
import json
import os
import signal
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from click.testing import CliRunner
from pypdf import PdfReader
from PySide6.QtGui import QImage

import oracle
from samples import reference_board, with_rules
from snl_desktop import Board, analyze, load, save, simulate
from snl_desktop.cli import main
from snl_desktop.files.loading import read_text

SNL = [sys.executable, "-c", "from snl_desktop.entry import snl; snl()"]
AWKWARD_NAME = "=1+1 <b>Tom & 'Jo'</b>"


def snl(line, **more):
    return CliRunner().invoke(main, line, catch_exceptions=False, **more)


def as_json(line, **more):
    result = snl(f"{line} --json", **more)
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout, parse_constant=pytest.fail)


def table(path):
    return list(csv.DictReader(Path(path).read_text().splitlines()))


@pytest.mark.parametrize(
    ("line", "keys"),
    [
        (
            "analyze",
            "board offset estimate finish_probability mean std median mode shortest percentiles "
            "at_least win_share mean_total_turns minutes warnings exact margin within",
        ),
        (
            "simulate --games 1k",
            "games seed finished unfinished mean std min max counts wins shortest_game "
            "longest_game seconds",
        ),
        ("replay --seed 1 --game 2", "turns winner moves"),
        ("survey --boards 100", "boards endless slope intercept r_squared seconds seed"),
        ("design --mean 30 --any-shape", "board mean minutes reached within"),
        ("compare --vary players", "rows"),
        ("export --out a.snl", "out"),
    ],
)
def test_json_keys_are_a_promise_and_summaries_are_text(line, keys):
    assert list(as_json(line)) == keys.split()
    result = snl(line)
    assert (result.exit_code, "{" in result.stdout, result.stdout != "") == (0, False, True)


def test_flags_override_the_board():
    save(with_rules("classic", chain=True, enter_on=[6], players=4), "a.snl")
    flags = "--players 2 --dice 1,1,2,3 --finish bounce --start 1 --no-chain --enter-on none"
    flags += " --roll-again --three-in-a-row cancel --seconds-per-turn 4 --squares 144"
    found = as_json(f"analyze a.snl {flags} --at-least 10 --at-least 1e3 --jumps")
    rules = {"finish": "bounce", "start": 1, "roll_again": True, "three_in_a_row": "cancel"}
    board = with_rules("classic", players=2, dice=[1, 1, 2, 3], **rules)
    board = replace(board, squares=144, columns=12, seconds_per_turn=4)
    assert read_text(json.dumps(found["board"])).board == board
    assert found["minutes"] == analyze(board).minutes
    assert (list(found["at_least"]), list(found["percentiles"])) == (
        ["10", "1000"],
        ["90", "95", "99"],
    )
    assert list(found["jumps"][0]) == ["start", "end", "uses", "effect"]


def test_standard_input_is_imported_with_warnings():
    result = snl("analyze - --json --squares 200", input="Class 5\n3 to 124\n".encode("utf-16"))
    assert json.loads(result.stdout)["board"]["jumps"] == {"3": 124}
    assert "Line 1: passed over Class 5" in result.stderr
    assert "assumed" not in result.stderr


def test_an_assumed_size_is_announced():
    assert "100 squares were assumed" in snl("analyze -", input=b"3 to 24").stderr


def test_a_run_can_be_repeated_replayed_and_tabulated():
    run = as_json("simulate --games 20,000 --players 2 --csv run.csv")
    again = simulate(with_rules("classic", players=2), games=20_000, seed=run["seed"])
    assert run["counts"] == {str(turns): count for turns, count in again.counts.items()}
    longest = as_json(f"replay --players 2 --seed {run['seed']} --game {run['longest_game']}")
    assert longest["turns"] == run["max"]
    rows = table("run.csv")
    assert {row["turns"]: int(row["count"]) for row in rows if row["count"] != "0"} == run["counts"]
    for kind in ("simulated", "exact"):
        chances = [float(row[f"{kind}_probability"]) for row in rows]
        assert [float(row[f"{kind}_cumulative"]) for row in rows] == pytest.approx(
            np.cumsum(chances)
        )
        assert sum(chances) == pytest.approx(1, abs=2e-9)


def test_nothing_is_claimed_past_the_turn_limit():
    printed = snl("simulate --games 10k --seed 1 --max-turns 49 --csv run.csv").stdout
    rows = {row[:17].strip(): row[17:].split() for row in printed.splitlines()}
    assert float(rows["At least 50 turns"][0][:-1]) == pytest.approx(21.26, abs=2)
    assert rows["At least 80 turns"] == ["unknown", "5.83%"]
    assert rows["Maximum"] == ["over", "49"]
    at_limit, past = table("run.csv")[48:50]
    assert int(at_limit["count"]) > 0
    assert past["count"] == past["simulated_probability"] == past["simulated_cumulative"] == ""


def test_given_rolls_are_played_until_they_run_out():
    played = as_json("replay --rolls 1,6")
    assert (played["turns"], played["winner"]) == (2, None)
    first = {"turn": 1, "player": 1, "roll": 1, "start": 0, "landed": 1, "jumps": [38], "end": 38}
    assert played["moves"][0] == first | {
        "faces": [1],
        "special": None,
        "captured": [],
        "right": None,
    }


def test_the_family_rules_have_flags():
    flags = "--dice 2d6 --roll-again --again-on doubles --until all --capture swap"
    played = as_json(f"replay {flags} --positions 10,14 --rolls 2+2,1+2,7")
    assert [(move["player"], move["end"], move["captured"]) for move in played["moves"]] == [
        (1, 14, [2]),
        (1, 17, []),
        (2, 17, [1]),
    ]
    story = snl(f"replay {flags} --positions 10,14 --rolls 2+2").stdout
    assert "rolled 2+2: 10 → 14, swaps player 2 to 10, rolls again" in story


def test_positions_and_minutes():
    found = as_json("analyze --positions 22,11 --within 5 --within 7.5")
    assert (found["board"]["rules"]["players"], found["exact"]) == (2, True)
    assert (round(found["win_share"][0], 4), list(found["within"])) == (0.5912, ["5", "7.5"])
    assert "Within 10 minutes 61.45%" in " ".join(
        snl("analyze --players 3 --within 10").stdout.split()
    )
    assert as_json("simulate --positions 99,3 --games 10")["wins"] == [10, 0]


def test_a_comparison_is_the_same_as_json_and_as_a_table():
    rows = as_json("compare --vary players --within 10 --csv rows.csv")["rows"]
    assert list(rows[2]) == ["change", "board", "mean", "minutes", "within", "exact", "margin"]
    assert [float(row["within"]) for row in table("rows.csv")] == [row["within"] for row in rows]


def test_with_capturing_nothing_is_called_exact():
    capturing = "--players 2 --capture restart"
    found = as_json(f"analyze {capturing}")
    assert (found["exact"], found["margin"]) == (False, pytest.approx(0.0273, abs=0.001))
    assert found == as_json(f"analyze {capturing}")
    result = snl(f"analyze {capturing} --jumps")
    assert "Estimates from 1,000,000" in result.stdout
    assert "± 0.02" in result.stdout
    assert ("ladder 1 → 38" in result.stdout, result.stderr) == (True, "")
    printed = snl(f"simulate {capturing} --games 100 --csv run.csv").stdout
    assert ("Exact" in printed, "24.13" in printed) == (False, False)
    snl(f"export {capturing} --what distribution --out estimate.csv")
    for name, games in (("run.csv", 100), ("estimate.csv", 10**6)):
        assert {row["exact_probability"] + row["exact_cumulative"] for row in table(name)} == {""}
        assert sum(int(row["count"]) for row in table(name)) == games
    assert "each mean is an estimate" in snl(f"survey --boards 9 {capturing}").stderr


@pytest.mark.parametrize(
    "line",
    [
        "simulate mine.snl --games 9 --csv",
        "design mine.snl --mean 30 --out",
        "export mine.snl --out",
    ],
)
def test_no_output_overwrites_its_input(line):
    snl("export good-day --out mine.snl")
    before, result = Path("mine.snl").read_bytes(), snl(f"{line} ./mine.snl")
    assert (result.exit_code, Path("mine.snl").read_bytes()) == (2, before)


def test_a_smaller_board_is_designed_and_surveyed_without_the_old_jumps():
    assert as_json("design --squares 36 --mean 12 --tolerance 0.5")["board"]["squares"] == 36
    assert as_json("survey --squares 36 --boards 5")["boards"] == 5


def test_endless_and_slow_boards_say_so():
    save(reference_board("never ends"), "never.snl")
    assert "never ends" in snl("analyze never.snl").stdout
    assert as_json("analyze never.snl --jumps")["mean"] is None
    result = snl("simulate slowest --games 100 --seed 1")
    assert "very long" in result.stderr
    assert "did not finish" in result.stderr


def test_the_surveys_table_holds_boards_that_open_again():
    as_json("survey --boards 30 --games 500 --seed 5 --finish exact --csv boards.csv")
    rows = table("boards.csv")
    assert ",".join(rows[0]) == "board,offset,mean,jumps,min,max,simulated_mean,unfinished"
    assert [row["board"] for row in rows] == [str(n) for n in range(1, 31)]
    for row in rows:
        exact = analyze(with_rules(read_text(row["jumps"]).board, finish="exact"))
        assert (int(row["offset"]), float(row["mean"] or 0)) == pytest.approx(
            (exact.offset, exact.mean or 0)
        )


def test_a_design_is_saved_and_a_shortfall_is_said():
    found = as_json("design --players 3 --minutes 10 --keep 87,1 --time-limit 60 --out ten.snl")
    assert analyze(load("ten.snl")).minutes == pytest.approx(10, abs=0.01)
    assert (found["reached"], load("ten.snl").jumps[87]) == (True, 24)
    assert "fell short" in snl("design --mean 1 --time-limit 0.2").stderr


def test_results_never_replace_the_imported_board():
    Path("mine.csv").write_text("3,24")
    for line in ("simulate mine.csv --csv ./mine.csv", "export mine.csv --out mine.csv"):
        assert "came from" in snl(line).stderr
    assert Path("mine.csv").read_text() == "3,24"


def test_tables_are_exported():
    board = replace(reference_board("nine squares"), name=AWKWARD_NAME)
    save(board, "nine.snl")
    for what in ("board", "matrix", "distribution"):
        as_json(f"export nine.snl --what {what} --out {what}.csv")
        assert "=" not in Path(f"{what}.csv").read_text()
    assert (load("board.csv").jumps, load("board.csv").squares) == (board.jumps, 9)
    assert np.loadtxt("matrix.csv", delimiter=",", skiprows=1)[:, 1:] == pytest.approx(
        oracle.matrix(board)
    )
    rows = table("distribution.csv")
    mean = sum(int(row["turns"]) * float(row["exact_probability"]) for row in rows)
    assert (mean, rows[0]["count"]) == (pytest.approx(43 / 6), "")


def export_without_display(*arguments):
    save(replace(with_rules("classic", finish="bounce"), name=AWKWARD_NAME), "a.snl")
    bare = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "QT_QPA_PLATFORM")}
    done = subprocess.run([*SNL, "export", "a.snl", *arguments], env=bare, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize(
    ("paper", "size"), [("A4", (595, 842)), ("letter", (612, 792)), ("A3", (842, 1191))]
)
def test_the_pdf_is_a_vector_game_with_its_name_and_rules(paper, size):
    export_without_display("--out", "a.pdf", "--paper", paper)
    (page,) = PdfReader("a.pdf").pages
    assert (page.mediabox.width, page.mediabox.height) == pytest.approx(size, abs=1)
    text = "".join(page.extract_text().split())
    for expected in (AWKWARD_NAME.replace(" ", ""), "Start", "bounceback", "9899100"):
        assert expected in text
    assert len(page.images) == 0


def test_pictures_show_the_board_and_keep_its_name_plain():
    export_without_display("--out", "a.svg")
    texts = {node.text for node in ElementTree.parse("a.svg").findall(".//{*}text")}
    assert texts == {AWKWARD_NAME, "Start", "Finish", *map(str, range(1, 101))}
    export_without_display("--out", "a.png")
    image = QImage("a.png").convertToFormat(QImage.Format.Format_RGBX8888)
    red, green, _, _ = np.frombuffer(image.constBits(), np.uint8).reshape(-1, 4).astype(int).T
    assert 0.02 < (red > green + 90).mean() < 0.1  # snakes
    assert 0.01 < (green > red + 60).mean() < 0.1  # ladders


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("analyze nowhere.snl", "nowhere.snl"),
        ("analyze --squares 50", "not 84"),
        ("analyze --players 0", "players"),
        ("analyze --dice d0", "d0"),
        ("analyze --seconds-per-turn nan", "seconds-per-turn"),
        ("analyze --enter-on 6 --start 1", "start"),
        ("simulate --games lots", "'lots' is not a whole number"),
        ("simulate --games 2e12", "games"),
        ("simulate --games 10.000", "10 or 10000"),
        ("design --mean 1,500", "1.5 or 1500"),
        ("simulate --games 1e12 --csv missing/a.csv", "folder does not exist"),
        ("replay", "seed"),
        ("replay --dice 2d6 --roll-again --again-on doubles --rolls 6", "3+3 or 1+5"),
        ("replay --dice 2d6 --rolls 7+1", "never show"),
        ("analyze --positions 22,11 --players 1", "for each player: 1, not 2"),
        ("analyze --positions 100", "0 to 99"),
        ("analyze --within 0", "within"),
        ("analyze --roll-again --again-on doubles", "2d6"),
        ("replay --rolls 3,9", "9"),
        ("survey --snakes 60", "138 squares"),
        ("design", "one goal"),
        ("design --within 10 --share 90", "share"),
        ("design --within 10 --fastest", "not with fastest"),
        ("export --out a.doc", "a.doc"),
        ("export --what matrix --out a.png", ".csv"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(line, named):
    result = snl(line)
    assert (result.exit_code, result.stdout) == (2, "")
    assert named in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="watches threads through /proc")
@pytest.mark.parametrize(
    ("line", "so_far"),
    [
        ("simulate --games 1e12", lambda result: 0 < result["games"] < 1e12),
        ("survey --boards 1e7", lambda result: 0 < result["boards"] < 1e7),
        ("design --slowest --time-limit 600", lambda result: result["mean"] > 1),
    ],
)
def test_ctrl_c_prints_the_result_so_far(line, so_far):
    def work_ticks(pid):
        """Return the processor time of its batches' or searches' threads, which come third."""
        threads = sorted(Path(f"/proc/{pid}/task").iterdir(), key=lambda path: int(path.name))
        return sum(int((each / "stat").read_text().split()[13]) for each in threads[2:])

    alone = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*SNL, *line.split(), "--json"], env=alone, **pipes) as process:
        while process.poll() is None and work_ticks(process.pid) < 60:
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=60)
    assert (process.returncode, b"Traceback" in err) == (130, False)
    assert so_far(json.loads(out))


def test_it_runs_where_no_cache_can_be_written():
    Path("file").touch()
    nowhere = {**os.environ, "XDG_CACHE_HOME": str(Path("file").absolute())}
    out = subprocess.check_output(
        [*SNL, "simulate", "empty", "--games", "9", "--seed", "1", "--json"], env=nowhere
    )
    assert json.loads(out)["mean"] == simulate(Board(), games=9, seed=1).mean


def test_every_game_can_be_written_and_replayed(monkeypatch):
    monkeypatch.setattr("snl_desktop.files.exports.MAX_GAME_ROWS", 40)
    game = "--positions 22,11 --seed 3 --max-turns 20"
    assert "first 40 of the 50" in snl(f"simulate {game} --games 50 --games-csv games.csv").stderr
    rows = table("games.csv")
    assert [row["game"] for row in rows] == [str(number) for number in range(1, 41)]
    assert {row["winner"] for row in rows} == {"", "1", "2"}
    for row in rows[:8]:
        played = as_json(f"replay {game} --game {row['game']}")
        ending = [str(played[key]) if played["winner"] else "" for key in ("turns", "winner")]
        assert [row["turns"], row["winner"]] == ending
    assert snl("simulate --csv games.csv --games-csv ./games.csv").exit_code == 2


def test_check_judges_a_table_and_asks_where_it_could_mean_two_things():
    Path("games.csv").write_text("Name,Monday,Score\n" + "Ana,36,12\n" * 28)
    refused = snl("check --data games.csv")
    assert refused.exit_code == 2
    assert all(word in refused.stderr for word in ("Monday", "Score", "--column"))
    found = as_json("check --data games.csv --column monday")
    assert (found["lengths"], found["mean"]) == ([36] * 28, 36)
    assert found["p_fit"] < 1e-9 < 0.9 < found["p_mean"]
    assert sum(each["observed"] for each in found["bins"]) == 28
    assert (found["bins"][0]["from"], found["bins"][-1]["to"]) == (7, None)
    assert "too few games" in snl("check --data -", input="31, 18, 54").stdout


def test_export_writes_a_list_on_the_squares_and_spares_the_list():
    Path("words.csv").write_text("Week,Word\n1,because\n1,friend")
    assert snl("export --words words.csv --out words.csv").exit_code == 2
    snl("export --words words.csv --out words.snl")
    assert load("words.snl").labels == {1: "because", 2: "friend"}
