"""Find names, addresses and institutions in English and Spanish."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from cner_model.identifiers.folding import bare
from cner_model.identifiers.kinds import Identifier, Kind
from cner_model.identifiers.lists import given_names, lines
from cner_model.identifiers.scanning import lazy
from cner_model.text import Language

_UPPER = "A-ZÀ-ÖØ-Þ"
_STREETS = (
    r"Calle|C/\.?|C\. ?/|Avenida|Avda\.?|Av\.?|Avd\.?|Paseo|Pº|Pso\.|Plaza|Pza\.?|Plaça|Carretera|"
    r"Ctra\.?|Camino|Ronda|Rambla|Glorieta|Travesía|Pasaje|Passeig|Carrer|Carrera|Rúa|Urbanización|"
    r"Urb\.|Bulevar|Apartado|Barrio|Colonia"
)
_CENTRES = (
    "Hospital|Clínica|Complejo|Complexo|Centro|Fundación|Fundació|Instituto|Institut|Universidad|"
    "Facultad|Sanatorio|Residencia|Policlínica|Consorcio|Laboratorios?|University|Institute"
)
_NOT_NAME = (
    rf"(?:{_STREETS}|{_CENTRES}|Servicio|Sección|Unidad|Departamento|Dpto|Correo|E-?[Mm]ail|Dra?|"
    r"Tel[eé]?f?\b|Tel[eé][fp]\w+|Tl?f\w*|Fax|N[º°]\w*|Dirección|Department|Date|DOB|MRN|Age|Sex|"
    r"Phone|MD|RN|The|He|She|This|No|None|Pa[ct]iente?|Pa[ií]s|Mujer|Varón|Hombre|Se|Una?|HLA|"
    r"Jefe)(?!\w)"
)
_WORD = (
    rf"(?!{_NOT_NAME})(?:[OD]['’]\w+|[{_UPPER}][^\W\d_]+(?:['´’-][^\W\d_]+)*\b(?! ?:|-\w)|"
    r"(?:M\.?ª|[A-Z])\.?(?![\w/-]))"
)
_LINK = r" {1,2}(?:(?:de|del|la|las|los|el|y|i|van|von|der|da|dos|di|d') ?){0,2}"
_PROPER = rf"{_WORD}(?:{_LINK}{_WORD}){{0,5}}"
_TITLES = r"Dra?|Doctora?|Prof(?:essor|esora?)?|Mrs?|Ms|Miss|Sra?|Srta|Don|Doña|Dña|Nurse|Lic"
_ROLES = (
    r"name|patient|attending|physician|surgeon|provider|resident|nurse|author|contact|cc|PCP|"
    r"(?:signed|dictated|reviewed|seen|referred|transcribed) by|nombre|apellidos?|paciente|"
    r"m[eé]dic[oa]|"
    r"remitido por|responsable cl[ií]nico|firmado|fdo|enfermer[oa]"
)
_RELATIVES = (
    r"wife|husband|son|daughter|mother|father|sister|brother|partner|friend|named|"
    r"espos[oa]|hij[oa]|madre|padre|herman[oa]|marido|llamad[oa]"
)
_NAMES = lazy(
    rf"\b(?=\w)(?:(?<!del )(?<!the )(?i:{_ROLES}) ?: *(?:(?:{_TITLES})\b[.:]? *)?|(?:{_TITLES}|"
    r"dra?)\b[.:]? *|"
    rf"(?:{_RELATIVES}),? \(?)(?!(?:{_TITLES})\b)"
    rf"({_PROPER}(?:, (?=[A-Z]\w+(?: [A-Z]\.?)?(?:  |\s*\n|$)){_PROPER})?)"
)
_DEGREE = lazy(r",? (?:M\.?D|R\.?N|N\.?P|Ph\.?D|PA-C)\b")
_RUN = lazy(rf"(?=[{_UPPER}])\b{_PROPER}")
_EPONYM = lazy(
    r"(?i)(?:['’]s?)? (?:disease|syndrome|sign|test|scale|score|catheter|procedure|lymphoma|palsy|"
    r"reflex|criteria|stain|position|fracture|ulcer|tube|drain|classification)"
)
_EPONYM_BEFORE = lazy(
    r"(?i)(?:enfermedad|s[ií]ndrome|signo|prueba|test|escala|t[eé]cnica|maniobra|tinci[oó]n|"
    r"c[eé]lulas|"
    r"tumor|linfoma|criterios|clasificaci[oó]n|sonda|cat[eé]ter|[ií]ndice|rojo|tipo)(?: de)? $"
)
_CENTRE_FIRST = (
    rf"\b(?:{_CENTRES})(?! y )(?: (?:(?:de|del|la|las|los|el|y|i|of|d['´’]) ?){{0,2}}"
    rf"(?:\"?(?:Dr\. |{_WORD})\"?|\d\d? de \w+)){{1,8}}"
)
_CENTRE_LAST = (
    rf"\b(?:St\.? )?{_PROPER} (?:Hospital|Clinic|Infirmary|Hospice|University|College|Nursing Home|"
    r"(?:Medical|Health|Cancer|Care|Rehabilitation) (?:Cent(?:er|re)|Group|System)|Inc|LLC|Ltd)\b"
)
_INSTITUTIONS = {"es": lazy(_CENTRE_FIRST), "en": lazy(f"{_CENTRE_FIRST}|{_CENTRE_LAST}")}
_FLOOR = (
    r"(?:[ ,.-]{1,3}(?:\d{1,3} ?[ºª°o]?\.? ?[A-Z]?\b[ºª°]?|[A-H]\b(?![-.]\w)|"
    r"(?i:bajo|[aá]tico|piso|portal|esc|izq\w*|dcha|der(?:echa)?|iz|puerta|planta)\b))*"
)
_ADDRESSES = {
    "es": lazy(
        rf"(?<!\w)(?=\w)(?:((?:{_STREETS}|calle|c/)(?:(?<=[/.])|\.? )[^\d\n:;@()]{{2,45}}?"
        rf"(?:\b[sS]/[nN]\b|\b\d{{1,4}}(?!\d){_FLOOR}|(?=[,.]? \d{{5}})))|"
        r"(?:Domicilio|Direcci[oó]n) ?: *([^\n@:]{2,70}?)\.? *$|"
        r"(?:C\.? ?P\.?|[Cc][oó]digo [Pp]ostal)[ :]*(\d{4,7})|"
        r"(?:Localidad|Provincia|Pa[ií]s|Ciudad|Municipio)(?: de \w+)? ?: *([^\n.,:(]*\w)"
        r"(?:, ([^\n.:]*\w))?|"
        rf"(?<![\w.,/])((?:E-)?\d{{5}})[ .,-]{{1,3}}({_PROPER})|"
        rf"\b(?:natural|procedente|originari[oa]|residente|vive|nacid[oa]) (?:de|en) ({_PROPER}))",
        re.MULTILINE,
    ),
    "en": lazy(
        rf"\b(\d{{1,5}}[A-Z]? (?:\d+(?:st|nd|rd|th)|{_PROPER}) (?:Street|St|Avenue|Ave|Road|Rd|"
        r"Lane|Ln|Drive|Dr|Boulevard|Blvd|Court|Ct|Way|Place|Pl|Terrace|Close|Highway|Hwy|Circle)\b"
        r"(?:\.?,? (?:Apt|Suite|Unit|Flat|#)\.? ?\w+)?|P\.? ?O\.? Box \d+)|"
        r"(?i:address) ?: *([^\n@:]{2,90}?)\.? *$|"
        rf"\b({_PROPER},? [A-Z]{{2}} \d{{5}}(?:-\d{{4}})?)\b|"
        rf"\b([A-Z]{{1,2}}\d[A-Z\d]? \d[A-Z]{{2}})\b|"
        rf"\b(?:lives|living|resides|born|moved) (?:in|to|at) ({_PROPER})",
        re.MULTILINE,
    ),
}


def find_proper_names(text: str, language: Language) -> Iterator[Identifier]:
    """Yield the names, addresses and institutions in narrow text. They may overlap."""
    for kind, pattern in (Kind.ADDRESS, _ADDRESSES[language]), (Kind.NAME, _NAMES):
        for match in pattern.finditer(text):
            spans = (match.span(group) for group in range(1, pattern.groups + 1) if match[group])
            yield from (Identifier(*span, kind) for span in spans)
    yield from (
        Identifier(*match.span(), Kind.HOSPITAL) for match in _INSTITUTIONS[language].finditer(text)
    )
    for run in _RUN.finditer(text):
        start, end = run.span()
        if _DEGREE.match(text, end):
            yield Identifier(start, end, Kind.NAME)
        elif not (
            _EPONYM.match(text, end) or _EPONYM_BEFORE.search(text, max(0, start - 20), start)
        ):
            yield from _listed(text, run, language)


@cache
def word_lists(language: Language) -> tuple[frozenset[str], ...]:
    """Return the given names, the surnames and the places, without case or accents."""
    listed = given_names(language), lines(f"{language}-surnames"), lines(f"{language}-places")
    return tuple(frozenset(map(bare, names)) for names in listed)


def _listed(text: str, run: re.Match[str], language: Language) -> Iterator[Identifier]:
    """Yield a run of capitalised words if it is a listed place, or has a given name and more."""
    given, surnames, places = word_lists(language)
    start, end = run.span()
    before = text[max(0, start - 6) : start]
    if bare(run[0]) in places:
        is_led = re.search(r"(?:[,(] ?|\b(?:in|from|to|of|near|en|de|a) |\d\.? )$", before)
        if is_led or language == "es":
            yield Identifier(start, end, Kind.ADDRESS)
        return
    parts = list(re.finditer(r"[^\W\d_]+", bare(run[0])))
    for part, following in pairwise(parts):
        is_inside = re.search(r"[a-z,] $", before) and run[0][1].islower()
        if part[0] in given and (following[0] in surnames or following[0] in given or is_inside):
            yield Identifier(start + part.start(), end, Kind.NAME)
            return
