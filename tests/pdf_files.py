"""Write small PDFs from drawing commands, in a font that holds any Unicode character."""

_TO_UNICODE = (
    "/CIDInit /ProcSet findresource begin 12 dict begin begincmap /CMapName /U def "
    "1 begincodespacerange <0000> <FFFF> endcodespacerange {entries} endcmap end end"
)
PICTURE = "q 595 0 0 842 0 0 cm /Picture Do Q"


def text(words, x=72, y=700, size=12, state="", matrix="1 0 0 1"):
    """Return a command that draws words. Latin characters are half as wide as all others."""
    codes = words.encode("utf-16-be").hex()
    return f"q BT {state} /F {size} Tf {matrix} {x} {y} Tm <{codes}> Tj ET Q"


def pdf(path, *pages, font="Song", mapped=True, trailer="", annotation=None):
    """Write a PDF. Each page is a list of drawing commands."""
    blocks = [block for block in range(256) if not 0xD8 <= block < 0xE0]
    entries = " ".join(
        f"1 beginbfrange <{one:02X}00> <{one:02X}FF> <{one:02X}00> endbfrange" for one in blocks
    )
    resources = "/Resources <</Font <</F 3 0 R>> /XObject <</Picture 5 0 R>> >>"
    kids = " ".join(f"{7 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        "<</Type /Catalog /Pages 2 0 R>>",
        f"<</Type /Pages /Count {len(pages)} /Kids [{kids}]>>",
        f"<</Type /Font /Subtype /Type0 /BaseFont /{font} /Encoding /Identity-H "
        f"{'/ToUnicode 4 0 R' * mapped} /DescendantFonts [<</Type /Font /Subtype /CIDFontType2 "
        f"/BaseFont /{font} /DW 1000 /W [0 255 500] /FontDescriptor <</FontName /{font} /Flags 4 "
        "/Ascent 880 /Descent -120 /FontBBox [0 -120 1000 880]>> >>]>>",
        _stream(_TO_UNICODE.format(entries=entries)),
        _stream(
            "z", "/Subtype/Image /Width 1 /Height 1 /ColorSpace/DeviceGray /BitsPerComponent 8"
        ),
        _stream(annotation or "", f"/Subtype /Form /BBox [0 0 595 842] {resources}"),
    ]
    note = "/Annots [<</Subtype /FreeText /F 4 /Rect [0 0 595 842] /AP <</N 6 0 R>> >>]"
    for commands in pages:
        objects.append(
            f"<</Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] {resources} "
            f"/Contents {len(objects) + 2} 0 R {note if annotation else ''}>>"
        )
        objects.append(_stream("\n".join(commands)))
    content, offsets = "%PDF-1.4\n", ""
    for number, one in enumerate(objects, 1):
        offsets += f"{len(content):010} 00000 n \n"
        content += f"{number} 0 obj\n{one}\nendobj\n"
    size = len(objects) + 1
    content += (
        f"xref\n0 {size}\n0000000000 65535 f \n{offsets}"
        f"trailer <</Size {size} /Root 1 0 R {trailer}>>\nstartxref\n{len(content)}\n%%EOF\n"
    )
    path.write_bytes(content.encode())
    return path


def _stream(content, entries=""):
    return f"<<{entries} /Length {len(content)}>>\nstream\n{content}\nendstream"
