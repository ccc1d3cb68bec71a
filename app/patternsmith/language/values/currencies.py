"""The signs and names of currencies, from Unicode's CLDR and from the habits of the press.

Where countries share a sign or a word, the usual reading in English is taken: "$" is the US dollar
and "rupee" the Indian one. Where there is no usual reading, as for "peso", the code is None.
"""

import unicodedata
from collections import defaultdict
from functools import cache
from typing import NamedTuple


class Currency(NamedTuple):
    code: str | None
    """The ISO 4217 code."""
    worth: float = 1
    """What one of these is in the main unit: 0.01 for a cent."""
    needs_scale: bool = False
    """Whether the spelling has other meanings, and so is money only with "million" or the like."""


_PRESS_SIGNS = {
    "USD": "US$ U.S.$ $US",
    "CAD": "C$ Can$ Cdn$ $C",
    "AUD": "AU$ Aus$ $A",
    "NZD": "$NZ",
    "SGD": "S$ SG$",
    "MXN": "Mex$",
    "JMD": "J$",
    "NAD": "N$",
    "TTD": "TT$",
    "EGP": "E£",
    "GBP": "Stg",
    "EUR": "Eur",
    "CNY": "RMB Rmb",
    "INR": "Rs Rs. ₨",
    "IDR": "Rp Rp.",
    "MYR": "RM",
    "CHF": "SFr Sfr",
    "SEK": "SKr Skr",
    "NOK": "NKr Nkr",
    "DKK": "DKr Dkr",
    "DEM": "DM",
    "FRF": "FFr",
    "KES": "KSh Ksh",
    "BDT": "Tk ৳",
    "AED": "Dh Dhs",
    "PHP": "Php",
    "NGN": "₦",
    "RUB": "₽",
    "TRY": "₺",
    "UAH": "₴",
    "THB": "฿",
    "KZT": "₸",
    "GHS": "₵ GH₵ GH¢",
}
# "R40 million" is in rand, but "R40" may be a road, and "PHP 7" is no sum.
_DOUBTFUL_SIGNS = {"R": "ZAR", "N": "NGN", "P": "PHP", "Y": "JPY", "W": "KRW", "kr": None}
_DOUBTFUL_CODES = ("AMD", "BAM", "BOB", "COP", "GEL", "MAD", "MOP", "PEN", "PHP", "RON", "SOS")
_CODES_THAT_ARE_WORDS = ("ALL", "CUP", "TOP")

_USUAL_READINGS = {
    "USD": "dollar, dlr, american dollar",
    "GBP": "pound, sterling, stg, pound sterling, pounds sterling, quid",
    "EUR": "euro",
    "CNY": "renminbi, rmb",
    "INR": "rupee",
    "RUB": "ruble, rouble, russian rouble",
    "KRW": "won, korean won",
    "DEM": "mark, deutschmark, deutsche mark, west german mark",
    "NLG": "guilder",
    "ESP": "peseta",
    "ITL": "lire, italian lire",
    "FIM": "markka",
    "ATS": "schilling",
    "BRL": "reais, brazilian reais",
    "TWD": "taiwan dollar, taiwanese dollar",
    "ILS": "israeli shekel",
    "ZWL": "zimbabwe dollar, zimbabwean dollar",
    "SEK": "swedish crown",
    "NOK": "norwegian crown",
    "DKK": "danish crown",
    "CZK": "czech crown",
    None: "crown, lira, escudo, colones, bitcoin, btc",
}
_SMALL_CHANGE = {"USD": "cent, cts, us cent", "GBP": "pence", "EUR": "euro cent"}
_DOUBTFUL_WORDS = ("won", "real", "sol", "sole", "som", "dram", "kip", "colon", "dong", "leone")


def plain_name(words: str) -> str:
    """The spelling under which `currency_names` lists these words."""
    letters = unicodedata.normalize("NFKD", words.lower()).encode("ascii", "ignore").decode()
    return " ".join(letters.replace(".", "").split()).removesuffix("s")


@cache
def currency_signs() -> dict[str, Currency]:
    """What may stand before a number: "HK$", "€", "CHF", "Rs"."""
    from babel import Locale

    symbols = Locale("en").currency_symbols
    signs = {symbols[code]: Currency(code) for code in _codes_in_use() if code in symbols}
    for code in _codes_in_use().difference(_CODES_THAT_ARE_WORDS):
        signs[code] = Currency(code, needs_scale=code in _DOUBTFUL_CODES or code == "TRY")
    signs |= {sign: Currency(code) for code, line in _PRESS_SIGNS.items() for sign in line.split()}
    signs |= {sign: Currency(code, needs_scale=True) for sign, code in _DOUBTFUL_SIGNS.items()}
    return signs


@cache
def currency_names() -> dict[str, Currency]:
    """What may stand after a number, by its `plain_name`: "Swiss francs", "baht", "dlrs"."""
    from babel.numbers import get_currency_name, list_currencies

    names: dict[str, Currency] = {}
    codes_of_unit: dict[str, set[str]] = defaultdict(set)
    # Withdrawn currencies come first, so that one in use wins a name that they share.
    for code in sorted(list_currencies(), key=lambda code: (code in _codes_in_use(), code)):
        for count in (1, 2):
            name = plain_name(get_currency_name(code, count, "en"))
            if " " in name and not code.startswith("X"):
                names[name] = Currency(code)
            if code in _codes_in_use():
                codes_of_unit[name.split()[-1]].add(code)
    codes_of_unit.pop("gold", None)
    units = {unit: min(codes) if len(codes) == 1 else None for unit, codes in codes_of_unit.items()}
    for usual, line in _USUAL_READINGS.items():
        units |= dict.fromkeys(map(plain_name, line.split(",")), usual)
    for unit, unit_code in units.items():
        names[unit] = Currency(unit_code, needs_scale=unit in _DOUBTFUL_WORDS)
    for code, line in _SMALL_CHANGE.items():
        names |= dict.fromkeys(map(plain_name, line.split(",")), Currency(code, 0.01))
    return names


@cache
def _codes_in_use() -> frozenset[str]:
    from babel.core import get_global

    return frozenset(
        code
        for currencies in get_global("territory_currencies").values()
        for code, _, withdrawn, is_tender in currencies
        if is_tender and not withdrawn
    )
