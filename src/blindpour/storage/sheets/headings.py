"""What a heading says about the cells under it."""

import re
from functools import cache, lru_cache

from blindpour.languages import Language, current_language, pgettext, speaking
from blindpour.storage.names import name_key
from blindpour.storage.sheets.dates import readings
from blindpour.storage.sheets.vocabulary import ASPECTS, EVERYONE, FILLER, OVERVIEWS, RANKS, ROLES

GROUP = "taster_group"  # replaces the heading that the user gave for the tasters' groups
_ROLE_OF = {word: role for role, known in ROLES.items() for word in known}
_SYMBOLS = {"#": "glass", "%": "fact", "€": "price", "$": "price", "£": "price"}
_SYMBOLS |= dict.fromkeys(("ø", "⌀", "∅", "σ", "∑", "x̄", "μ"), "summary")
_RANGE = r"\d+ ?(?:-|–|to|bis|[aà]) ?\d+|(?:/|out of|\bsur|\bsobre) ?[\d.,]+"
_ASIDE = re.compile(
    rf"\(.*?\)|{_RANGE}|[\d.,]+ ?(?:[mc]?l|k?g|oz)\b|(?:/|per |pro )l\b|['’]s\b|\b[dl]['’]", re.IGNORECASE
)
_UNIT = re.compile(r"[(\[] ?(?:°[CF]?|[mc][lL]|[mk]?g|g/[lL]|oz) ?[)\]]$")  # [G] is a glass
SCALE_HINT = re.compile(rf"\s*[(\[](?:{_RANGE})[^()\[\]]*[)\]]", re.IGNORECASE)
_ASKING = re.compile(
    r"^(?:(?:(?:how|what|please)\b.*?\b)?(?:rate|like|give|score)|how (?:was|is))\s+(?:the\s+)?",
    re.IGNORECASE,
)
_DEFAULT_TAB = re.compile(
    r"(sheet|tabelle|feuil|feuille|hoja|foglio|blad|ark|planilha|лист|data|scores|form responses)? ?\d?",
    re.IGNORECASE,
)
_TRIM = " -–—_:.,?/|"


@lru_cache(maxsize=2**14)
def words(text: str) -> tuple[str, ...]:
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", text[:200])
    return tuple(re.findall(r"[^\W\d_]+|\d+", " ".join(map(name_key, spaced.split()))))


def role(heading: str) -> str | None:
    """A key of `ROLES`, if every word is known: "Beer price" has a role, and "Ann Price" has none."""
    return _known_role(heading) or _translated_role(words(heading))


def _translated_role(found: tuple[str, ...]) -> str | None:
    return _translated_roles(current_language.get()).get(found)


@cache
def _translated_roles(language: Language) -> dict[tuple[str, ...], str]:
    """The headings that a catalogue adds, so that a new language needs no change to the vocabulary."""
    english = "taster, sample, glass, score, note, brought by, date, price, style, origin, category, total"
    with speaking(language):
        # TRANSLATORS: the usual column headings of a score sheet, which /import then knows. Keep the order
        # and the commas, and put a slash between headings that mean the same: "taster/judge, sample/beer".
        own = pgettext(
            "sheet headings",
            "taster, sample, glass, score, note, brought by, date, price, style, origin, category, total",
        )
    roles = zip(own.split(","), map(_known_role, english.split(",")), strict=False)
    return {words(one): says for some, says in roles for one in some.split("/") if says and words(one)}


@lru_cache(maxsize=2**14)
def _known_role(heading: str) -> str | None:
    if heading in (GROUP, "tasting_number", "anonymous"):  # the last two are an export's
        return heading
    first, _, rest = heading.strip().lower().partition(" ")
    if first in _SYMBOLS and (not rest or (first != "#" and role(rest))):
        return _SYMBOLS[first]
    found = words(_ASIDE.sub(" ", heading[:200]))
    if joined := _ROLE_OF.get("".join(found)):
        return joined
    if not all(word in _ROLE_OF or word in FILLER for word in found):
        return (
            "fact" if _UNIT.search(heading) and len(heading) < 20 and not re.search(r"\d", heading) else None
        )
    roles = {_ROLE_OF[word] for word in found if word in _ROLE_OF}
    if roles == {"sample", "glass"}:  # "Beer no."
        return "glass"
    if roles == {"sample", "score"} and found[0] in ("which", "what"):  # "Which beer are you rating?"
        return "sample"
    return next((role for role in ROLES if role in roles), None)


def mentioned(heading: str) -> set[str]:
    """The roles of whichever words are known."""
    return set(filter(None, (_ROLE_OF.get(word) or _translated_role((word,)) for word in words(heading))))


def names_a_tasting(title: str) -> bool:
    """As a date does, or a word such as "night"."""
    return bool(readings(title)) or "tasting" in mentioned(title)


def is_summary(name: str) -> bool:
    return role(name) == "summary" or name_key(name) in EVERYONE


def is_overview(tab: str) -> bool:
    """Whether it is named as "Summary" and "All-time stats 2024" are, and "Members' choice" is not."""
    telling = {word for word in words(tab) if word not in FILLER | {"time"} and not word.isdigit()}
    return bool(telling) and telling <= OVERVIEWS


def is_default_tab(name: str) -> bool:
    return bool(_DEFAULT_TAB.fullmatch(name))


def is_initials(label: str) -> bool:
    return len(label) == 2 and label.isalpha() and label.isupper()


def is_aspect(text: str) -> bool:
    """A word for what was recorded, rather than for whom or what."""
    return (key := name_key(text)) in ASPECTS or key in RANKS or role(text) in ("score", "note")


def speaks_of_scores(heading: str) -> bool:
    """As "Aroma" and "How was the taste?" do, and as few names do."""
    return is_aspect(heading) or "score" in mentioned(heading) or not ASPECTS.isdisjoint(words(heading))


def split_heading(heading: str) -> tuple[str, str]:
    """A name, and what is recorded under it: "Ann score", "Notes on Stout", "Rate these [Stout]"."""
    text = SCALE_HINT.sub("", heading)
    if bracket := re.fullmatch(r"(.+?) ?\[(.+)\]", text):  # how forms export a grid question
        question, inner = bracket.groups()
        if is_aspect(inner):
            return question.strip(_TRIM), inner
        return inner, next(filter(is_aspect, words(question)), question)
    if (asking := _ASKING.match(text)) and not text[asking.end() :].startswith(("for ", "of ", "-")):
        return text[asking.end() :].strip(_TRIM), "score"
    last = re.fullmatch(r"(.+?)(?:['’]s)?[ \-–—_:.(]+((?:tasting )?\w+)[)?:]?", text, re.IGNORECASE)
    if last and is_aspect(last[2]):
        return last[1], last[2]
    joint = r"[ \-–—_:.]+(?:(?:for|on|of|about|from|von|zu|de|sur|sobre) )?"
    opening = rf"(?:any |your )?((?:tasting )?[^\W_]+){joint}(.+?)\??"
    if (first := re.fullmatch(opening, text, re.IGNORECASE)) and is_aspect(first[1]):
        return first[2], first[1]
    return text, ""
