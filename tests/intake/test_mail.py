import mailbox
from datetime import date
from email.message import EmailMessage

import pytest

from intake.samples import clean_read, only, read, write
from patternsmith.intake import limits

DEAL = "As we expected at the start of the week, Norvex Corp bought Tamber Industries for €40m."


def message(text=DEAL, **options):
    mail = EmailMessage()
    mail["From"] = "Café Desk <desk@example.org>"
    mail["Subject"] = "Zoë’s note"
    mail["Date"] = "Fri, 03 Apr 2020 23:30:00 -0800"
    mail["Archived-At"] = "<https://n.test/a>"
    mail.set_content(text, **options)
    return mail


@pytest.mark.parametrize("name", ["a.eml", "a", "12.", "1585.M1P2.host", "a.txt"])
@pytest.mark.parametrize(
    "options", [{"cte": "quoted-printable"}, {"cte": "base64", "charset": "iso-8859-15"}]
)
def test_a_message_gives_its_text_and_its_headers(tmp_path, name, options):
    document = only(tmp_path, name, message(**options).as_bytes())
    source = document.source
    assert (document.id, document.text, source.title) == (name, DEAL, "Zoë’s note")
    assert (source.published, source.publisher) == (date(2020, 4, 3), "Café Desk")
    assert source.url == "https://n.test/a"


def test_a_typed_memo_is_kept_exactly(tmp_path):
    memo = f"From: ana@example.org\nSubject: Out\n\n{DEAL}"
    assert only(tmp_path, "a.txt", memo).text == memo


@pytest.mark.parametrize("plain", [DEAL, "See the page."])
def test_alternatives_give_the_text_once(tmp_path, plain):
    mail = message(plain)
    mail.add_alternative(f"<p>{DEAL}</p>", subtype="html")
    assert only(tmp_path, "a.eml", mail.as_bytes()).text == DEAL


def test_flowed_lines_run_on(tmp_path):
    mail = message("Ana Ruiz \nquit.\nBen came.", params={"format": "flowed"})
    assert only(tmp_path, "a.eml", mail.as_bytes()).text == "Ana Ruiz quit.\nBen came."


def test_a_forwarded_message_is_read_and_an_attachment_is_reported(tmp_path):
    mail = message("See below.")
    mail.add_attachment(message())
    mail.add_attachment(b"%PDF", "application", "pdf", filename="deal.pdf")
    [document], [problem] = read(write(tmp_path, "a.eml", mail.as_bytes()))
    assert document.text == f"See below.\n\n{DEAL}"
    assert "deal.pdf" in problem.message


@pytest.mark.parametrize("name", ["a.mbox", "Inbox"])
@pytest.mark.parametrize("block_bytes", [7, 1000, 10**6])
def test_a_mailbox_gives_each_message(tmp_path, monkeypatch, name, block_bytes):
    texts = [DEAL, "Ana quit.\n\nFrom 10:30 on, Ben led.\nNote: he is new.", "Rain fell."]
    box = mailbox.mbox(tmp_path / name)
    for text in texts:
        box.add(message(text, cte="8bit"))
    box.close()
    monkeypatch.setattr(limits, "MB", block_bytes)
    assert clean_read(tmp_path / name) == [(f"{name}#{n}", t) for n, t in enumerate(texts, 1)]


@pytest.mark.parametrize("line_end", [b"\r\n", b"\r"])
def test_a_wrapped_message_is_whole_with_any_line_ends(tmp_path, line_end):
    data = message(cte="quoted-printable").as_bytes().replace(b"\n", line_end)
    assert only(tmp_path, "a.eml", data).text == DEAL
