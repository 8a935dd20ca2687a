"""Office equations (OMML) written on one line: (a+b)/2, x², √(2g)."""

from typing import Any

from mcq_studio.documents.characters import bracketed, lowered, raised
from mcq_studio.documents.office import name_of, value_of


def equation_text(element: Any) -> str:
    name = name_of(element)
    if name == "t":
        return element.text or ""
    if name in ("del", "moveFrom") or name.endswith("Pr"):
        return ""
    children = [(name_of(child), equation_text(child)) for child in element]
    parts = dict(children)
    operands = [text for child, text in children if child in ("e", "mr", "oMath")]
    base = parts.get("e", "")
    scripts = lowered(parts.get("sub", "")) + raised(parts.get("sup", ""))
    match name:
        case "f":
            return f"{bracketed(parts.get('num', ''))}/{_divisor(parts.get('den', ''))}"
        case "sSup" | "sSub" | "sSubSup":
            return base + scripts
        case "sPre":
            return scripts + base
        case "rad":
            return f"{raised(parts.get('deg', ''))}√{_divisor(base)}"
        case "nary":
            return f"{_sign(element, 'chr', '∫')}{scripts} {base}"
        case "d":
            inside = _sign(element, "sepChr", "|").join(operands)
            return _sign(element, "begChr", "(") + inside + _sign(element, "endChr", ")")
        case "func":
            return parts.get("fName", "") + (base if base.startswith("(") else f" {base}")
        case "limLow":
            return base + lowered(parts.get("lim", ""))
        case "acc":
            return base + _sign(element, "chr", "\u0302")
        case "bar":
            return bracketed(base) + "\u0305"
        case "mr":
            return ", ".join(operands)
        case "m" | "eqArr" | "oMathPara":
            return "; ".join(operands)
    return "".join(text for _, text in children)


def _divisor(term: str) -> str:
    """1/2a would be misread, so only a number or one symbol goes without brackets."""
    return f"({term})" if term.isalnum() and len(term) > 1 and not term.isdigit() else bracketed(term)


def _sign(element: Any, setting: str, default: str) -> str:
    value = value_of(element, f"{name_of(element)}Pr/{setting}")
    return default if value is None else value
