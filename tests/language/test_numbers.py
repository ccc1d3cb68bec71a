"""The numbers in amounts and counts."""

import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from patternsmith.language.values.numbers import value_of
from patternsmith.patterns.values import Value


@pytest.mark.parametrize(
    ("text", "amount", "currency"),
    [
        ("$40m", 40e6, "USD"),
        ("$4.1 million", 4_100_000, "USD"),
        ("US$1.2bn", 1.2e9, "USD"),
        ("25 mln dlrs", 25e6, "USD"),
        ("25 MILLION DOLLARS", 25e6, "USD"),
        ("HK$3.2 billion", 3.2e9, "HKD"),
        ("C$500,000", 5e5, "CAD"),
        ("$5 million Canadian dollars", 5e6, "CAD"),
        ("3 billion Swiss francs", 3e9, "CHF"),
        ("3 billion francs", 3e9, None),
        ("12 million Rhodesian dollars", 12e6, "RHD"),
        ("12 million Martian dollars", 12e6, None),
        ("₹400 crore", 4e9, "INR"),
        ("Rs 1,50,000", 150_000, "INR"),
        ("Rs 2 lakh crore", 2e12, "INR"),
        ("£250k", 250_000, "GBP"),
        ("€2,5 million", 2.5e6, "EUR"),
        ("1.200.000 euros", 1.2e6, "EUR"),
        ("40m EUR", 40e6, "EUR"),
        ("CHF 40m", 40e6, "CHF"),
        ("R40 million", 40e6, "ZAR"),
        ("¥3 trillion", 3e12, "JPY"),
        ("900 million yuan", 9e8, "CNY"),
        ("5bn naira", 5e9, "NGN"),
        ("65 cents", 0.65, "USD"),
        ("50p", 0.5, "GBP"),
        ("24-1/2 dlrs", 24.5, "USD"),
        ("half a million pounds", 5e5, "GBP"),
        ("one and a half billion dollars", 1.5e9, "USD"),
        ("about $3 million", 3e6, "USD"),
        ("cash payment of $3 million", 3e6, "USD"),
        ("51 pct", 51, None),
        ("2.5%", 2.5, None),
        ("three men", 3, None),
        ("Twenty-five Americans", 25, None),
        ("two hundred and fifty cows", 250, None),
        ("a dozen students", 12, None),
        ("two dozen eggs", 24, None),
        ("at least 25 guerrillas", 25, None),
        ("1,200 dead", 1200, None),
        ("2000 people", 2000, None),
        ("5m people", 5e6, None),
        ("three 21-year-old men", 3, None),
    ],
)
def test_value(text, amount, currency):
    assert value_of(text) == Value(amount, currency)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("$40 million to $50 million", Value(40e6, "USD", 50e6)),
        ("$40-50m", Value(40e6, "USD", 50e6)),
        ("$900 million to $1.2 billion", Value(9e8, "USD", 1.2e9)),
        ("between 3 and 4 billion euros", Value(3e9, "EUR", 4e9)),
        ("5 to 10 percent", Value(5, None, 10)),
        ("two or three gunmen", Value(2, None, 3)),
        ("20-30 soldiers", Value(20, None, 30)),
    ],
)
def test_range(text, value):
    assert value_of(text) == value


@pytest.mark.parametrize(
    "text",
    [
        *("13-year-old", "21-year-old man", "21 year old man", "five-year-old girl", "Boeing 747"),
        *("COVID-19", "3M", "7-Eleven", "9mm pistol", ".38 revolver", "21st Brigade", "9:30"),
        *("2016 election", "Three Mile Island", "dozens of people", "a man", "someone", ""),
    ],
)
def test_no_value(text):
    assert value_of(text) is None


@settings(derandomize=True, database=None)
@given(st.integers(1, 10**12), st.sampled_from(["{}", "{:,}"]))
def test_any_whole_sum_is_read_back(number, spelling):
    assert value_of("£" + spelling.format(number)) == Value(number, "GBP")


@settings(derandomize=True, database=None, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*"0159.,-/ $½%mſK٣", "to", "half a", "one", "hundred", "Rs"])))
def test_any_text_gives_a_number_or_none(pieces):
    value = value_of("".join(pieces))
    assert value is None or 0 <= value.amount <= (value.up_to or value.amount)


def test_values_need_no_parser():
    code = "import sys, patternsmith.language.values.numbers as n; n.value_of('$4m');"
    subprocess.run([sys.executable, "-c", code + "assert 'spacy' not in sys.modules"], check=True)
