import pytest

from app.formats import ReadOptions
from app.formats.core.format import SourceFile
from app.formats.core.reading import ReadContext
from app.formats.pdf import read, reader
from cner_model.text import CnerError
from tests.pdf_files import PICTURE, pdf, text

FULL = "患者三天前无明显诱因出现头晕，伴恶心、呕吐，无发热，无肢体活动障碍，伴有腹"


@pytest.fixture
def shown(tmp_path):
    def text_of(*pages, **options):
        path = pdf(tmp_path / "note.pdf", *pages, **options)
        (record,) = read(SourceFile("pdf", path), ReadContext(ReadOptions()))
        assert (record.name, record.confirmed) == ("note", ())
        return record.text

    return text_of


def test_pages_and_lines_come_in_order(shown):
    first = [text("主诉：头痛三天"), text("Chest pain, no fever", y=680)]
    assert shown(first, [], [text("诊断：偏头痛")]) == (
        "主诉：头痛三天\nChest pain, no fever\n诊断：偏头痛"
    )


def test_chinese_that_is_spread_out_gets_no_spaces_but_words_and_cells_do(shown):
    spread = [text("头痛", state="6 Tc"), text("3", 108), text("天半", 118)]
    words = [text("chest", y=680), text("pain", 106, 680)]
    cells = [text("血糖", y=660), text("正常", 200, 660)]
    assert shown([*spread, *words, *cells]) == "头痛3天半\nchest pain\n血糖 正常"


def test_a_line_that_the_page_wrapped_is_joined_to_the_next(shown):
    page = [text(FULL), text("痛两天", y=682), text("无咳嗽", y=664)]
    assert shown(page) == f"{FULL}痛两天\n无咳嗽"
    english = "The patient came to the emergency room last night with a sharp pain in the"
    assert shown([text(english), text("chest.", y=682)]) == f"{english} chest."


@pytest.mark.parametrize("start", ["既往史：无", "2.高血压"])
def test_a_heading_or_an_item_after_a_full_line_starts_its_own(shown, start):
    assert shown([text(FULL), text(start, y=682)]) == f"{FULL}\n{start}"


def test_a_sentence_goes_on_over_page_numbers_and_a_repeated_header(shown):
    header = text("某某医院", y=800)
    first = [header, text(FULL, y=100), text("第 1 页 共 2 页", 250, 40)]
    second = [header, text("痛两天。", y=740), text("- 2 -", 250, 40)]
    assert shown(first, second) == f"某某医院\n{FULL}痛两天。"


def test_raised_and_lowered_digits_keep_their_meaning(shown):
    power = [text("5×10"), text("9", 96, 705, size=7), text("/L PaO", 99.5)]
    assert shown([*power, text("2", 135.5, 698, size=7)]) == "5×10⁹/L PaO₂"


def test_symbol_fonts_radicals_and_ligatures_become_the_ordinary_characters(shown):
    assert shown([text("50\uf06dg")], font="ABCDEF+SymbolMT") == "50μg"
    assert shown([text("\u2f3c\u2f12衰竭，\u2ed3期 \ufb01brosis")]) == "心力衰竭，长期 fibrosis"


def test_what_a_reader_does_not_see_as_text_is_left_out(shown):
    page = [
        text("头痛三天"),
        text("头痛三天", 72.3),
        text("隐藏", y=650, state="3 Tr"),
        text("页外", y=2000),
        text("仅供内部使用", 200, 300, size=40, matrix="0.7 0.7 -0.7 0.7"),
    ]
    assert shown(page) == "头痛三天"


def test_words_under_a_black_bar_stay_hidden(shown):
    assert shown([text("患者张某某头痛"), "0 g 96 696 36 16 re f"]) == "患者███头痛"


def test_a_form_has_each_value_after_its_caption(shown):
    captions = [text("主诉："), text("诊断：", y=680)]
    values = [text("头痛", 110), text("偏头痛", 110, 680)]
    assert shown(captions + values) == "主诉：头痛\n诊断：偏头痛"
    assert shown(captions, annotation="\n".join(values)) == "主诉：头痛\n诊断：偏头痛"


def test_a_page_on_its_side_is_read(shown):
    page = [
        text("头痛3天", 100, 200, matrix="0 1 -1 0"),
        text("发热2天", 120, 200, matrix="0 1 -1 0"),
    ]
    assert shown(page) == "头痛3天\n发热2天"


def test_a_scan_with_recognised_text_and_a_note_on_a_background_are_read(shown):
    assert shown([PICTURE, text("头痛三天", state="3 Tr")]) == "头痛三天"
    assert shown([PICTURE, text(FULL)]) == FULL


@pytest.mark.parametrize(
    ("pages", "cause"),
    [
        ([[PICTURE]], "is a scan.*OCR"),
        ([[PICTURE, text("Scanned with the scanner of the records office", y=20)]], "is a scan"),
        ([[text(FULL)], [PICTURE], [text(FULL)]], "Part of this PDF is a scan.*: 2\\."),
        ([["100 100 m 104 108 l 108 100 l f"] * 200], "is a scan"),
    ],
)
def test_pages_that_are_pictures_are_refused(shown, pages, cause):
    with pytest.raises(CnerError, match=cause):
        shown(*pages)


def test_a_font_without_a_character_map_is_refused(shown):
    with pytest.raises(CnerError, match=r"would be garbled: 1\."):
        shown([text(FULL)], mapped=False)


def test_a_password_is_named(shown):
    lock = f"/Encrypt <</Filter /Standard /V 1 /R 2 /P -4 /O <{'1' * 64}> /U <{'2' * 64}> >>"
    with pytest.raises(CnerError, match="has a password"):
        shown([text(FULL)], trailer=f"{lock} /ID [<01> <01>]")


@pytest.mark.parametrize("content", [b"", b"%PDF-1.4\n1 0 obj", "头痛".encode()])
def test_a_damaged_file_is_named(tmp_path, content):
    (tmp_path / "a.pdf").write_bytes(content)
    with pytest.raises(CnerError, match="damaged, or is not a PDF"):
        list(read(SourceFile("pdf", tmp_path / "a.pdf"), ReadContext(ReadOptions())))


def test_too_many_pages_are_refused(shown):
    with pytest.raises(CnerError, match="more pages than the limit"):
        shown(*[[]] * (reader.PAGES + 1))
