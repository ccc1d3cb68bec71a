from intake.samples import pairs, table, workbook, write
from patternsmith.intake.documents import Columns
from patternsmith.intake.preview import preview


def test_a_preview_shows_the_first_documents_and_the_guess(tmp_path):
    rows = [("Doc ID", "Headline", "Body"), *((n, "Out", "Ana quit." * (n > 0)) for n in range(99))]
    shown = preview([write(tmp_path, "a.csv", table(rows))])
    [sample] = shown.samples
    assert [document.id for document in sample.documents] == ["1", "2", "3", "4", "5"]
    assert [problem.source for problem in shown.problems] == ["a.csv, line 2"]
    assert sample.layout.columns == Columns(text="Body", id="Doc ID", title="Headline")
    assert not shown.has_doubts


def test_each_layout_has_its_own_sample_and_choices(tmp_path):
    for name in ("a.csv", "b.csv"):
        write(tmp_path, name, f"id,lead,notes\n{name},Ana Ruiz quit.,Ben Osei came.\n")
    many = [("id", "text"), *((n, "Rain fell.") for n in range(99))]
    write(tmp_path, "c.xlsx", workbook(May=many, June=[("body",), ("Snow fell.",)]))
    write(tmp_path, "d.txt", "Hail fell.")
    shown = preview([tmp_path])
    assert [sample.sources for sample in shown.samples] == [
        ["a.csv", "b.csv"],
        ["c.xlsx, sheet May"],
        ["c.xlsx, sheet June"],
        ["d.txt"],
    ]
    assert shown.has_doubts
    chosen = preview([tmp_path], Columns(layouts={shown.samples[0].layout.key: Columns("notes")}))
    assert not chosen.has_doubts
    assert pairs(chosen.samples[0].documents) == [(n, "Ben Osei came.") for n in ("a.csv", "b.csv")]
    assert chosen.samples[1:] == shown.samples[1:]


def test_one_table_of_doubtful_dates_puts_the_question_for_its_layout(tmp_path):
    write(tmp_path, "a.csv", "date,text\n25/04/2020,Ana quit.\n")
    write(tmp_path, "b.csv", "date,text\n03/04/2020,Ben came.\n")
    [sample] = preview([tmp_path]).samples
    assert (sample.layout.source, sample.layout.doubt.choice) == ("b.csv", "date_order")
