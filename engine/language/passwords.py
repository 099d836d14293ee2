"""Passwords, PINs and passphrases, as people give them in sentences and in commands.

Each pattern starts at a label or a command's name and looks a bounded way from it, so time is linear.
"""

import re
from collections.abc import Iterator

from .common_words import COMMON_WORDS
from .vocabulary import ENGLISH_STOP_WORDS, wordset
from .words import stem

Range = tuple[int, int]

_REACH = 240
_LABEL = re.compile(
    r"""(?<![a-z0-9_./$-])(?:
        (?P<pin>pin(?:[ -]?(?:code|number))?
            |(?:door|gate|alarm|safe|lock|padlock|locker|lockbox|keypad|garage|entry|unlock)
                \ (?:code|combination|combo))
        |pass[ -]?(?:word|phrase|code)s?|passwd|pwd?|wi-?fi\ (?:key|code|pass)|(?:seed|recovery)\ phrase
        |contraseña|mot\ de\ passe|passwort|kennwort|senha|wachtwoord|пароль
    )(?![a-z0-9_(-])|密码|密碼|パスワード|รหัสผ่าน""",
    re.VERBOSE | re.IGNORECASE,
)
_QUOTED = r"""(?:"[^"\n]{3,120}"|“[^”\n]{3,120}”|‘[^’\n]{3,120}’|`[^`\n]{3,120}`|\*\*[^*\n]{3,120}\*\*
    |(?<!\w)'[^'\n]{3,120}'(?!\w))"""
_TOKEN = re.compile(
    rf"""(?P<quoted>{_QUOTED})|\d{{1,4}}(?:[ -]\d{{1,4}}){{1,7}}(?![\w:/-])|['’]s\b|[:=：\n，。]|是|为|は|คือ
    |[^\s，。　-鿿\u0e00-\u0e7f]+""",
    re.VERBOSE,
)
_IS = wordset("is was are were be 's ’s it's it’s its : ： = - – — -> → es est ist é 是 为 は คือ")
_BECOMES = wordset("to as from")
_OPENS_A_PHRASE = wordset("for to on at of in i we you he she they that this which here there has will from")
_ASIDES = wordset("now still just actually currently simply probably always literally temporarily again : \n")
_OWNERS = wordset("my the our your his her their")
_JOINS = wordset("and but so if for on at in by btw please though until now")
_DESCRIBES = wordset("""
    weak secure insecure correct incorrect invalid valid blank empty null none nil unknown unique random
    complex lost stolen forgotten hidden shown sent given known gone broken reset unset written kept secret
    private public mandatory necessary compulsory temporary false stuck rubbish crap junk plaintext cleartext
    plain text hash string str bytes varchar robust solid lengthy tricky silly dumb stupid obsolete okay
    unsafe default undefined absent present alphanumeric numeric key up down out masked erased redacted
    security login access account user users authentication encryption ensure protect prevent verify
""")
_ADJECTIVE = re.compile(r"(?:ed|ing|ly|[ai]ble|ive|ous|ical|ial|[nr]al|ful|less|[ae]nt|n['’]t|proof)$")
_NOT_A_VALUE = re.compile(
    r"""(?:sha|md|aes|rsa|argon|pbkdf|base|utf|oauth|tls|ssl|wpa|fido|iso|rfc|[hr]s|v)-?[\d.]+[a-z]{0,4}$
    |\d[\d,.]*\+?-?(?:char|digit|bit|byte|letter|word|day|week|month|year|hour|min|sec|step|factor)
    |\d[\d,.:]*(?:st|nd|rd|th|[ap]m|m?s|fa|[kmg]b?|x|%)$|\d{1,4}[./-]\d\d?[./-]\d{1,4}$|1password$
    |[$%]\{?[a-z_]+[}%]?$|[<\[{(/~.]|--|[*x•.]+$|\w+://|[^@]+@[\w-]+\.[a-z.]+$|[\w.]+[(\[]
    |(?=.+[._/].)[a-z_]++(?:[./][a-z_]++)*+$""",
    re.VERBOSE | re.IGNORECASE,
)

_ARGUMENT = r"""(?:"([^"\n$][^"\n]{0,200})"|'([^'\n]{1,200})'|([^\s"'`$<{\[|&;=-][^\s"'`]{0,200}))"""
_LATER = r"(?![\w-])(?:[^\n|;]|(?<=\\)\n){0,300}?\s"
_COMMANDS = [
    re.compile(each, re.ASCII)
    for each in (
        rf"\b(?:mysql[a-z]{{0,6}}|mariadb(?:-[a-z]{{4,6}})?|7za?){_LATER}-p{_ARGUMENT}",
        rf"\bsshpass(?: -v)? -p ?{_ARGUMENT}",
        rf"\b(?:mongo(?:sh|dump|restore)?|(?:docker|podman|az|oc|helm registry) login){_LATER}"
        rf"-p ?{_ARGUMENT}",
        rf"\bredis-cli{_LATER}-a {_ARGUMENT}",
        rf"\b(?:sqlcmd|zip|unzip|mosquitto_[ps]ub|ipmitool){_LATER}-P ?{_ARGUMENT}",
        rf"\bldap[a-z]{{3,6}}{_LATER}-w ?{_ARGUMENT}",
        rf"\b(?:curl|https?(?= )){_LATER}(?:-[a-zA-Z]{{0,4}}[uUa] ?|--(?:proxy-)?user[ =]|--auth[ =])"
        r"""(?:"[^\s:"]{0,80}:([^"\n$][^"\n]{0,200})"|'[^\s:']{0,80}:([^'\n]{1,200})'"""
        r"""|[^\s:"']{0,80}:([^\s"'`$<{\[/][^\s"'`]{0,200}))""",
        rf"\bsmbclient{_LATER}-U ?[^\s%]{{1,80}}%{_ARGUMENT}",
        rf"\bhtpasswd -[a-zA-Z]{{0,4}}b[a-zA-Z]{{0,4}} \S{{1,200}} \S{{1,80}} {_ARGUMENT}",
        rf"(?<![\w-])--?(?:[a-z]{{1,12}}-){{0,2}}(?:store|key|require)?pass(?:word|wd|phrase|in|out)?"
        rf"(?:=| +(?!(?:flag|option|argument|parameter|switch|to|is|and|or|in|on|for)\b))"
        rf"(?:pass:|(?!pass:|env:|file:)){_ARGUMENT}",
        rf"(?:PASS(?:WORD|WD|PHRASE)|SSHPASS|_PASS|_PWD|_PIN|REDISCLI_AUTH)={_ARGUMENT}(?<![,)(\]])"
        r"(?![^\s\"'`])",
        r"(?i:identified (?:with \w{1,40} )?by|with (?:login |encrypted )?password) '([^'\n]{1,200})'",
        r"""\becho ["']?[\w.-]{1,40}:([^\s"'$]{1,200})["']? ?\| ?(?:sudo )?chpasswd""",
        rf"\becho {_ARGUMENT} ?\| ?sudo -S",
    )
]


def in_commands(text: str) -> Iterator[Range]:
    for command in _COMMANDS:
        for match in command.finditer(text):
            yield match.span(match.lastindex or 0)


def in_sentences(text: str) -> Iterator[Range]:
    for label in _LABEL.finditer(text):
        after = _tokens(text, label.end(), label.end() + _REACH, 14)
        yield from _after(label, after)
        if not after or _word(after[0]) in _JOINS | _OPENS_A_PHRASE or not after[0][0][0].isalpha():
            yield from _before(label, _tokens(text, max(0, label.start() - 100), label.start(), 50)[-7:])


def is_common(word: str) -> bool:
    """Whether a word, in lower case, is likelier to describe a password than to be one."""
    return word in _DESCRIBES or word in ENGLISH_STOP_WORDS or stem(word) in COMMON_WORDS


def _tokens(text: str, start: int, end: int, most: int) -> list[re.Match[str]]:
    return [token for token, _ in zip(_TOKEN.finditer(text, start, end), range(most), strict=False)]


def _word(token: re.Match[str]) -> str:
    return token[0].lower().rstrip(",:") or token[0]


def _after(label: re.Match[str], tokens: list[re.Match[str]]) -> Iterator[Range]:
    """As in "the password for the router is …". Further from the label, a value must look more like one."""
    words = [_word(token) for token in tokens]
    link, near = "", True
    for at, (token, word) in enumerate(zip(tokens, words, strict=True)):
        if word in _IS or word in _BECOMES or (link and word in _ASIDES):
            link = link if link in _IS and word not in _BECOMES else word
            continue
        if word in ("\n", "|"):
            return
        if at == 0 and word not in _OPENS_A_PHRASE and word.strip("*").isalpha():
            near = False  # It is a password manager, or a password policy.
        if (link or at == 0) and (value := _value(label, token, near=near and (link in _IS or at < 2))):
            yield value
            if link != "from":
                return
        elif near and link in ("is", "was", "'s", "’s", "to", ":") and (plain := _plain(label, tokens, at)):
            yield plain
            return
        if token[0][-1] in ".?!。" and not {"it", "it's", "it’s", "its"} & set(words[at + 1 : at + 2]):
            return
        pair = bool(link) and words[at + 1 : at + 2] in (["/"], ["and"])  # A name, and then its password.
        near = near and link not in _IS
        link = "and" if pair or (link == "and" and word in ("/", "and")) else ":" * token[0].endswith(":")


def _before(label: re.Match[str], tokens: list[re.Match[str]]) -> Iterator[Range]:
    """As in "… is my bank password", or "use … as the PIN"."""
    words = [_word(token) for token in tokens]
    for at in range(len(words) - 1, 0, -1):
        if words[at] in ("is", "was", "as", "for"):
            owned = at + 1 == len(words) or words[at + 1] in _OWNERS or words[at + 1].endswith(("'s", "’s"))
            token, opens = tokens[at - 1], at == 1 or words[at - 2] == "use" or words[at - 2][-1] in ".!?\n"
            if not owned or token[0][-1] in ".?":
                return
            if value := _value(label, token, near=words[at] != "for"):
                yield value
            elif opens and words[at] != "for" and not label["pin"] and _is_plain(token[0]):
                yield token.span()
            return
        if words[at][-1] in ".!?\n" or (words[at] in ENGLISH_STOP_WORDS and words[at] not in _OWNERS):
            return


def _bare(token: re.Match[str]) -> Range:
    """Without quotes, or the sentence's punctuation. A last "!" may well belong to a password."""
    start, end = token.span()
    if token["quoted"]:
        edge = 2 if token[0].startswith("**") else 1
        return start + edge, end - edge
    return start, start + len(token[0].rstrip(".,;:?)\"'`”’"))


def _value(label: re.Match[str], token: re.Match[str], *, near: bool) -> Range | None:
    """A token whose shape or quotes give it away."""
    start, end = _bare(token)
    value = token.string[start:end]
    core = value.rstrip("!")
    if len(core) < 3 or _NOT_A_VALUE.match(core):
        return None
    if (digits := re.sub("[ -]", "", core)).isdecimal():
        is_year = re.fullmatch(r"(?:19|20)\d\d", core) and not (near and label["pin"])
        found = len(digits) >= 4 and not is_year and (near or bool(label["pin"]))
        return (start, start + len(core)) if found else None
    if token["quoted"] and near and not label["pin"] and not token[0].startswith("**"):
        says = _LABEL.search(core) or core.lower() in _DESCRIBES or core.lower() == "required"
        if not (says or core[0] in " ,:;)" or core[-1] in " :"):
            return start, end
    if " " in core or not re.search(r"[^\W\d_]", core):
        return None
    mixed = re.search(r"\d", core) and len(core) >= (4 if near else 6)
    odd = re.search(r"\w[!@#$%^&*+?]+\w", core) or (near and re.search(r"[a-z]{2}[A-Z]|\w[#$%&*@]$", core))
    chained = near and core.count("-") >= 2 and not ENGLISH_STOP_WORDS & set(core.lower().split("-"))
    return (start, end) if mixed or (not label["pin"] and (odd or chained)) else None


def _is_plain(word: str) -> bool:
    word = word.lower()
    return (
        len(word) >= 4
        and word.isalpha()
        and not (is_common(word) or _ADJECTIVE.search(word) or _LABEL.match(word))
    )


def _plain(label: re.Match[str], tokens: list[re.Match[str]], at: int) -> Range | None:
    """Bare words that end the clause: an uncommon one, or several that make no sentence."""
    words: list[str] = []
    end = 0
    for token in tokens[at:]:
        word = token[0].rstrip(".,;!?")
        if not word or token[0] == "\n" or (words and word.lower() in _JOINS):
            break
        if not word.isalpha() or word.lower() in ENGLISH_STOP_WORDS:
            return None
        words.append(word)
        end = token.start() + len(word)
        if word != token[0]:
            break
    if label["pin"] or not words or (at and _word(tokens[at - 1]) == "to" and len(words) > 1):
        return None
    several = (
        all(map(str.islower, words[1:]))
        and len(words) >= (2 if "phrase" in label[0].lower() else 3)
        and not _ADJECTIVE.search(words[0])
    )
    found = 2 * sum(map(_is_plain, words)) >= len(words) if several else all(map(_is_plain, words))
    return (tokens[at].start(), end) if found else None
