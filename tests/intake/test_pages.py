from datetime import date

import pytest

from intake.samples import only

DEAL = "Norvex Corp bought Tamber Inc for $40 million."
TEASER = '<a href="/b">Quillon Ltd buys Dorsey Mills Inc for $3 million</a>'

SHOWN = {
    "no body": (f"<!doctype html><title>T</title><main><p>{DEAL}</p></main>", DEAL),
    "two pages": ("<html><p>One.</p></html>\n<html><body><p>Two.</p></html>", "One.\n\nTwo."),
    "inline": (
        "<nav>Home</nav><p><b>A</b>na <a href=/r>Ruiz</a><!-- c -->\n left A&amp;B.<script>go()"
        "</script> She<br>is 50.<ul><li>One<li>Two</ul>",
        "Ana Ruiz left A&B. She\nis 50.\n\nOne\n\nTwo",
    ),
    "notes": (
        '<p>Tamber Inc<sup><a href="#n1">1</a></sup> cost $40<sup>2</sup>, or $9<a href="#n">3</a>'
        '<a href="/n"><sup>a</sup></a> a share.<sup>[citation needed]</sup>',
        "Tamber Inc cost $40, or $9 a share.",
    ),
    "powers": (
        "<p>The 1<sup>st</sup> 40 km<sup>2</sup> cost $10<sup>3</sup> or $4m<sup>2</sup>.",
        "The 1st 40 km² cost $10 or $4m.",
    ),
    "blocks by style": (
        '<style>.d{display:block}</style><p><i class=d>2019</i>Ana<i style="display: block">Ben',
        "2019\n\nAna\n\nBen",
    ),
    "flex": ('<div style="display:flex"><i>2019</i><i>ana</i></div>', "2019\n\nana"),
    "lost style sheet": (f"<p><time>2019</time><span class=a>{DEAL}</span>", f"2019\n\n{DEAL}"),
    "cells": (
        "<table><tr><td>2019<td>Norvex</table><figure>A</figure>B",
        "2019\n\nNorvex\n\nA\n\nB",
    ),
    "hidden": (
        f'<p>{DEAL}<div hidden>A</div><p style="DISPLAY: none">B<p style="visibility:hidden">C'
        "<p class=sr-only>D</p><template>E</template><dialog>F</dialog>",
        DEAL,
    ),
    "hidden by rules": (
        "<style>body{display:none} .tab.on{display:block} .tab, #x{display:none} p{display:block}"
        "@media print{.on{display:none !important}} p:bad({display:none}</style>"
        f'<p class="tab on">{DEAL}<p class=tab>A<p id=x>B',
        DEAL,
    ),
    "teasers": (
        f"<article><h1>Out</h1><p>{DEAL}<p>Read more: {TEASER}<h2>Recommended</h2><ul><li>{TEASER}"
        f"</ul></article><aside><h2>Most read</h2><h3>{TEASER}</h3><p>It paid $3m.</aside>",
        f"Out\n\n{DEAL}",
    ),
    "linked names": (
        "<ul><li><a href=/n>Norvex Corp</a> buys <a href=/t>Tamber Inc</a></ul>"
        f"<p><a href=/d>{DEAL}</a><aside>Tamber makes pumps.</aside>",
        f"Norvex Corp buys Tamber Inc\n\n{DEAL}\n\nTamber makes pumps.",
    ),
    "article in a box": (
        f"<p>Menu<div class=with-sidebar><h1>Out</h1><p>{DEAL}<p>{TEASER}</div>",
        f"Menu\n\nOut\n\n{DEAL}",
    ),
    "only links": (f"<p>{TEASER}", "Quillon Ltd buys Dorsey Mills Inc for $3 million"),
    "deep": ("<font>" * 3000 + DEAL, DEAL),
}


@pytest.mark.parametrize("case", SHOWN)
def test_a_page_gives_its_own_text_as_a_browser_shows_it(tmp_path, case):
    markup, text = SHOWN[case]
    assert only(tmp_path, "a.html", markup).text == text


def test_a_link_that_is_never_closed_loses_nothing(tmp_path):
    paragraphs = [f"Part {number} of the story has no full stop" for number in range(20)]
    markup = "<div>Start <a href=/x>here</div>" + "".join(f"<div>{p}</div>" for p in paragraphs)
    assert only(tmp_path, "a.html", markup).text.split("\n\n") == ["Start here", *paragraphs]


@pytest.mark.parametrize(
    ("head", "text", "encoding"),
    [
        ('<meta charset="iso-8859-2">', "Wałęsa visited Łódź.", "iso-8859-2"),
        ('<meta http-equiv=content-type content="text/html; charset=cp1251">', "Київ", "cp1251"),
        ('<?xml version="1.0" encoding="Shift_JIS"?>', "東京", "shift_jis"),
        ('<!-- <meta charset="koi8-r"> --><meta charset="latin1">', "Zoë’s", "utf-8"),
        ('<meta charset="iso-8859-2">', "Łódź", "utf-16"),
        ("", "Zoë’s", "cp1252"),
    ],
)
def test_a_page_is_read_in_its_declared_charset(tmp_path, head, text, encoding):
    assert only(tmp_path, "a.html", f"{head}<p>{text}".encode(encoding)).text == text


@pytest.mark.parametrize(
    "head",
    [
        "<title>Out | N</title><meta property=og:title content=Out><meta property=og:site_name "
        "content=N><meta property=article:published_time content=2020-04-03T23:00:00-05:00>"
        "<link rel=canonical href=https://n.test/a>",
        '<script type="application/ld+json">{</script><script type="application/ld+json">'
        '{"@graph": [7, {"headline": "Out", "datePublished": "2020-04-03", '
        '"url": "https://n.test/a", "publisher": {"name": "N"}}]}</script>',
        "<meta name=DC.Publisher content=N><meta property=og:url content=https://n.test/a>"
        "<article><header><h1>Out</h1><time datetime=2020-04-03>Friday</time></header>",
    ],
)
def test_a_page_says_where_and_when_it_was_published(tmp_path, head):
    source = only(tmp_path, "a.html", f"{head}<p>On <time>1 May 2001</time> {DEAL}").source
    assert (source.title, source.published) == ("Out", date(2020, 4, 3))
    assert (source.url, source.publisher) == ("https://n.test/a", "N")
