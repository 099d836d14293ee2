"""The main words of critical statements in languages other than English, as patterns over folded text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ..words import fold


@dataclass(frozen=True)
class Language:
    signs: tuple[str, ...]
    dismissed: tuple[str, ...]
    """Denials, other people's affairs, bereavement and general knowledge, with the words they govern."""


SPANISH = Language(
    signs=(
        r"alergic[oa]s?|alergias?|anafila\w+|celiac[oa]|intolerante? a|intolerancia a|diabetic[oa]",
        "asmatic[oa]|epileptic[oa]|hipertens[oa]|embarazada|marcapasos|silla de ruedas|insulina|inhalador",
        "(?:tengo|tiene|padezco|padece|sufro de) (?:diabetes|asma|epilepsia|cancer|hipertension|demencia)",
        r"(?:tomo|toma) (?:\w+ ){0,3}(?:pastillas?|medicacion|medicamentos?|medicinas?)|anticoagulantes?",
        "cierra la garganta|no puedo (?:subir escaleras|respirar)|(?:soy|es) (?:sord|cieg|alcoholic)[oa]",
        "(?:meses|anos) (?:sin beber|sobri[oa])|orden de alejamiento|me maltrata(?:ba)?",
    ),
    dismissed=(
        "(?:no (?:es|estoy|esta|tengo|tiene|tomo|toma|uso|padezco)|ninguna) (?:(?! pero )[^,.;]){0,40}",
        r"no soy (?:\w{2,9}(?:ic|ac|ens)[oa]|intolerante|sord[oa]|cieg[oa])",
        "sin alergias?|alergic[oa] a (?:los lunes|las reuniones|madrugar)",
        "(?:vecin[oa]|amig[oa]|jef[ea]|companer[oa]|colega|murio|fallecio)[^,.;]{0,80}",
        "(?:las? )?alergias? [^,.;]{0,40}(?:comun|comunes|frecuentes?)",
    ),
)

FRENCH = Language(
    signs=(
        "allergiques?|d'allergies?|allergie (?:a|au|aux)|anaphylactique|c?oeliaque",
        "intolerante? (?:a|au|aux)|diabetique",
        "asthmatique|epileptique|(?:suis|est) enceinte|enceinte de|stimulateur cardiaque|fauteuil roulant",
        "(?:ai|a|souffre) (?:du |de l'|de |d'|un )(?:diabete|asthme|epilepsie|cancer|hypertension|pacemaker)",
        r"prends? (?:[\w']+ ){0,3}(?:medicaments?|comprimes?|cachets?|anticoagulants?)|insuline",
        "gorge (?:se ferme|gonfle)|(?:suis|est) (?:sourde?|aveugle|alcoolique|cardiaque)",
        "peux pas (?:monter|prendre) les escaliers|sobre depuis|(?:mois|ans) sans (?:boire|alcool)",
        "ordonnance de protection|ex (?:est|etait) violent",
    ),
    dismissed=(
        "(?:(?:suis|est|ai|n'a|prends?) (?:pas|plus)|aucune?)(?:(?! mais )[^,.;]){0,40}",
        "pas d'allergies?|allergique aux? (?:lundis?|reunions|travail)",
        "(?:voisine?|(?:mon|une?) amie?|collegue|mon patron|est morte?|decedee?)[^,.;]{0,80}",
    ),
)

GERMAN = Language(
    signs=(
        r"allergisch|\w{0,20}allergie|allergiker(?:in)?|\w{0,20}(?:unvertraglichkeit|intoleranz)|zoliakie",
        "diabetiker(?:in)?|asthmatiker(?:in)?|epileptiker(?:in)?|schwanger|herzschrittmacher|rollstuhl",
        r"(?:habe?|hat|leide an) (?:\w+ ){0,2}(?:diabetes|asthma|epilepsie|krebs|bluthochdruck|demenz)",
        r"(?:nehme|nimmt|spritze|brauche) (?:\w+ ){0,4}(?:tabletten?|medikamente?|insulin)|blutverdunner",
        "hals (?:zu|schwillt)|keine treppen|(?:bin|ist) (?:gehorlos|blind|taub|herzkrank)",
        r"alkoholiker(?:in)?|bin seit \w+ \w+ trocken|kontaktverbot|gewalttatig",
    ),
    dismissed=(
        r"kein(?:e|en|erlei)? (?!treppen)\w+(?: oder \w+)?|nicht (?:mehr )?(?:gegen \w+ |auf \w+ )?\w+",
        "gegen nichts allergisch|allergisch (?:gegen|auf) (?:montage|meetings|arbeit)",
        "(?:nachbar(?:in)?|kolleg(?:e|in)|freund|meine? chef(?:in)?|starb)\\b[^,.;]{0,80}",
    ),
)

THAI = Language(
    signs=(
        "แพ้(?:อาหาร|ยา|ถั่ว|กุ้ง|ปู|หอย|ปลา|นม|ไข่|งา|แป้ง|กลูเตน|เพนิ|ผึ้ง|ฝุ่น|ขน|เกสร|รุนแรง)|ภูมิแพ้|อาการแพ้",
        "(?:ฉัน|ผม|หนู|ลูก|ลูกชาย|ลูกสาว)แพ้(?!เกม|พนัน|เขา|เธอ|อีก|แล้ว|การ|บอล|ให้|ตลอด|ทุก)[ก-๙]",
        "เบาหวาน|หอบหืด|โรคหืด|ลมชัก|โรคหัวใจ|โรคไต|ฟอกไต|ความดัน(?:โลหิต)?สูง|มะเร็ง|โรคซึมเศร้า|โรคประจำตัว",
        "(?:กิน|ทาน|ฉีด)ยา.{0,30}(?:ทุก|วันละ)|อินซูลิน|ยาละลายลิ่มเลือด|ยาความดัน|เครื่องกระตุ้นหัวใจ",
        "ตั้งครรภ์|ตั้งท้อง|ท้องได้|รถเข็น(?:คนพิการ|ผู้ป่วย)|นั่งรถเข็น|วีลแชร์|ขึ้นบันไดไม่(?:ได้|ไหว)|หูหนวก|ตาบอด",
        "หายใจไม่ออก|คอบวม|เลิกเหล้า|ติดเหล้า|ติดยา|ทำร้ายร่างกาย",
    ),
    dismissed=(
        "ไม่(?:ได้|เคย)?(?:แพ้|เป็น|มี|ตั้ง|กินยา|ทานยา)(?:(?!แต่)[^ ]){0,30}",
        "(?:เพื่อน|หัวหน้า|เจ้านาย|ลูกค้า|เสียชีวิต)[^ ]{0,60}",
    ),
)

CHINESE = Language(
    signs=(
        "过敏|過敏|不耐受?|乳糜泻|糖尿病|哮喘|氣喘|癫痫|癲癇|心脏病|心臟病|高血压|高血壓|癌|抑郁症|憂鬱症|透析",
        "胰岛素|胰島素|华法林|降压药|每天.{0,12}[吃服].{0,10}[药藥]|毫克|起搏器|怀孕|懷孕",
        "轮椅|輪椅|失明|助听器|不能[爬上走]楼梯|[爬上]不了楼|喉咙.{0,4}肿|呼吸困难|戒酒|戒毒|家暴|保护令",
    ),
    dismissed=(
        "(?:对[^,。]{1,10})?(?:没有?|沒有?|不是|不(?=[过過]敏|对|對))(?:(?!但)[^,。]){0,14}",
        "(?:邻居|鄰居|同事|(?<![男女小])朋友|老板|老闆)[^,。]{0,40}",
        "[^,。]{0,12}(?:去世|很常见|很常見)",
    ),
)

JAPANESE = Language(
    signs=(
        "アレルギー|アナフィラキシー|エピペン|不耐症|喘息|ぜんそく|てんかん|持病|心臓病|高血圧|うつ病|認知症",
        "インスリン|ワーファリン|薬を.{0,10}飲んで|毎[日朝晩].{0,12}薬|服用|ペースメーカー|妊娠",
        "車椅子|車いす|補聴器|耳が聞こえ[なま]|目が見え[なま]|階段.{0,4}(?:無理|[上登]れ)",
        "喉が腫れ|断酒|依存症|ストーカー",
    ),
    dismissed=(
        "(?:アレルギー|喘息|糖尿病|持病|妊娠|高血圧)(?:は|が|も|では|じゃ)?(?:特に|何も)?(?:して)?"
        "(?:ありません|ない|なし|無い|いません|いない)",
        "(?:隣人|隣の人|同僚|友達|友人|上司)[^、。]{0,40}",
        "[^、。]{0,12}(?:亡くな|一般的)",
    ),
)


def _matchers(languages: Sequence[Language], edge: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    signs = "|".join(sign for language in languages for sign in language.signs)
    dismissed = "|".join(stretch for language in languages for stretch in language.dismissed)
    return re.compile(f"{edge}(?:{fold(signs)}){edge}"), re.compile(f"{edge}(?:{fold(dismissed)}){edge}")


_SPACED, _UNSPACED = _matchers((SPANISH, FRENCH, GERMAN), r"\b"), _matchers((THAI, CHINESE, JAPANESE), "")


def names_a_danger(clause: str) -> bool | None:
    """None if it has none of these words, which outrank a fitted reader that knows little but English."""
    text = fold(clause).replace("’", "'")
    found = [
        bool(signs.search(dismissed.sub(",", text)))
        for signs, dismissed in ([_SPACED] if text.isascii() else [_SPACED, _UNSPACED])
        if signs.search(text)
    ]
    return any(found) if found else None
