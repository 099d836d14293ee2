"""Signs that a sentence asks for a reminder in words that the English grammar cannot read."""

import unicodedata

from .patterns import one_of, pattern

_SPACED = {
    "Spanish": """recu[eé]rd[ae](?:me|nos)(?:l[oa])?, recorda[rd]?me, record[aá]me, me recuerd[ae]s,
        me (?:puedes|podr[ií]as) (?:recordar|avisar), av[ií]s[ae]me, avisarme, despi[eé]rtame, recordatorio,
        haz ?me acordar, haceme acordar, una alarma""",
    "Portuguese": """lembr[ae][ -]me, lembrar-me, (?<!eu )me lembr[ae], (?:pode|podes|poderia) me lembrar,
        avis[ae]-me, me (?:avis[ae]|acord[ae]), lembrete""",
    "French": """rappel+ez?[ -](?:le[ -])?(?:moi|nous), (?:tu|vous|peux|pouvez|pourrais|de) me rappel+e[rsz],
        fai(?:s|tes)[ -]moi penser, me faire penser, (?:pr[ée]viens|r[ée]veille)[ -]moi, un rappel""",
    "Italian": "ricorda(?:mi|melo|temi|rmi), mi ricordi, avvisami, svegliami, promemoria",
    "Catalan": "recorda'm, recorda-m'ho, avisa'm, recordatori",
    "Romanian": "(?:re)?aminte[sșş]te[ -]?mi, s[aă][ -]mi (?:re)?aminte[sșş]ti, adu[ -]mi aminte",
    "German": r"""(?<!ich )erinnere? (?:mich|uns), erinner(?:st du|n sie) mich,
        (?:du|sie) mich (?:\S{1,30} ){0,12}erinnern, (?:eine|neue) erinnerung, erinnerung(?=:| für| um),
        wecke? mich""",
    "Dutch": r"""(?<!ik )herinner (?:me|mij), je (?:me|mij) (?:\S{1,30} ){0,12}herinneren,
        help (?:me|mij) (?:\S{1,30} ){0,8}(?:herinneren|onthouden), een herinnering""",
    "Nordic": "påminn(?:a|e)? m[ie]g, min[dn]e? m[ie]g (?:om|på), påmin[dn]else, muistuta, muistuttaa minua",
    "Polish": "przypomnij, przypominaj, przypomnisz, mi przypomnie[cć], przypomnienie, obud[zź] mnie",
    "Czech and Slovak": "p[rř]ipome[nň](?:te)?, p[rř]ipom[ií]nej, p[rř]ipom[ií]nku, pripom[ií]naj",
    "Croatian and Serbian": "pods(?:j)?eti me, подсети ме",
    "Hungarian": "eml[eé]keztess(?:en)?, eml[eé]keztet[oő]t",
    "Russian, Ukrainian and Bulgarian": """напомни(?:те|шь|ть)?, напоминай(?:те)?, напоминание, разбуди,
        нагадай(?:те)?, нагадуй, нагадати, нагадування, напомняй""",
    "Greek": "(?:υπεν)?θ[υύ]μι[σζ][εέ] μου, μου (?:υπεν)?θυμ[ιί]σεις, υπενθ[υύ]μιση",
    "Turkish": "hat[ıi]rlat(?:[ıi]r|sana|abilir|[ıi]n|[ıi]c[ıi])?, beni uyand[ıi]r",
    "Indonesian and Malay": "ingatkan, ingetin, ingatin, pengingat",
    "Vietnamese": "nhắc (?:tôi|mình|em|anh|tớ|nhở), nhac (?:toi|minh), lời nhắc",
    "Filipino": "ipaalala, paalalahanan",
    "Swahili": "nikumbushe, kunikumbusha",
    "Hindi in Latin letters": "yaa?d dila(?:na|o|dena|do)?",
}
_JOINED = {
    "Chinese": "提醒我, 提醒一下, 个提醒, 個提醒, 置提醒, 定提醒, 叫我起床, 叫醒我",
    "Japanese": "リマインド, リマインダー, 思い出させて(?!くれた), 知らせて, 起こして(?!しま|い)",
    "Korean": "리마인드, 리마인더, 상기시켜, 알림 ?(?:설정|맞춰|해|줘), 깨워 ?[줘주], [에고] 알려 ?[줘주]",
    "Thai": "เตือน(?:ฉัน|ผม|หนู|เรา|ให้|ด้วย|หน่อย), ช่วยเตือน, ตั้งเตือน",
    "Arabic": "ذكّ?ري?ني, فكّ?رني, تذكير",
    "Persian and Urdu": "یادآوری, یادم بی?نداز, یاد دلا",
    "Hebrew": "תזכירי? לי, הזכר לי, להזכיר לי, תזכורת",
    "Indian": "याद दिला, रिमाइंडर, आठवण कर, মনে করিয়ে, நினைவூட்ட, గుర్తు ?చేయ",
}
"""Scripts without spaces, or with particles and marks that join on to a word."""
_REQUEST = pattern(
    unicodedata.normalize(
        "NFC", rf"\b{one_of(','.join(_SPACED.values()))}\b|{one_of(','.join(_JOINED.values()))}"
    )
)
_OF_TIME = pattern(r"""
    \d|[^\W\da-z]|\b(?:(?:second|minute|hour|night|week|weekend|fortnight|month|quarter|year|morning|afternoon
    |evening|holiday|time)(?:s|ly)?|\w{0,9}days?|daily|every|each|next|until|twice|noon|midnight|dawn|dusk
    |sunrise|sunset|easter|christmas|thanksgiving|eve|spring|summer|autumn|winter|o'?clock)\b
""")


def asks_in_another_language(sentence: str) -> bool:
    return bool(_REQUEST.search(unicodedata.normalize("NFC", sentence)))


def may_name_a_time(sentence: str) -> bool:
    """It has a figure, an English word of time, or letters that English does not use."""
    return bool(_OF_TIME.search(sentence))
