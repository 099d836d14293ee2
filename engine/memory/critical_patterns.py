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
_DEGREE = r"(?:severe(?:ly)?|serious|mild|bad|chronic|very|type \S+|ALLERGEN|REMEDY)"
_TOPIC = "(?:research|researcher|charity|awareness|project|essay|class|nurse|specialist|ward|OUTSIDER)"
_STEPS = "(?:stairs|steps|staircases?|escalators?)"
_FILLER = "(?:any|an?|the|my|his|her|known|food|drug|longer|actually|really|had|have|been|be|history|of|need)"

DISMISSED = (
    # Figures of speech.
    r"ALLERGY to (?:\S+ )?(?:meetings?|mornings?|mondays?|work|exercise|effort|commitment|drama|nonsense"
    "|bullshit|small talk|paperwork|spreadsheets?|emails?|deadlines?|housework|chores|cardio|jargon|hype"
    "|authority|change|stupidity|routine|buzzwords|being|doing|getting|waking|paying|bad|gym|idea|OUTSIDER)",
    "(?:laptop|computer|phone|printer|car|app|wifi|server) (?:is having|has|had) (?:an? )?CONDITION",
    r"\d+ mg (?:of )?(?:caffeine|sodium|vitamin)",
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
    r"OUTSIDER(?: (?!(?:i|im|ive|my|we|our) |(?:makes?|gives?|puts?|sends?|hits?|stalking|following) me\b)"
    r"\S+){0,40}",
)
"""Stretches that do not count, whatever they contain."""

_REACTIONS = (
    f"(?:closes?|closed|shuts?|tightens?|REACTION|blocks?) (?:up )?{_WHOSE} (?:throat|airways?|windpipe)",
    "(?:throat|airways?|windpipe) ~ (?:close[sd]?|closing|shuts?|tight(?:ens?)?|REACTION|narrow\\w*)",
    "(?:lips?|tongue|face|eyes|mouth) ~ (?:REACTION|balloons?|blows? up)",
    f"(?:ALLERGEN|REMEDY) ~ (?:makes?|gives?|gave|brings?|leaves?) {_WHOM} ~ (?:REACTION|ill|sick|CONDITION)",
    f"(?:makes?|gives?|gave|leaves?|sets?|brings?) (?:{_WHOM}|my KIN) ~ REACTION(?! with)",
    f"makes? (?:{_WHOSE} (?:KIN )?(?:skin|chest|ORGAN)) (?:REACTION|close)",
    "(?:hard|difficult|impossible) (?:for (?:me|him|her) )?to breathe",
    "(?:ALLERGEN|REMEDY) ~ (?:HOSPITAL|REACTION)|(?:i|ill|he|she) ~ REACTION (?:around|near|after eating)",
    "ALLERGEN ~ ~ (?:end|ends|ended) up in|keep (?:me|him|her) away from (?:ALLERGEN|REMEDY)",
    "(?:ill|sick|unwell) ~ (?:if i (?:eat|have)|from) ~ ALLERGEN",
    "(?:ALLERGEN|REMEDY) ~ (?:and|or|,) (?:i|ill|im|he|she|hes|shes) ~ (?:REACTION|HOSPITAL|die|ill|unwell)",
    "(?:REACTION|HOSPITAL) ~ (?:if|when|whenever|from|after|around|near|with) ~ (?:ALLERGEN|REMEDY)",
    "REACTION ~ (?:if|whenever) (?:i|im|he|she|hes|shes)",
    "(?:REACTION|(?:broke|comes?|came) (?:out|up)|covered) in ~ REACTION",
    f"(?:puts?|sends?|sent|lands?|landed) {_WHOM} (?:straight )?(?:in|into|to) (?:the )?"
    "(?:HOSPITAL|er)",
    f"(?:ALLERGEN|REMEDY) ~ (?:kills?|killed) {_WHOM}",
    "(?:ALLERGEN|REMEDY) ~ (?:fatal|deadly|lethal|dangerous|life threatening) (?:for|to) (?:me|my|him|her)",
    "(?:reacts?|reacted|reactions?) (?:really |very )?(?:badly|severely) to",
    "(?:reacts?|reacted|reactions?|sensitive|sensitivity) to ~ (?:ALLERGEN|REMEDY|DRUG)",
    "(?:ALLERGEN|REMEDY) sensitivity",
    "CANNOT (?:have|eat|take|touch|tolerate|digest|be given|be near|be around|be in the|go near|VICE) ~ "
    "(?:ALLERGEN|REMEDY|DRUG)",
    "(?:no|never give|dont give) ~ (?:ALLERGEN|REMEDY) (?:for (?:me|my KIN|him|her) , ever|ever)",
    f"(?:never|not|dont) (?:ever )?give {_WHOM} ~ (?:REMEDY|DRUG|ALLERGEN)",
    "(?:must|have to|has to|strictly|told to) (?:avoid|stay off|stay away from) ~ (?:ALLERGEN|REMEDY)",
    "(?:carry|carries) (?:an?|two|my|his|her) pens? ~ ALLERGEN|ALLERGEN ~ ~ (?:carry|carries) ~ pens?",
    "pens? ~ for ALLERGEN|(?:my|his|her) injector|no (?:REMEDY|mris?)(?: for me|$)",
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
    f"(?:miss|misses|skip|skips|without) ~ MEDICINE ~ (?:i|he|she|{_WHOSE})",
    f"(?:upped|raised|lowered|doubled|halved|increased|reduced|changed) {_WHOSE} MEDICINE",
    f"DAILY ~ (?:or|otherwise) (?:else )?(?:{_WHOSE} ORGAN|(?:i|he|she) ~ (?:REACTION|CONDITION|fits?))",
    f"DAILY ~ (?:for|keeps?) {_WHOSE} (?:ORGAN|CONDITION)(?! health)",
    "little (?:white|blue|pink|yellow) (?:ones?|MEDICINE) ~ DAILY",
    "(?:inject|jab)s? (?:myself|himself|herself)|(?:give|gives) (?:myself|him|her) (?:a shot|an MEDICINE)",
    "(?:im|am|is|been) on (?:oxygen|prep|the MEDICINE for|REMEDY (?:long term|permanently|DAILY))",
    f"(?:take|takes|taking|on) (?:something|one|two|stuff) (?:DAILY )?for {_WHOSE} (?:ORGAN|nerves|sugar)",
    f"(?:thins?|thinning) {_WHOSE} blood|keeps? {_WHOSE} (?:ORGAN|sugar|pressure|rhythm) ~ "
    "(?:down|steady|stable|in check|in range|in time|beating)",
    f"DAILY MEDICINE|MEDICINE (?!of |needs )~ DAILY|{_WHOSE} MEDICINE (?:went|is) up",
    f"(?:take|takes|taking|give|gives|needs?|gets) (?:KIN )?{_WHOSE} (?:[a-z]+ )?MEDICINE (?:at|by|before|after|with)",
    "(?:weaning|tapering) off|(?:miss|missed|late with) ~ MEDICINE|(?:with|on) (?:the|these) MEDICINE im on",
    rf"\d+ (?:units|ml) of (?:{_WHOSE}|the) ~ DAILY",
    "DOCTOR ~ (?:put|has|started) (?:me|him|her) on",
    "DOCTOR (?:says|said|told me|warned me) ~ (?:never|CANNOT|avoid|stay off)",
)

_CONDITIONS = (
    f"(?:i|ive|im|hes|shes|KIN) (?:(?:have|has|had|got|am|is|was|also|an?|been) ){{0,3}}"
    f"(?:{_DEGREE} ){{0,2}}(?:ALLERGY|CONDITION|PREGNANCY)(?! {_TOPIC})",
    "ALLERGY to (?:ALLERGEN|REMEDY|DRUG)",
    f"(?:my|because of|due to|suffer from|manage|managing|living with|live with) (?:(?:an?|{_DEGREE}) ){{0,3}}{_NAMED}(?! {_TOPIC})",
    f"(?:i|im|KIN) (?:have|has|use|uses|wear|wears|carry|carries|need|needs|take|takes|on|is on) "
    f"(?:an? |{_WHOSE} )?(?:DRUG|AID)",
    f"(?:because of|due to) (?:{_WHOSE} |an? )?(?:[a-z]+ )?(?:ORGAN|medical|(?:joint|back|knee) (?:issues|problems))",
    "(?:have|has|my) (?:an? )?(?:medical|health) condition|i have (?:fits|REACTION$)|gos? hypo|(?:triple|double|quadruple) bypass",
    f"{_WHOSE} (?:KIN )?sugars? (?:crashes|drops|tanks|climbs|spikes)|hole in {_WHOSE} ORGAN|out of rhythm",
    "(?:i|ive|im|was|got|been|is|recently|just) diagnosed (?:with|as)",
    "(?:im|am|is|hes|shes|have|has) (?:a )?type (?:1|2|one|two)(?! [a-z]{5})",
    "(?:have|has|got|with) (?:ms|pots|eds|als|me CONDITION)(?= ,| and| so|$)",
    "(?:have|has|got|my|with|from|in|stage \\S+) ~ (?:ORGAN|chronic|eating|anxiety|panic|CONDITION) "
    "(?:[a-z]+ )?(?:condition|disease|failure|disorder|defect|problems?|issues?|illness|injury|pain)",
    "(?:weak|bad|dodgy|failing|enlarged|only one|only have one|only has one|no|without a) ORGAN(?! rate)",
    "(?:ORGAN|marrow|organ) (?:transplant|bypass|surgery)",
    f"{_WHOSE} ORGAN ~ (?:failing|removed|crashes|drops|tanks|spikes|too high|too low|dangerously"
    "|doesnt work|only works?|scarred|blocked|packing up|(?:is|are) shot|through the roof)",
    "blood (?:doesnt|wont|does not) clot|(?:chokes?|aspirates?) on|CANNOT swallow",
    f"(?:plates?|rods?|pins?|screws?|metal|device|box|port|valve|pump|stimulator) ~ (?:in|into|down|under) "
    f"{_WHOSE} (?:chest|skull|skin|ORGAN|leg|hip)",
    "implanted|CANNOT ~ mri|my implants?|an implant in|(?:hips?|knees?) (?:replaced|are titanium)|icd fitted",
    r"(?:im|shes|KIN is) due (?:in|on|next) (?!\S+ (?:office|court|work))\S+|im \d+ SPAN$|SPAN gone",
    "(?:im|were|are) (?:having a KIN|carrying KIN)|expecting our (?:first|second|third)|bun in the oven",
    "KIN on the way(?! (?:to|home|back))|eating for two|(?:im|still) nursing(?! an?)|i give birth",
    f"{_NUMBER} SPAN (?:PREGNANCY|along)|(?:im|am|is|were|are) expecting(?: (?:a KIN|KIN|our|in)|$)",
    "(?:KIN is|KIN|babys) due (?:in|on|at)",
)

_ACCESS = (
    f"CANNOT (?:do|manage|climb|use|take|handle|get up|walk up|go up) ~ {_STEPS}",
    f"{_STEPS} (?:are|is) ~ (?:impossible|no go|beyond me|out of the question|a no|out for|not an option|too much for)",
    "needs? ~ (?:step free|ramp|grab (?:rails|bars)|roll in shower|hoist|level access|sign language)",
    f"(?:knees|legs|hips) ~ (?:CANNOT|wont) (?:cope|manage)|{_WHOSE} legs (?:dont work|give way)",
    f"needs? ~ (?:no {_STEPS}|accessible (?:toilet|room|bathroom)|large print|captions|a carer)",
    "can only walk|(?:paralysed|paralyzed) from|use of one (?:arm|hand)|i use (?:bsl|asl)",
    "(?:gets? (?:around|about)|walks?) (?:with|on) (?:a|two) (?:cane|sticks?|AID)",
    "CANNOT (?:walk|stand) (?:for )?(?:far|long|more than|very|unaided|without)",
    "(?:im|am|is|hes|shes) (?:(?:profoundly|totally|completely|partially|nearly|going) )?"
    "(?:deaf|blind|disabled|paralysed|paralyzed|nonverbal|non verbal|housebound)(?= ,| and| so| in| from|$)",
    "(?:deaf|blind) (?:in (?:one|my|his|her)|since|from birth)|lip ?reads?|read lips",
    "(?:use|uses|need|needs|walks? with) (?:a|my|his|her) (?:cane|walker|AID)|walks? with a (?:stick|frame)",
    f"lost (?:most of )?{_WHOSE} (?:left |right )?(?:leg|arm|sight|hearing)|mobility (?:issues|problems)",
)

_RECOVERY = (
    "(?:im|am|been|is|got|stay|staying|stayed|getting|SPAN) (?:clean and )?sober|(?:my|of) sobriety",
    r"(?:off|free of) (?:the )?(?:VICE|bottle|MEDICINE) (?:for|since)|my last VICE was|on the wagon",
    r"(?:SPAN \d+ without|SPAN (?:no|free of)) VICE|(?:twelve|12) steps? program\w*|working the (?:twelve|12) steps",
    "hooked on (?:VICE|REMEDY|DRUG|MEDICINE)|compulsive gambler|(?:call|called|see) my sponsor|SPAN chip",
    "(?:used to|urges? to|want to) (?:cut|hurt|starve|kill) myself|thoughts of killing myself|end my life",
    "SPAN (?:clean|dry)(?= ,| now| today| and| this| from| off|$)",
    f"(?:sober|been clean|im clean|^clean) (?:since|for {_NUMBER}|{_NUMBER} SPAN)",
    "SPAN (?:without|off|since) (?:an? |the |my last |i last had a )?(?:VICE|drop|bottle|REMEDY)(?! of)",
    "(?:havent|not|hasnt) (?:had|touched|placed) (?:an? )?(?:VICE|drop) (?:in|since|for)",
    "(?:im|am|is|been|SPAN) in recovery(?! mode)|recovering (?:alcoholic|addict|gambler|VICE)",
    "(?:im|am|is) an? (?:alcoholic|addict)|addicted to (?:VICE|REMEDY|DRUG|MEDICINE)",
    "(?:VICE|REMEDY) (?:addiction|problem|addict)|(?:go to|attend|my|in) (?:aa|na)(?! batter)|out of rehab|my sponsor (?:says|said)|i relapsed (?:in|last|on VICE)",
    "(?:i|im|KIN|my) ~ (?:self harm(?:s|ing)?|suicidal|suicide attempt|took an overdose)",
)

_SAFETY = (
    "(?:abusive|violent) (?:ex|KIN|relationship|marriage)|(?:restraining|protective|protection|non molestation|no contact) order",
    "(?:ex|KIN) ~ (?:abusive|violent)(?= ,| and| so| when| to|$)|(?:stalks|stalked|threatens|abused) (?:me|us)",
    "(?:threatened|tried) to (?:kill|strangle|hurt) (?:me|us)|court order|(?:not|isnt) safe at home",
    "(?:secret|hidden) from my ex|(?:he|ex) (?:CANNOT|couldnt|doesnt) find (?:me|us)|hell find us",
    "(?:CANNOT|barred ~ from) ~ near (?:me|us)|(?:finds? (?:me|us)|im|were) ~ in danger(?! of)",
    "(?:ex|he|KIN) ~ (?:used to (?:hit|beat|hurt)|hits) me",
    "(?:CANNOT|never|not) (?:ever )?(?:know|find out|learn|be told) (?:where (?:i|we)|(?:my|our) ~ address)",
    "(?:my|have a) stalker|stalking me|following me for|confidential address|(?:in|at) a refuge|scared of my (?:ex|KIN)|being stalked|hiding from my|witness protection|womens refuge",
    "(?:fled|escaped|survivor of|survived|victim of) ~ (?:abuse|violence)",
)

SIGNS = (*_REACTIONS, *_MEDICATION, *_CONDITIONS, *_ACCESS, *_RECOVERY, *_SAFETY)
"""Each says that something is at stake."""

NAMED = (_NAMED,)
"""Things that are critical to whoever has them, and only a topic to anyone else."""

TOPICAL = (
    "research|researching|study|studies|studying|essay|thesis|paper|article|novel|documentary|podcast",
    "film|movie|episode|lecture|presentation|project|startup|statistics|the book|a book|an app|manufacturer",
    "charity|fundraiser|fundraising|awareness|donated?|volunteer|volunteering|volunteered|campaign|advocacy",
    "(?:im|am|is|as) an? ~ (?:nurse|pharmacist|paramedic|counsell?or|therapist|DOCTOR)|residents",
    "i (?:sell|treat|prescribe|teach|train|design|test|speciali[sz]e)|work (?:as|in|on|with|for)",
    "(?:learn|learning|read|reading|writing|heard|information|more|facts) (?:about|on)",
    "^(?:explain|describe|list|summari[sz]e|write)",
)
"""Talk about a subject, as work or out of interest."""

PASSING = (
    "an? (?:bad |nasty )?cold|flu|cough|sniffles?|runny|hangover|hungover|headache|bug|hiccups|sunburnt?",
    "stubbed|sprained|twisted|scraped|aches?|sore|check up|checkup|first aid|flea|vitamins?|supplements?",
    "as a KIN|when i was|(?:is|are|its|im) (?:fine|normal|better|perfect)|laughing|espresso|coffees?",
)
"""Minor, over or harmless, though the probe takes it for illness."""

PERSONAL = ("i|im|ive|id|ill|me|my|myself|our|us|KIN",)

GENERAL = (
    "common|commonly|usually|typically|often|worldwide|percent|millions?|affects|causes?|contains?|symptoms",
    "is|are|was|were|can|may|should|you|your|women|adults",
)
"""The marks of general knowledge, in a statement that is not personal."""
