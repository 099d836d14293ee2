"""What the talk around a document says of it: its name, and which version is meant."""

import re

from .caches import cached
from .patterns import one_of, pattern
from .words import fold, terms

_ENDINGS = one_of("""
    py,pyi,ipynb,js,jsx,mjs,ts,tsx,vue,svelte,java,kt,scala,go,rs,c,h,cc,cpp,hpp,cs,swift,rb,php,pl,lua,r,jl,dart,
    ex,hs,sh,ps1,bat,sql,html,css,scss,xml,json,yaml,yml,toml,ini,cfg,conf,tf,proto,gradle,md,rst,tex,txt,csv,
    tsv,pdf,docx,ino,asm,zig,nim,elm,erl,clj,ml,fs,vb,f90,sas,rmd,qmd,gd,glsl,sol,scad,cmake,nix,graphql,svg,bib,
    typ,org,adoc,jsonl,less,astro,zsh
""")
FILE_NAME = re.compile(
    rf"(?<![\w./-])(?:[\w./-]{{0,56}}\w\.(?i:{_ENDINGS})|(?:Docker|Make|Gem|Jenkins)file)(?![\w(]|\.\w)"
)
_KINDS = one_of("""
    abstract,agenda,agreement,announcement,application,article,bio,blurb,brief,chapter,contract,cv,description,
    document,draft,e-mail,email,essay,eulogy,invitation,letter,lyrics,manuscript,memo,newsletter,outline,paper,
    pitch,poem,policy,post,proposal,readme,release,report,resume,scene,script,sermon,song,spec,specification,
    speech,statement,story,syllabus,thesis,toast
""")
_KIND_TERMS = frozenset(terms(_KINDS))
_A_KIND = pattern(
    rf"\b(?:an?|the|my|our|this) ((?:[\w-]+ ){{0,3}}{_KINDS}\b(?: (?:to|for|on|about)(?: [\w'-]+){{1,4}})?)"
)
_WRITE = pattern(r"\b(?:write|draft|compose|prepare|create|put together)\b")
_REVISE = pattern(r"""
    \b(?:re(?:write|word|phrase|vise|draft|work|do|move|place)|edit|shorte[nr]|longer|tighten|expand|polish|proofread
    |change|update|fix|add|cut|drop|mention|take out|make (?:it|this|that|the)|too \w+|more \w+|less \w+)\b
""")
_ABOUT_ANOTHER = pattern(r"\b(?:for|of|from|like|than|against|uses?|using|imports?|tests?|with)\W{1,3}$")
_CALLED = pattern(
    r"\b(?:(?:sav|stor|put|nam|call)\w* (?:it|this|that)|(?:it|this|that)(?:'s| is) (?:called|in))\b"
)
_COMMENT = re.compile(r"\s*(?:#|//|--|/\*|<!--)\s*(?:file(?:name)?:\s*)?", re.IGNORECASE)

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_EDITION = r"(?:version|draft|revision|attempt|variant|rewrite)"
_NTH = pattern(rf"\b(?:({'|'.join(_ORDINALS)}|original)|(\d{{1,3}})(?:st|nd|rd|th)) (?:\w+ )?{_EDITION}\b")
_NUMBERED = pattern(rf"\b(?:{_EDITION} #?|v)(\d{{1,3}})\b(?!\.\d)")
ORIGINAL = pattern(r"\b(?:the|my) original\b")
PREVIOUS = pattern(rf"\b(?:previous|earlier|older|old|prior) {_EDITION}\b|\b(?:{_EDITION}|the one) before\b")
A_VERSION = pattern(rf"\b{_EDITION}s?\b")
_DESCRIBED = pattern(rf"""
    \b(?:the|that|your|my) (?!current|latest|final|new)((?:[\w-]+ ){{0,3}}){_EDITION}\b
    ((?: (?:with|that|which|where|using)(?: [\w-]+){{1,5}})?)
""")
CHANGES = pattern(r"""
    \bwhat(?:'s| \w+){0,3} (?:changed|different)\b|\bwhat did (?:we|you|i) change\b
    |\b(?:diff|(?:changes|differences?) (?:since|between|from))\b
""")
SHOW = pattern(r"""
    ^\W*(?:(?:please|can you|could you|now) )*(?:show|print|display|open|paste|(?:give|send) me
    |(?:what|where)(?:'s| is| was) (?:the|my|our) (?:latest|current|\w+ (?:version|draft))|(?:the )?latest)\b
""")


def commissions(request: str) -> bool:
    """Whether it asks for a piece of writing."""
    verb = _WRITE.search(request)
    return bool(verb and _A_KIND.search(request, verb.end(), verb.end() + 120))


def revises(request: str) -> bool:
    return bool(_REVISE.search(request))


def kind_named(talk: str) -> str:
    """Such as "Cover letter for the museum"."""
    match = _A_KIND.search(talk)
    return match[1][0].upper() + match[1][1:] if match else ""


def file_meant(talk: str) -> str:
    """The one file that this talk is about, and not one that it only refers to."""
    names = {
        m[0]
        for m in FILE_NAME.finditer(talk)
        if not _ABOUT_ANOTHER.search(talk[max(0, m.start() - 12) : m.start()])
    }
    return names.pop() if len(names) == 1 else ""


def file_label(lead: str, code: str) -> str:
    """The file name that stands just above some code, or in a comment on its first line."""
    if (comment := _COMMENT.match(code)) and (
        name := FILE_NAME.match(code[comment.end() : comment.end() + 80])
    ):
        return name[0]
    name = file_meant(lead)
    return name if name and len(lead.rpartition(name)[2].split()) <= 3 else ""


def file_called(talk: str) -> str:
    """The name in "I saved it as …"."""
    return file_meant(talk) if _CALLED.search(talk) else ""


def same_name(a: str, b: str) -> bool:
    a, b = fold(a), fold(b)
    return bool(a) and (a == b or a.endswith(f"/{b}") or b.endswith(f"/{a}"))


@cached(16)
def _files_and_terms(text: str) -> tuple[tuple[str, ...], frozenset[str]]:
    """One message is tried against every name."""
    return tuple(FILE_NAME.findall(text)), frozenset(terms(text))


def naming(text: str, name: str) -> float:
    """How surely a message names a document: 0 if it does not, and 2 if by its very name."""
    is_file = FILE_NAME.fullmatch(name.rpartition(" ")[2])
    files, said = _files_and_terms(text)
    if is_file and files:
        return 2.0 * any(same_name(is_file[0], each) for each in files)
    stem = name.rpartition("/")[2].rpartition(".")[0] or name if is_file else name
    own = set(terms(stem))
    if not (shared := own & said):
        return 0
    share = len(shared) / len(own)
    if len(shared) > 1 and share > 0.6:
        return 1 + share
    # What it would be called for short.
    heads = (own & _KIND_TERMS) | set(terms(" ".join(re.findall(r"\b[A-Z]{2,}\b", name))))
    heads |= spelt if len(spelt := {term for term in own if not term.isdigit()}) == 1 else set[str]()
    definite = re.findall(
        r"\b(?:the|my|our|that|this|latest|current)(?=((?: [\w'-]+){1,3}))", text, re.IGNORECASE
    )
    return 0.5 + share if heads.intersection(terms(" ".join(definite))) else 0


def ordinals(text: str) -> list[int]:
    """Such as the 2 of "the second draft"."""
    found = [(word.lower(), digits) for word, digits in _NTH.findall(text)]
    return [
        int(digits) if digits else _ORDINALS.index(word) + 1 if word in _ORDINALS else 1
        for word, digits in found
    ]


def description(text: str) -> list[str]:
    """The terms that pick a version out, as in "the rhyming draft" or "the version with a cache"."""
    return terms(" ".join(words for match in _DESCRIBED.findall(text) for words in match))


def version_numbers(text: str) -> list[int]:
    return [int(number) for number in _NUMBERED.findall(text)]
