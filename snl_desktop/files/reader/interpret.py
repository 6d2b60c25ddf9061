"""Decides what each number of a statement means."""

import re
from dataclasses import replace
from itertools import zip_longest

from snl_desktop.files.reader.findings import ADVICE, Findings, Pair, named_pair
from snl_desktop.files.reader.runs import ARROW, Run, runs_of
from snl_desktop.files.reader.tokens import LineError, Token
from snl_desktop.files.reader.vocabulary import END_ROLES, SIZE_ROLES, phrase
from snl_desktop.game.board import MAX_SQUARES, jump_kind
from snl_desktop.game.errors import shown
from snl_desktop.game.rules import RULE_NAMES

_WITHIN_A_PAIR = re.compile(rf"[{ARROW}:,;|\s]+|and")
_RULE = re.compile(rf"\b({'|'.join(RULE_NAMES)})\W?\s*[:=]\s*\W?[^\W\d]")  # set to a word


def _unclear(run: Run, problem: str) -> LineError:
    return LineError(run.line, f"{problem.format(run.text)}. {ADVICE}")


def _half_a_jump(run: Run) -> LineError:
    return LineError(run.line, f"{run.words} {run.text} is half a jump: it has no partner.")


class Interpreter:
    """Takes a text's statements in order, then `finish` checks what only the whole can show."""

    def __init__(self, found: Findings) -> None:
        self.label: str | None = None
        self._found = found
        self._waiting: dict[str | None, Run] = {}  # by kind: a start or end without its partner
        self._last_row = 0
        self._bare_rows: list[Run] = []  # with a row number that no mark sets apart
        self._counts: list[tuple[Run, int]] = []  # lone numbers, and how many jumps came before
        self._notes: list[tuple[int, str]] = []  # lines of words and numbers, passed over

    def read(self, tokens: list[Token], text: str) -> None:
        for token in tokens:
            if token.kind == "size":
                self._take_grid(*map(int, re.findall(r"\d+", token.text)), line=token.line)
        runs = runs_of(tokens, self.label)
        words = [token for token in tokens if token.kind in ("word", "date")]
        digits = r"^\d" if runs else r"\d"  # beside numbers, "snake2" is just a name
        odd = [word for word in words if re.search(digits, word.text) or phrase(word.text).strange]
        said = phrase(" ".join(word.text for word in words[:50]))
        structured = "\n" in text or re.search(r"[\[{]|[=:]\s*\(|^\W*\(|\w\(|\),\s*\(", text)
        if odd and not (runs and structured):
            self._read_prose(runs, tokens, text)
            return
        if said.about_jumps and not structured and not any(r.said.role for r in runs):
            heading = not runs or runs[-1].words.lower().endswith("s")
            self.label = (runs[-1].label if runs else said.kind) if heading else None
        for word in odd:
            if word.text[0].isdigit():
                self._found.pass_over(word.line, word.text)
        for rule in _RULE.findall(text):
            self._found.pass_over(tokens[0].line, f"the rule {rule}")
        self._read_runs(runs)

    def finish(self) -> None:
        for run in self._waiting.values():
            raise _half_a_jump(run)
        self._found.drop_odd_one_out()
        pairs = self._found.pairs
        if self._bare_rows and not 1 < len(self._bare_rows) == len(pairs):
            raise _unclear(self._bare_rows[0], "{} has a third number before it")
        for line, text in self._notes:
            if pairs and min(p.line for p in pairs) < line < max(p.line for p in pairs):
                raise LineError(
                    line, f"cannot read {shown(text)}. If it is a note, put # before it."
                )
        bounds = [before for _, before in self._counts[1:]] + [len(pairs)]
        for (run, before), until in zip(self._counts, bounds, strict=False):
            said = phrase(run.after) if phrase(run.after).about_jumps else run.said
            if said.about_jumps:
                count = sum(said.kind in (None, jump_kind(p.start, p.end)) for p in pairs)
            else:
                count = until - before if self._counts[0][1] == 0 else -1
            if run.numbers[0].value != count:
                raise _unclear(run, "{} has no partner")
            self._found.pass_over(run.line, f"{run.text}, a count of jumps")

    def _read_prose(self, runs: list[Run], tokens: list[Token], text: str) -> None:
        """A line with unknown words is a title or a note, unless it holds what could be jumps."""
        paired = [run for run in runs if len(run.numbers) > 1 and _all_squares(run)]
        if paired or sum(run.said.role in END_ROLES for run in runs) > 1:
            self._read_runs(runs)
            said = phrase(text[:500])
            plain_start = tokens[0].kind == "number" or not runs[0].said.strange
            listing = len(runs) == 1 and len(runs[0].numbers) > 2 and re.match(r"\D*[:=]", text)
            if paired and not (said.kind or listing or (plain_start and len(runs) == 1)):
                raise _unclear(paired[0], "cannot tell whether {} is a jump")
            if not listing:
                self._found.pass_over(tokens[0].line, f"the words in {shown(text)}")
            return
        sizes = [run for run in runs if not self._found.pairs and self._take_size(run)]
        if sizes:
            self._found.remark(tokens[0].line, f"the size was taken from {shown(text)}.")
            return
        like_a_jump = tokens[0].kind == "number" and (len(runs) > 1 or len(tokens) <= 3)
        if like_a_jump and _all_squares(runs[0]):
            raise _unclear(runs[0], "{} has no partner")
        self._found.pass_over(tokens[0].line, text.strip(' \t,;"'))
        if runs or any(t.kind == "word" and t.text[0].isdigit() for t in tokens):
            self._notes.append((tokens[0].line, text))

    def _read_runs(self, runs: list[Run]) -> None:
        self._drop_row_number(runs)
        for run, following in zip_longest(runs, runs[1:]):
            said, alone = run.said, len(run.numbers) == 1
            if not run.numbers or self._take_size(run):
                continue
            if said.role in END_ROLES and ARROW not in run.gaps:
                self._take_end(run)
            elif not alone:
                self._take_pairs(run, in_list=following is not None and not following.words)
            elif said.strange or phrase(run.after).strange or (said.filler and not run.after):
                self._found.pass_over(run.line, f"{run.words} {run.text} {run.after}".strip())
            elif said.role != "row number" or said.about_jumps:
                counting = phrase(f"{run.words} {run.after}").about_jumps
                if not counting and (len(runs) > 1 or not run.bracket.outermost):
                    raise _unclear(run, "{} has no partner")
                self._counts.append((run, len(self._found.pairs)))

    def _take_size(self, run: Run) -> bool:
        before = None if run.said.strange else run.said.role
        if len(run.numbers) == 2 and before == "squares" and "size" in run.words.lower():
            self._take_grid(*(number.value for number in run.numbers), line=run.line)
            return True
        role = before or phrase(run.after).role
        if len(run.numbers) == 1 and role in SIZE_ROLES:
            self._found.set_size(role, run.numbers[0].value, run.line)
            return True
        return False

    def _take_grid(self, *sides: int, line: int) -> None:
        for role, side in zip(("columns", "rows"), sides, strict=True):
            self._found.set_size(role, side, line)

    def _drop_row_number(self, runs: list[Run]) -> None:
        """As in "2. 30-58", "Snake 2: 77-12" or "2,30,58": each is one more than the last."""
        if sum(len(run.numbers) for run in runs) != 3 or len(runs[0].numbers) == 2:
            return
        run, gaps = runs[0], runs[0].gaps
        if run.said.role not in (None, "row number") or phrase(run.after).role in SIZE_ROLES:
            return
        marked = not gaps or gaps[0] in ".)" or (gaps[1] == ARROW != gaps[0])
        restarts = (0, 1) if marked or not self._bare_rows else ()
        if run.numbers[0].text in map(str, (self._last_row + 1, *restarts)):
            self._last_row = run.numbers[0].value
            run.numbers, run.gaps = run.numbers[1:], gaps[1:]
            if not marked:
                self._bare_rows.append(run)

    def _take_pairs(self, run: Run, in_list: bool) -> None:
        values = [number.value for number in run.numbers]
        if len(values) % 2:
            raise _unclear(run, "{} is an odd count of numbers, so one has no partner")
        if not all(map(_WITHIN_A_PAIR.fullmatch, run.gaps[::2])):
            raise _unclear(run, "cannot read the marks between {}")
        lines = [number.line for number in run.numbers[::2]]
        ends = zip(values[::2], values[1::2], lines, strict=True)
        lead = "" if in_list or len(values) > 2 or run.gaps == [":"] else run.lead
        pairs = [Pair(start, end, line, run.kind, lead) for start, end, line in ends]
        if not run.is_paired():
            if run.kind is None or any(pair.mislabelled for pair in pairs):
                raise _unclear(run, "cannot tell how {} pair up")
            self._found.remark(run.line, f"{run.text} was read two by two, as starts and ends.")
        self._found.pairs += pairs

    def _take_end(self, run: Run) -> None:
        """Named starts and ends, one or a list of each, in either order."""
        first = self._waiting.pop(run.said.kind, None) or self._waiting.pop(None, None)
        if first is None and run.said.kind is None and len(self._waiting) == 1:
            _, first = self._waiting.popitem()
        if first is None:
            self._waiting[run.said.kind] = run
            return
        in_lists = first.words == first.bracket.name
        together = first.bracket is run.bracket or in_lists or first.bracket.outermost
        if (
            first.said.role == run.said.role
            or len(first.numbers) != len(run.numbers)
            or not together
        ):
            raise _half_a_jump(first)
        for one, two in zip(first.numbers, run.numbers, strict=True):
            ends = {first.said.role or "": one.value, run.said.role or "": two.value}
            pair = named_pair(ends, one.line, run.kind or first.kind)
            self._found.pairs.append(replace(pair, lead="named ends"))


def _all_squares(run: Run) -> bool:
    return all(float(n.text) <= MAX_SQUARES for n in run.numbers if n.text.count(".") < 2)
