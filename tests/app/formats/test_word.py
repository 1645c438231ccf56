import zipfile

import pytest

from tests.corpus_files import notices, only, problems, read

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006"
NAMES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" '
    f'xmlns:m="{OFFICE}/math" xmlns:r="{OFFICE}/relationships" '
    'xmlns:v="urn:schemas-microsoft-com:vml" xmlns:o="urn:schemas-microsoft-com:office:office"'
)
TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"
UP, DOWN = (f'<w:vertAlign w:val="{one}"/>' for one in ("superscript", "subscript"))
PICTURE = '<w:r><w:pict><v:shape><v:imagedata r:id="gone"/></v:shape></w:pict></w:r>'


def docx(path, body, chunk=None, **parts):
    """`parts` are the contents of styles, numbering and so on. `chunk` is a name and its bytes."""

    def links(*rows):
        written = (
            f'<Relationship Id="{kind}" Type="{OFFICE}/relationships/{kind}" Target="{target}"/>'
            for kind, target in rows
        )
        space = "http://schemas.openxmlformats.org/package/2006/relationships"
        return f'<Relationships xmlns="{space}">{"".join(written)}</Relationships>'

    related = [(kind, f"{kind}.xml" if part else "../NULL") for kind, part in parts.items()]
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(
            "[Content_Types].xml",
            '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
            f'<Override PartName="/word/document.xml" ContentType="{TYPE}"/>'
            '<Default Extension="xml" ContentType="application/xml"/>'
            '<Default Extension="html" ContentType="text/html"/></Types>',
        )
        archive.writestr("_rels/.rels", links(("officeDocument", "word/document.xml")))
        document = f"<w:document {NAMES}><w:body>{body}</w:body></w:document>"
        archive.writestr("word/document.xml", document)
        for kind in filter(parts.get, parts):
            archive.writestr(f"word/{kind}.xml", f"<w:{kind} {NAMES}>{parts[kind]}</w:{kind}>")
        if chunk:
            archive.writestr(f"word/{chunk[0]}", chunk[1])
            related.append(("aFChunk", f"/word/{chunk[0]}"))
        archive.writestr("word/_rels/document.xml.rels", links(*related))
    return path


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def p(*pieces, look=""):
    runs = (one if one.startswith("<") else run(one) for one in pieces)
    return f"<w:p><w:pPr>{look}</w:pPr>{''.join(runs)}</w:p>"


def font(name):
    return f'<w:rFonts w:ascii="{name}" w:hAnsi="{name}"/>'


def sym(name, code):
    return f'<w:r><w:sym w:font="{name}" w:char="{code}"/></w:r>'


def field(instruction, form="", result=""):
    def mark(kind, inner=""):
        return f'<w:r><w:fldChar w:fldCharType="{kind}">{inner}</w:fldChar></w:r>'

    code = f"<w:r><w:instrText>{instruction}</w:instrText></w:r>"
    shown = mark("separate") + run(result) if result else ""
    return mark("begin", f"<w:ffData>{form}</w:ffData>") + code + shown + mark("end")


def math(tag, **parts):
    inner = (f"<m:{key}><m:r><m:t>{text}</m:t></m:r></m:{key}>" for key, text in parts.items())
    return f"<m:oMath><m:{tag}>{''.join(inner)}</m:{tag}></m:oMath>"


def item(text, list_id, depth=0):
    return p(text, look=f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr>')


def level(depth, form, text, more=""):
    return (
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{form}"/>'
        f'<w:lvlText w:val="{text}"/>{more}</w:lvl>'
    )


@pytest.fixture
def shown(tmp_path):
    return lambda *body, **parts: only(docx(tmp_path / "a.docx", "".join(body), **parts)).text


@pytest.mark.parametrize(
    ("pieces", "text"),
    [
        (["50", sym("Symbol", "F06D"), "g"], "50μg"),
        (["50", run("m", font("Symbol")), "g"], "50μg"),
        ([run("体温\uf0b338\uf0b0", font("Symbol"))], "体温≥38°"),
        ([sym("Wingdings 2", "0052"), "有", sym("Wingdings", "F0A8"), "无"], "☑有☐无"),
        (["血糖", sym("Wingdings", "F0E1"), sym("Unheard Of", "F041")], "血糖↑\ufffd"),
        ([field(r'SYMBOL 179 \f "Symbol" \s 12'), "5"], "≥5"),
        (["10", run("1", UP), run("2", UP), "/L，PaO", run("2", DOWN)], "10¹²/L，PaO₂"),
        (["10", run("9", '<w:position w:val="6"/>'), "/L"], "10⁹/L"),
        (["孕38", run("+2", UP), "周，HbA", run("1c", DOWN)], "孕38⁺²周，HbA1c"),
        (["2", run("nd", UP), " 10", run("2.5", UP)], "2nd 10^2.5"),
        (["月经史：14", math("f", num="3-5", den="28-30"), "50"], "月经史：14 (3-5)/(28-30) 50"),
        (["月经史：14", field(r"EQ \F(5,28)"), "，量中"], "月经史：14 5/28，量中"),
        ([math("sSup", e="10", sup="9"), "，", math("rad", deg="", e="RR")], "10⁹，√RR"),
        ([field(r"eq \o\ac(□,√)"), "有", field(r"eq \o\ac(○,2)")], "☑有②"),
        ([field("FORMCHECKBOX", '<w:checkBox><w:default w:val="0"/></w:checkBox>'), "无"], "☐无"),
        ([field("FORMCHECKBOX", "<w:checkBox><w:checked/></w:checkBox>"), "有"], "☑有"),
        ([field('HYPERLINK "x"', result="指南")], "指南"),
        (["头", run("隐藏", "<w:vanish/>"), run("痛", '<w:vanish w:val="0"/>')], "头痛"),
        ([run("无", "<w:dstrike/>"), "发热", f"<w:del>{run('咳嗽')}</w:del>"], "发热"),
        ([run("copd 5μ", "<w:caps/>")], "COPD 5μ"),
    ],
)
def test_a_paragraph_reads_as_the_page_shows_it(shown, pieces, text):
    assert shown(p(*pieces)) == text


def test_a_drop_down_field_gives_its_choice(shown):
    entries = '<w:result w:val="1"/><w:listEntry w:val="阴性"/><w:listEntry w:val="阳性"/>'
    assert shown(p(field("FORMDROPDOWN", f"<w:ddList>{entries}</w:ddList>"))) == "阳性"


def test_styles_hide_and_raise_text_too(shown):
    styles = (
        '<w:style w:styleId="Hidden"><w:rPr><w:vanish/></w:rPr></w:style>'
        '<w:style w:styleId="Hint"><w:basedOn w:val="Hidden"/></w:style>'
        f'<w:style w:styleId="Power"><w:rPr>{UP}</w:rPr></w:style>'
    )
    body = (
        p("请在此填写", look='<w:pStyle w:val="Hint"/>'),
        p("10", run("提示", '<w:rStyle w:val="Hint"/>'), run("9", '<w:rStyle w:val="Power"/>')),
    )
    assert shown(*body, styles=styles) == "10⁹"


def test_a_text_box_follows_its_paragraph_once(shown):
    box = (
        f"<w:pict><v:textbox><w:txbxContent>{p('青霉素过敏')}</w:txbxContent></v:textbox></w:pict>"
    )
    both = (
        f"<w:r><mc:AlternateContent><mc:Choice>{box}</mc:Choice>"
        f"<mc:Fallback>{box}</mc:Fallback></mc:AlternateContent></w:r>"
    )
    assert shown(p("高血", both, "压"), p("完")) == "高血压\n青霉素过敏\n完"


def test_automatic_lists_have_their_numbers(shown):
    heading = level(0, "chineseCountingThousand", "%1、", '<w:suff w:val="nothing"/>')
    bullet = level(0, "bullet", "\uf0fe", f"<w:rPr>{font('Wingdings')}</w:rPr>")
    numbering = (
        f'<w:abstractNum w:abstractNumId="0">{heading}{level(1, "decimal", "%2.")}</w:abstractNum>'
        f'<w:abstractNum w:abstractNumId="1">{bullet}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
        '<w:num w:numId="2"><w:abstractNumId w:val="1"/></w:num>'
        '<w:num w:numId="3"><w:abstractNumId w:val="0"/>'
        '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="20"/></w:lvlOverride></w:num>'
    )
    items = [("诊断", 1), ("肺炎", 1, 1), ("贫血", 1, 1), ("治疗", 1), ("吸氧", 1, 1), ("已签", 2)]
    body = [item(*one) for one in [*items, ("甲", 3), ("乙", 3), ("完", 0)]]
    assert shown(*body, numbering=numbering) == (
        "一、诊断\n1. 肺炎\n2. 贫血\n二、治疗\n1. 吸氧\n☑ 已签\n二十、甲\n二十一、乙\n完"
    )


def test_footnotes_come_at_the_end(shown):
    cited = p("血糖12", '<w:r><w:footnoteReference w:id="5"/></w:r>')
    notes = f'<w:footnote w:id="5">{p(" 餐后")}</w:footnote>'
    assert shown(cited, footnotes=notes) == "血糖12[1]\n[1] 餐后"


PAGE = "<p>白细胞 10<sup>9</sup>/L<span style='display:none'>藏</span></p>\n<p>头痛</p>"


@pytest.mark.parametrize(
    "chunk",
    [
        ("a.html", PAGE.encode()),
        ("a.html", f"<meta charset=gb2312><title>题</title>{PAGE}".encode("gbk")),
        ("a.mht", f"MIME-Version: 1.0\nContent-Type: text/html; charset=utf-8\n\n{PAGE}".encode()),
        ("a.txt", "白细胞 10⁹/L\r\n头痛".encode("utf-16")),
        ("a.docx", None),
    ],
)
def test_an_inserted_file_is_read_in_its_place(shown, tmp_path, chunk):
    inner = docx(tmp_path / "inner", p("白细胞 10⁹/L") + p("头痛")).read_bytes()
    body = p("始"), '<w:altChunk r:id="aFChunk"/>', p("终")
    assert shown(*body, chunk=(chunk[0], chunk[1] or inner)) == "始\n白细胞 10⁹/L\n头痛\n终"


@pytest.mark.parametrize("chunk", [("a.rtf", rb"{\rtf1 pain}"), None])
def test_an_inserted_file_that_cannot_be_read_is_not_passed_over(tmp_path, chunk):
    path = docx(tmp_path / "a.docx", p("始") + '<w:altChunk r:id="aFChunk"/>', chunk)
    assert "Open the document in Word and save it again" in problems(path)[0]


def test_a_link_to_a_missing_part_does_no_harm(shown):
    assert shown(p("头痛"), image=None, header=None) == "头痛"


def test_what_cannot_be_read_is_marked_and_named(tmp_path):
    equation = '<w:r><w:object><o:OLEObject ProgID="Equation.3"/></w:object></w:r>'
    corpus = read(docx(tmp_path / "a.docx", p("月经史：14", equation, "50", PICTURE)))
    assert corpus.records[0].text == "月经史：14\ufffd50"
    assert "formula that could not be read" in notices(corpus)
    assert "pictures or charts" in notices(corpus)


def test_a_document_of_scanned_pages_is_refused(tmp_path):
    assert "only pictures" in problems(docx(tmp_path / "a.docx", p(PICTURE)))[0]
