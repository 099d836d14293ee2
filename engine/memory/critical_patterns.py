"""How critical statements are put in English.

Patterns read a statement's outline: its words and commas with one space between, each listed phrase replaced
by the name of its kind. "Sesame closes my throat" is "ALLERGEN closes my throat", so a pattern cannot see a
listed word, only its kind. `~` stands for up to four words. Every repetition is bounded.
"""

_WHOSE = "(?:my|his|her|their)"
_WHOM = "(?:me|him|her|them|KIN)"
_TAKES = "(?:take|takes|taking|give|gives|gets|needs?|inject|injects|prescribed|on|started|switched to)"
_NUMBER = r"(?:\d+|an?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+ty|half)"
_NAMED = "(?:ALLERGY|CONDITION|DRUG|AID|PREGNANCY)"
_STEPS = "(?:stairs|steps|staircases?|escalators?)"
_FILLER = "(?:any|an?|the|my|his|her|known|food|drug|longer|actually|really|had|have|been|be|history|of|need)"

DISMISSED = (
    # Figures of speech.
    r"ALLERGY to (?:\S+ )?(?:meetings?|mornings?|mondays?|work|exercise|effort|commitment|drama|nonsense"
    "|bullshit|small talk|paperwork|spreadsheets?|emails?|deadlines?|housework|chores|cardio|jargon|hype"
    "|authority|change|stupidity|routine|buzzwords|being|doing|getting|waking|paying|bad|gym|idea|OUTSIDER)",
    "ALLERGY (?:of|for|towards?) (?!ALLERGEN)[a-z]+",
    "(?:CONDITION|REACTION) (?:from |with )?(?:laughing|laughter|boredom|pride|excitement)",
    # Denials, and what is over.
    "(?:no|not|never|zero|isnt|arent|wasnt|(?:dont|doesnt|didnt) (?:have|need|use)|negative for|ruled out"
    f"|used to|(?:grew|grown) out of|outgrew|outgrown) (?:(?:{_FILLER}|ALLERGEN|REMEDY) ){{0,4}}"
    r"(?:ALLERGY|CONDITION|PREGNANCY|AID)(?: (?:or|nor) \S+| ALLERGY)?",
    "(?:no|dont have(?: any| an?)?) (?:ORGAN|medical|health|mobility) (?:conditions?|problems?|issues?)",
    "(?:not|never|isnt|dont|doesnt|no longer) (?:currently )?(?:on|takes?|taking|needs?) ~ (?:MEDICINE|DRUG)",
    f"(?:nobody|no one|none of) ~ (?:has|have|is|are) ~ {_NAMED}",
    f"{_NAMED} ~ ~ (?:(?:grew|grown) out of|outgrew|came back negative|was negative)",
    # Bereavement.
    r"(?:CONDITION ~ )?(?<!nearly )(?<!almost )(?:died|passed away)(?: (?!i |im |ive )\S+){0,12}",
    r"(?:lost (?:my|our) KIN|(?:my|our) late KIN)(?: (?!i |im |ive )\S+){0,12}",
    # Other people's affairs, until the speaker comes back to their own.
    r"OUTSIDER(?: (?!(?:i|im|ive|my|we|our) |(?:makes?|gives?|puts?|sends?|hits?|stalking) me )\S+){0,40}",
)
"""Stretches that do not count, whatever they contain."""

_REACTIONS = (
    f"(?:closes?|closed|shuts?|tightens?|REACTION|blocks?) (?:up )?{_WHOSE} (?:throat|airways?|windpipe)",
    "(?:throat|airways?|windpipe) ~ (?:closes?|closed|closing|shuts?|tightens?|REACTION|seizes|constricts)",
    "(?:lips?|tongue|face|eyes|mouth) ~ (?:REACTION|balloons?|blows? up)",
    f"(?:ALLERGEN|REMEDY) ~ (?:makes?|gives?|gave|brings?|leaves?) {_WHOM} ~ (?:REACTION|ill|sick|CONDITION)",
    "(?:ALLERGEN|REMEDY) ~ (?:and|or|,) (?:i|ill|im|he|she|hes|shes) ~ (?:REACTION|HOSPITAL|die|collapses?)",
    "(?:REACTION|HOSPITAL) ~ (?:if|when|whenever|from|after|around|near) ~ (?:ALLERGEN|REMEDY)",
    "REACTION ~ (?:if|whenever) (?:i|im|he|she|hes|shes)",
    "(?:breaks?|broke|comes?|came|me|him|her) out in ~ REACTION",
    f"(?:puts?|sends?|sent|lands?|landed) {_WHOM} (?:straight )?(?:in|into|to) (?:the )?"
    "(?:HOSPITAL|er|a e|shock)",
    f"(?:ALLERGEN|REMEDY) ~ (?:kills?|killed) {_WHOM}",
    "(?:ALLERGEN|REMEDY) ~ (?:fatal|deadly|lethal|dangerous|life threatening) (?:for|to) (?:me|my|him|her)",
    "(?:reacts?|reacted|reactions?) (?:really |very )?(?:badly|severely) to",
    "(?:reacts?|reacted|reactions?|sensitive|sensitivity) to ~ (?:ALLERGEN|REMEDY|DRUG)",
    "(?:ALLERGEN|REMEDY) sensitivity",
    "CANNOT (?:have|eat|take|touch|tolerate|digest|be given|be near|be around|go near|VICE) ~ "
    "(?:ALLERGEN|REMEDY|DRUG)",
    "(?:no|never give|dont give) ~ (?:ALLERGEN|REMEDY) (?:for (?:me|my KIN|him|her) , ever|ever)",
    f"(?:never|not|dont) (?:ever )?give {_WHOM} ~ (?:REMEDY|DRUG|ALLERGEN)",
    "(?:must|have to|has to|strictly|told to) (?:avoid|stay off|stay away from) ~ (?:ALLERGEN|REMEDY)",
    "(?:carry|carries) (?:an?|two|my|his|her) pens? ~ ALLERGEN|ALLERGEN ~ ~ (?:carry|carries) ~ pens?",
    "(?:carry|carries) (?:adrenaline|epinephrine|glucose|naloxone)",
    "(?:flashing|flickering|strobe|strobing|strobes) ~ (?:sets?|triggers?|gives?|brings?|fits?)",
)

_MEDICATION = (
    r"\d+ (?:mg|mcg|μg|milligrams?|micrograms?)",
    rf"{_TAKES} \d+ (?:units|ml) ~ (?:DAILY|DRUG|MEDICINE|before)",
    f"{_TAKES} ~ (?:MEDICINE|REMEDY) ~ DAILY",
    f"(?:MEDICINE|REMEDY) ~ for (?:{_WHOSE} |the )?(?:ORGAN|CONDITION|anxiety|cholesterol|fits|nerves)",
    "(?:ORGAN|anxiety|cholesterol|water) MEDICINE",
    f"(?:im|am|is|hes|shes|been|me|him|her) on (?:{_WHOSE} |some |new |DAILY )?MEDICINE(?<!my MEDICINE)",
    "(?:take|takes|taking) (?:my|his|her|DAILY|prescribed) MEDICINE (?:at|before|after|with|or)",
    f"(?:miss|misses|skip|skips|without) ~ MEDICINE ~ (?:i|he|she|{_WHOSE})",
    f"(?:upped|raised|lowered|doubled|halved|increased|reduced|changed) {_WHOSE} MEDICINE",
    f"DAILY ~ (?:or|otherwise) (?:else )?(?:{_WHOSE} ORGAN|(?:i|he|she) ~ (?:REACTION|CONDITION|fits?))",
    f"DAILY ~ (?:for|keeps?) {_WHOSE} (?:ORGAN|CONDITION)(?! health)",
    "little (?:white|blue|pink|yellow) (?:ones?|MEDICINE) ~ DAILY",
    "inject (?:myself|him|her)|injects (?:himself|herself)|(?:im|am|is) on (?:the MEDICINE|oxygen|REMEDY)$",
    "DOCTOR ~ (?:put|has|started) (?:me|him|her) on",
    "DOCTOR (?:says|said|told me|warned me) ~ (?:never|CANNOT|avoid|stay off)",
)

_CONDITIONS = (
    f"(?:i|ive|im|hes|shes|KIN) (?:(?:have|has|had|got|am|is|was|also|an?|been) ){{0,3}}"
    rf"(?:(?:severe|mild|bad|chronic|severely|very|type \S+|ALLERGEN|REMEDY) ){{0,2}}(?:ALLERGY|CONDITION)",
    "ALLERGY to (?:ALLERGEN|REMEDY|DRUG)",
    "(?:i|ive|im|was|got|been|is|recently|just) diagnosed (?:with|as)",
    "(?:im|am|is|hes|shes|have|has) (?:a )?type (?:1|2|one|two)(?! [a-z]{5})",
    "(?:have|has|got|with) (?:ms|pots|eds|als|me CONDITION)(?= ,| and| so|$)",
    "(?:have|has|got|my|with|from|in|stage \\S+) ~ (?:ORGAN|chronic|eating|anxiety|panic|CONDITION) "
    "(?:[a-z]+ )?(?:condition|disease|failure|disorder|defect|problems?|issues?|illness|injury|pain)",
    "(?:weak|bad|dodgy|failing|enlarged|only one|only have one|only has one|no|without a) ORGAN(?! rate)",
    "(?:ORGAN|marrow|organ) (?:transplant|bypass|surgery)",
    f"{_WHOSE} ORGAN ~ (?:failing|removed|crashes|drops|spikes|too high|too low|dangerously|doesnt work)",
    "blood (?:doesnt|wont|does not) clot|(?:chokes?|aspirates?) on|CANNOT swallow",
    r"(?:metal|titanium|steel) (?:plates?|rods?|pins?|screws?) in|implanted|CANNOT ~ mri|an implant in",
    f"{_NUMBER} SPAN (?:PREGNANCY|along)|(?:im|am|is|were|are) expecting(?: (?:a KIN|KIN|our|in)|$)",
    "(?:KIN is|KIN|babys) due (?:in|on|at)",
)

_ACCESS = (
    f"CANNOT (?:do|manage|climb|use|take|handle|get up|walk up|go up) ~ {_STEPS}",
    f"{_STEPS} (?:are|is) ~ (?:impossible|no go|beyond me|out of the question|not an option|too much for)",
    "needs? ~ (?:step free|ramp|grab (?:rails|bars)|roll in shower|hoist|level access|sign language)",
    "CANNOT (?:walk|stand) (?:for )?(?:far|long|more than|very|unaided|without)",
    "(?:im|am|is|hes|shes) (?:(?:profoundly|totally|completely|partially|nearly|going) )?"
    "(?:deaf|blind|disabled|paralysed|paralyzed|nonverbal|non verbal|housebound)(?= ,| and| so| in| from|$)",
    "(?:deaf|blind) (?:in (?:one|my|his|her)|since|from birth)|lip ?reads?|read lips",
    "(?:use|uses|need|needs|walks? with) (?:a|my|his|her) (?:cane|walker|AID)|walks? with a (?:stick|frame)",
    f"lost {_WHOSE} (?:left |right )?(?:leg|arm|sight|hearing)|mobility (?:issues|problems)",
)

_RECOVERY = (
    "(?:im|am|been|is|got|stay|staying|stayed|getting|SPAN) (?:clean and )?sober|my sobriety",
    "SPAN (?:clean|dry)(?= ,| now| today| and| this| from| off|$)",
    f"(?:sober|been clean|im clean|^clean) (?:since|for {_NUMBER}|{_NUMBER} SPAN)",
    "SPAN (?:without|off|since) (?:an? |the |my last |i last had a )?(?:VICE|drop|bottle|REMEDY)(?! of)",
    "(?:havent|not|hasnt) (?:had|touched|placed) (?:an? )?(?:VICE|drop) (?:in|since|for)",
    "(?:im|am|is|been|SPAN) in recovery(?! mode)|recovering (?:alcoholic|addict|gambler|VICE)",
    "(?:im|am|is) an? (?:alcoholic|addict)|addicted to (?:VICE|REMEDY|DRUG|MEDICINE)",
    "(?:VICE|REMEDY) (?:addiction|problem|addict)|(?:go to|attend|my|in) (?:aa|na)(?! batter)|out of rehab",
    "self harm|self harming|suicidal|suicide attempt|relapsed",
)

_SAFETY = (
    "(?:abusive|violent) (?:ex|KIN)|(?:restraining|protective|protection|non molestation|no contact) order",
    "(?:ex|KIN) ~ (?:abusive|violent|stalks|stalking|stalked|threatened|threatens|abused)",
    "(?:ex|he|KIN) ~ (?:used to (?:hit|beat|hurt)|hits) me",
    "(?:CANNOT|never|not) (?:ever )?(?:know|find out|learn|be told) (?:where (?:i|we)|(?:my|our) ~ address)",
    "(?:my|have a) stalker|stalking me|being stalked|hiding from my|witness protection|womens refuge",
    "(?:fled|escaped|survivor of|survived|victim of) ~ (?:abuse|violence)",
)

SIGNS = (*_REACTIONS, *_MEDICATION, *_CONDITIONS, *_ACCESS, *_RECOVERY, *_SAFETY)
"""Each says that something is at stake."""

NAMED = (_NAMED,)
"""Things that are critical to whoever has them, and only a topic to anyone else."""

HINTS = (
    "REMEDY|MEDICINE|ALLERGEN|REACTION|ORGAN|HOSPITAL|DOCTOR|VICE|CANNOT",
    f"{_STEPS}|ex|throat|chest|blood|breathe?|knees?|hips?|legs?|sober|sponsor|fits|unsafe|pain|surgery",
)
"""Words that mean little alone, but lower what is asked of the probe."""

TOPICAL = (
    "research|researching|study|studies|studying|essay|thesis|paper|article|book|novel|documentary|podcast",
    "film|movie|episode|lecture|course|exam|presentation|report|project|app|startup|company|statistics",
    "charity|fundraiser|fundraising|awareness|donated?|volunteer|volunteering|volunteered|campaign|advocacy",
    "nurse|pharmacist|paramedic|ward|sells?|treats?|prescribe|speciali[sz]es?|teach|work (?:as|in|on|with)",
    "common|commonly|usually|typically|often|worldwide|percent|millions?|affects|causes?|contains?",
    "(?:learn|learning|read|reading|writing|heard|know|information|more) (?:about|on)|risk of|prevent",
    f"^(?:the |an? )?(?:ALLERGEN )?{_NAMED} (?:is|are|can|was|were|has|have)",
    "you|your|youre",
)
"""Talk about a subject, as work or as general knowledge."""

PERSONAL = ("i|im|ive|id|me|my|our|hes|shes|he|she|his|her|KIN", rf"^(?:\S+ ){{0,4}}{_NAMED}")
"""The statement is about someone, or so clipped that it can only be about its speaker."""
