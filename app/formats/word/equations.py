"""Write Word's equations, and the fields that draw them, on one line."""

import re
from typing import Any

from app.formats.core import limits
from app.formats.shared.typography import subscript, superscript
from app.formats.word.package import MATH, W, is_on

FRACTION_EDGE = "\x1f"
"""Marks both ends of a fraction, until it is known whether a space must set it apart."""

_STRUCTURES = ("f", "sSup", "sSub", "sSubSup", "sPre", "nary", "rad", "d", "acc", "bar")
_SIMPLE = re.compile(r"[\w.]*|\([^()]*\)")
_EQ_TOKEN = re.compile(r"\\([a-z])((?: *\\[a-z]{2}(?: *-?\d+|\\.)?)*) *\(|\\(.)|(.)", re.I | re.S)
_TICKED = {"√": "☑", "✓": "☑", "×": "☒"}


def equation_text(element: Any) -> str:
    """Write an Office Math element as one line of text."""
    tag = element.tag.removeprefix(MATH)
    if tag in ("t", f"{W}t"):
        return str(element.text or "")
    is_phantom = tag == "phant" and not is_on(_sign(element, "show", "1"))
    if is_phantom or tag in (f"{W}del", f"{W}moveFrom"):
        return ""
    if tag in _STRUCTURES:
        return _structure(tag, element)
    is_spaced = tag in ("oMathPara", "eqArr", "m", "mr", "func", "limLow", "limUpp")
    return (" " if is_spaced else "").join(filter(None, map(equation_text, element)))


def eq_field_text(instruction: str) -> str:
    r"""Write an EQ field's instruction, such as `\f(3-5,28-30)` or `\o\ac(□,√)`."""
    calls: list[tuple[str, list[str]]] = [("", [""])]
    for found in _EQ_TOKEN.finditer(re.sub(r'\\\* *("[^"]*"|\S+)', "", instruction).strip()):
        switch, options, escaped, plain = found.groups()
        if len(calls) > limits.NESTING:
            raise limits.too_deep()
        if switch or plain == "(":
            calls.append(((switch + options).lower() if switch else "(", [""]))
        elif plain == ")" and len(calls) > 1:
            drawn = _drawn(*calls.pop())
            calls[-1][1][-1] += drawn
        elif plain in (",", ";") and calls[-1][0] not in ("", "("):
            calls[-1][1].append("")
        else:
            calls[-1][1][-1] += escaped or plain
    return "".join(text for _, arguments in calls for text in arguments)


def with_fractions_apart(text: str) -> str:
    """Put a space before a fraction where needed, so that 14 and 5/28 do not read as 145/28."""
    return re.sub(rf"(?<=[A-Za-z0-9)]){FRACTION_EDGE}+(?=[A-Za-z0-9(])", " ", text).replace(
        FRACTION_EDGE, ""
    )


def _structure(tag: str, element: Any) -> str:
    def part(name: str, separator: str = "") -> str:
        return separator.join(map(equation_text, element.iterchildren(MATH + name)))

    scripts = subscript(part("sub")) + _power(part("sup"))
    match tag:
        case "f":
            return _fraction(part("num"), part("den"))
        case "sPre":
            return scripts + part("e")
        case "nary":
            return _sign(element, "chr", "∫") + scripts + part("e")
        case "rad":
            return f"{_power(part('deg'))}√{_grouped(part('e'))}"
        case "d":
            inside = part("e", _sign(element, "sepChr", "|"))
            return _sign(element, "begChr", "(") + inside + _sign(element, "endChr", ")")
        case "acc" | "bar":
            return part("e") + _sign(element, "chr", "\u0302" if tag == "acc" else "\u0304")
    return part("e") + scripts


def _sign(element: Any, name: str, default: str) -> str:
    found = element.find(f"{element.tag}Pr/{MATH}{name}")
    return default if found is None else str(found.get(f"{MATH}val", "1"))


def _drawn(switch: str, arguments: list[str]) -> str:
    first, *others = arguments = [one.strip() for one in arguments]
    if switch[0] == "f" and others:
        return _fraction(first, others[0])
    if switch[0] == "r":
        return f"{_power(first) if others else ''}√{_grouped(arguments[-1])}"
    if switch[0] == "s" and not others:
        return subscript(first) if "\\do" in switch else superscript(first)
    if switch[0] == "o" and others:
        return _overlaid(switch, first, others[0])
    return f"({' '.join(arguments)})" if switch[0] in "(b" else " ".join(arguments)


def _overlaid(switch: str, under: str, over: str) -> str:
    """Write two signs that Word prints over each other, such as a tick in a box."""
    if "\\ad" in switch:
        return over
    if under in ("□", "○") and over in _TICKED:
        return _TICKED[over]
    if under == "○" and over.isdecimal() and 0 < int(over) <= 20:
        return chr(ord("①") + int(over) - 1)
    return f"({over})" if under in ("□", "○", "△", "◇") else under + over


def _fraction(above: str, below: str) -> str:
    return f"{FRACTION_EDGE}{_grouped(above)}/{_grouped(below)}{FRACTION_EDGE}"


def _power(text: str) -> str:
    raised = superscript(text)
    return f"^{_grouped(text)}" if text[:1].isalnum() and raised in (text, f"^{text}") else raised


def _grouped(text: str) -> str:
    text = text.strip()
    return text if _SIMPLE.fullmatch(text) else f"({text})"
