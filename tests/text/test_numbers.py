import pytest

from snl_desktop import InputError
from snl_desktop.text.numbers import parse_count, parse_counts, parse_number


@pytest.mark.parametrize(
    "text",
    [
        *("1000000", "1,000,000", "1.000.000", " 1_000_000 ", "1\u202f000\u202f000", "1’000’000"),
        *("1e6", "1M", "0.001b", "1,000k", "1.000M", "1.000e6", "1,0M", "1000000.0"),
    ],
)
def test_counts_as_people_write_them(text):
    assert parse_count(text) == 10**6


def test_a_count_has_only_its_whole_reading():
    assert [parse_count(text) for text in ("1.500", "1,500", "10,000")] == [1500, 1500, 10_000]


@pytest.mark.parametrize(
    "text", ["", "-1", "1.5", "1,5", "1,00,0", "nan", "1e999", "٣", "9" * 5000]
)
def test_other_counts_are_refused(text):
    with pytest.raises(InputError, match="whole number"):
        parse_count(text)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        *(("2.5", 2.5), ("2,5", 2.5), ("0,010", 0.01), ("36.193", 36.193), (".5", 0.5)),
        *(("1,500.25", 1500.25), ("1.500,25", 1500.25), ("1 500", 1500), ("1,000,000", 1e6)),
        *(("5e-7", 5e-7), ("−3", -3), ("1234,567", 1234.567), ("2k", 2000)),
    ],
)
def test_numbers_as_people_write_them(text, number):
    assert parse_number(text) == number


@pytest.mark.parametrize("text", ["", "inf", "1,2,3", "1.2.3", "ten", "."])
def test_other_numbers_are_refused(text):
    with pytest.raises(InputError, match="not a number"):
        parse_number(text)


@pytest.mark.parametrize(
    ("parse", "text", "readings"),
    [(parse_number, "1,500", "1.5 or 1500"), (parse_count, "10.000", "10 or 10000")],
)
def test_what_is_ambiguous_is_named(parse, text, readings):
    with pytest.raises(InputError, match=readings):
        parse(text)


@pytest.mark.parametrize(
    ("text", "counts"),
    [("50,100", [50, 100]), ("1,000", [1000]), ("50, 1,500", [50, 1500]), ("1;2 3,", [1, 2, 3])],
)
def test_lists(text, counts):
    assert parse_counts(text) == counts
