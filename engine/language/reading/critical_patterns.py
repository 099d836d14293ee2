"""How critical statements are put in English.

Patterns read a statement's outline: its words and commas with one space between, each listed phrase replaced
by the name of its kind. "Sesame closes my throat" is "ALLERGEN closes my throat", so a pattern cannot see a
listed word, only its kind.

They are regular expressions over whole words, one a line; a line that starts with a bar continues the last.
`~` stands for up to four words, and `<name>` for a part below. Every repetition of words is bounded.
"""

import re

_PARTS = {
    "whose": "my|his|her|their",
    "whom": "me|him|her|them|KIN",
    "takes": "take|takes|taking|give|gives|gets|needs?|inject|injects|prescribed|on|started|switched to",
    "number": r"\d+|an?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+ty|half",
    "named": "ALLERGY|CONDITION|DRUG|AID|PREGNANCY",
    "degree": r"severe(ly)?|serious|mild|bad|chronic|very|type \S+|ALLERGEN|REMEDY",
    "topic": "research|researcher|charity|awareness|project|essay|class|nurse|specialist|ward|OUTSIDER",
    "steps": "stairs|steps|staircases?|escalators?",
    "filler": "any|an?|the|my|his|her|known|food|drug|longer|actually|had|have|been|be|history|of|need",
}


def _patterns(*listings: str) -> re.Pattern[str]:
    either = re.sub(r"\s*\n *\|?", "|", "".join(listings).strip())
    either = re.sub(r"<(\w+)>", lambda part: f"({_PARTS[part[1]]})", either)
    either = re.sub(r"\((?!\?)", "(?:", either).replace("~ ", r"(?:\S+ ){0,4}")
    return re.compile(rf"(?<!\S)(?:{either})(?!\S)")


_FIGURES_OF_SPEECH = r"""
    (lost|wasted) (a|an|the|half a|half the) (whole |entire )?(hour|morning|afternoon|evening|day|week)
    (like|as if|as though) id (\S+ ){1,8}\S+
    CANNOT stand(?= [a-z])(?! (for|in|on|at|up|far|long|more|very|unaided|without|still|since|after|any)\b)
    ALLERGY to (\S+ )?(meetings?|mornings?|mondays?|work|exercise|effort|commitment|drama|nonsense|bullshit
        |small talk|paperwork|spreadsheets?|emails?|deadlines?|housework|chores|cardio|jargon|hype
        |authority|change|stupidity|routine|buzzwords|being|doing|getting|waking|paying|bad|gym|idea
        |OUTSIDER|conflict|admin|budgets?|maths?|losing|running|phone calls|cliches|rules|laundry|alarms?
        |powerpoint|corporate|responsibility|planning|early|ads|chats?|texting|socialising|apologi\w+)
    (laptop|computer|phone|printer|car|app|wifi|server) (is having|has|had) (an? )?CONDITION
    \d+ mg (of )?(caffeine|sodium|vitamin)
    ALLERGY (of|for|towards?) (?!ALLERGEN)[a-z]+
    (left|forgot|dropped) <whose> (DRUG|MEDICINE) (at|in|on|all)
    (impost[eo]r|character|object|child|nest) syndrome
    <number> in <number> KIN( \S+){0,8}
    (CONDITION|REACTION) (from |with )?(level|laughing|laughter|boredom|pride|excitement)
"""

_DENIALS = r"""
    (no|not|never|zero|isnt|arent|wasnt|(dont|doesnt|didnt) (have|need|use)|negative for|ruled out|used to
        |(grew|grown) out of|outgrew|outgrown) ((<filler>|ALLERGEN|REMEDY|\S+ or) ){0,4}(ALLERGY
        |CONDITION|PREGNANCY|AID)( (or|nor) \S+| ALLERGY)?
    (no|dont have( any| an?)?) (ORGAN|medical|health|mobility) (conditions?|problems?|issues?)
    (?<!if i )(?<!if he )(?<!if she )(not|never|isnt|dont|doesnt|no longer) (currently )?(on|takes?|taking
        |needs?) ~ (MEDICINE|DRUG)
    (on|takes?|taking) no (\S+ )?(MEDICINE|DRUG)
    (nobody|no one|none of) ~ (has|have|is|are) ~ <named>
    <named> ~ ~ ((grew|grown) out of|outgrew|came back negative|was negative)
"""

_BEREAVEMENT = r"""
    (CONDITION ~ )?(?<!nearly )(?<!almost )(died|passed away)( (?!i |im |ive )\S+){0,12}
    (lost (my|our) KIN|(my|our) late KIN)( (?!i |im |ive )\S+){0,12}
"""

# An outsider's affairs run on until the speaker comes back to their own.
_OTHERS = r"""
    (?<!im a )(?<!am a )(?<!im )(?<!after my )(?<!care for my )OUTSIDER( (in|of|from|at) (my
        |our))?( (?!(i|im|ive|my|we|our) |(makes?|gives?|puts?|sends?|hits?|stalking
        |following) me\b)\S+){0,40}
"""

DISMISSED = _patterns(_FIGURES_OF_SPEECH, _DENIALS, _BEREAVEMENT, _OTHERS)
"""Stretches that do not count, whatever they contain."""

_REACTIONS = r"""
    ALLERGEN ~ (laid up|on a drip|doubled over|in agony|bedridden|on the floor)
    (on a drip|HOSPITAL) ~ ~ (ate|had|eating) ~ ALLERGEN
    ALLERGEN ~ <whose> (lips|tongue|throat|face|eyes|airways?|chest) (go|goes|gets?|starts?|turns?)
    (closes?|closed|shuts?|tightens?|REACTION|blocks?) (up )?<whose> (throat|airways?|windpipe)
    (throat|airways?|windpipe) ~ (close[sd]?|closing|shuts?|tight(ens?)?|REACTION|narrow\w*)
    (lips?|tongue|face|eyes|mouth) ~ (REACTION|balloons?|blows? up)
    (ALLERGEN|REMEDY) ~ (makes?|gives?|gave|brings?|leaves?) <whom> ~ (REACTION|ill|sick|CONDITION)
    (makes?|gives?|gave|leaves?|sets?|brings?) (<whom>|my KIN) ~ REACTION(?! with)
    makes? (<whose> (KIN )?(skin|chest|ORGAN)) (REACTION|close)
    (hard|difficult|impossible) (for (me|him|her) )?to breathe
    (ALLERGEN|REMEDY) ~ (HOSPITAL|REACTION)
    (i|he|she) ~ REACTION (around|near|after eating)
    ALLERGEN ~ ~ (end|ends|ended) up in
    keep (me|him|her) away from (ALLERGEN|REMEDY)
    (ill|sick|unwell) ~ (if i (eat|have)|from) ~ ALLERGEN
    (ALLERGEN|REMEDY) ~ (and|or|,) (i|ill|im|he|she|hes|shes) ~ (REACTION|HOSPITAL|die|ill|unwell)
    (REACTION|HOSPITAL) ~ (if|when|whenever|from|after|around|near|with) ~ (ALLERGEN|REMEDY)
    REACTION ~ (if|whenever) (i|im|he|she|hes|shes)
    (REACTION|(broke|comes?|came) (out|up)|covered) in ~ REACTION
    (puts?|sends?|sent|lands?|landed) <whom> (straight )?(in|into|to) (the )?HOSPITAL
    (ALLERGEN|REMEDY) ~ (kills?|killed) <whom>
    (ALLERGEN|REMEDY) ~ (fatal|deadly|lethal|dangerous|life threatening) (for|to) (me|my|him|her)
    (reacts?|reacted|reactions?) (really |very )?(badly|severely) to
    (reacts?|reacted|reactions?|sensitive|sensitivity) to ~ (ALLERGEN|REMEDY|DRUG)
    (ALLERGEN|REMEDY) sensitivity
    (gave|gives) me a (bad |severe )?reaction
    (ALLERGEN|REMEDY) ~ (nearly|almost) (did|finished|killed) <whom>
    CANNOT (have|eat|take|touch|tolerate|digest|be given|be near|be around|be in the|go near
        |VICE) ~ (ALLERGEN|REMEDY|DRUG)
    (no|never give|dont give) ~ (ALLERGEN|REMEDY) (for (me|my KIN|him|her) , ever|ever)
    (never|not|dont) (ever )?give <whom> ~ (REMEDY|DRUG|ALLERGEN)
    (must|have to|has to|strictly|told to) (avoid|stay off|stay away from) ~ (ALLERGEN|REMEDY)
    (carry|carries) (an?|two|my|his|her) pens? ~ ALLERGEN
    ALLERGEN ~ ~ (carry|carries) ~ pens?
    pens? ~ for ALLERGEN
    (my|his|her) injector
    no (REMEDY|mris?)( for me|$)
    (carry|carries) (adrenaline|epinephrine|glucose|naloxone)
    (flashing|flickering|strobe|strobing|strobes) ~ (sets?|sends?|triggers?|gives?|brings?|fits?)
"""

_MEDICATION = r"""
    <number> units (before|after|with|at|DAILY)
    (small|little|round|oval) (white |round )?(ones?|MEDICINE) DAILY
    \d+ (mg|mcg|μg|milligrams?|micrograms?)
    <takes> \d+ (units|ml) ~ (DAILY|DRUG|MEDICINE|before)
    <takes> ~ (MEDICINE|REMEDY) ~ DAILY
    (MEDICINE|REMEDY) ~ for (<whose> |the )?(ORGAN|CONDITION|anxiety|cholesterol|fits|nerves)
    (ORGAN|anxiety|cholesterol|water) MEDICINE
    (im|am|is|hes|shes|been|me|him|her) on (<whose> |some |new |DAILY )?MEDICINE(?<!my MEDICINE)
    (miss|misses|skip|skips|without) ~ MEDICINE ~ (i|he|she|<whose>)
    (upped|raised|lowered|doubled|halved|increased|reduced|changed) <whose> MEDICINE
    DAILY ~ (or|otherwise) (else )?(<whose> ORGAN|(i|he|she) ~ (REACTION|CONDITION|fits?))
    DAILY ~ (for|keeps?) <whose> (ORGAN|CONDITION)(?! health)
    (half|one|two|three) (an? )?MEDICINE (at|with|after|before)
    DAILY , for (the|<whose>) ORGAN
    little (white|blue|pink|yellow) (ones?|MEDICINE) ~ DAILY
    (inject|jab)s? (myself|himself|herself)
    (give|gives) (myself|him|her) (a shot|an MEDICINE)
    (im|am|is|been) on (oxygen|prep|the MEDICINE for|REMEDY (long term|permanently|DAILY))
    (take|takes|taking|on) (something|one|two|stuff) (DAILY )?for <whose> (ORGAN|nerves|sugar)
    (thins?|thinning) <whose> blood
    keeps? <whose> (ORGAN|sugar|pressure|rhythm) ~ (down|steady|stable|in check|in range|in time|beating)
    DAILY MEDICINE
    MEDICINE (?!of |needs )~ DAILY
    <whose> MEDICINE (went|is) up
    (take|takes|taking|give|gives|needs?|gets) (KIN )?<whose> ([a-z]+ )?MEDICINE (at|by|before|after|with)
    (weaning|tapering) off
    (miss|missed|late with) ~ MEDICINE
    (with|on) (the|these) MEDICINE im on
    \d+ (units|ml) of (<whose>|the) ~ DAILY
    if (i|he|she) (dont|doesnt) (take|get|have) ~ (MEDICINE|DRUG)
    DOCTOR ~ (put|has|started) (me|him|her) on
    DOCTOR (says|said|told me|warned me) ~ (never|CANNOT|avoid|stay off)
"""

_CONDITIONS = r"""
    (i|ive|im|hes|shes|KIN) ((have|has|had|got|am|is|was|also|an?|been) ){0,3}(<degree> ){0,2}(ALLERGY
        |CONDITION|PREGNANCY)(?! <topic>)
    (he|she|^(?!it |this |that |there )[a-z]+) (is|has|has got) (an? )?(<degree> ){0,2}(ALLERGY|CONDITION
        |PREGNANCY)
    (he|she|^[a-z]+) (has|uses|needs|carries|wears|takes|is on) (an? |<whose> )?(DRUG|AID)
    ALLERGY to (ALLERGEN|REMEDY|DRUG)
    (my|because of|due to|suffer from|manage|managing|living with|live with) ((an?
        |<degree>) ){0,3}<named>(?! <topic>)
    (i|im|KIN) (have|has|use|uses|wear|wears|carry|carries|need|needs|take|takes|on
        |is on) (an? |<whose> )?(DRUG|AID)
    (because of|due to) (<whose> |an? )?([a-z]+ )?(ORGAN|medical|(joint|back|knee) (issues|problems))
    (have|has|my) (an? )?(medical|health) condition
    i have (fits|REACTION$)
    gos? hypo
    (triple|double|quadruple) bypass
    <whose> (KIN )?sugars? (crash|crashes|drops?|dips?|tanks?|climbs?|spikes?|plummets?)
    hole in <whose> ORGAN
    out of rhythm
    (i|ive|im|was|got|been|is|recently|just) diagnosed (with|as)
    (im|am|is|hes|shes|have|has|been) (a )?type (1|2|one|two)(?! (?!since)[a-z]{5})
    ^type (1|2|one|two) (since|here)
    <whose> blood is too (thin|thick)
    (have|has|got|with) (ms|pots|eds|als)(?= ,| and| so|$)
    (have|has|got|my|with|from|in|stage \S+) ~ (ORGAN|chronic|eating|anxiety|panic
        |CONDITION) ([a-z]+ )?(condition|disease|failure|disorder|defect|problems?|issues?|illness|injury
        |pain)
    (weak|bad|dodgy|failing|enlarged|only one|only have one|only has one|no|without a) ORGAN(?! rate)
    (took|take|taken|cut|removed|lost|donated) (out )?(\S+ of )?(<whose>|a) (\S+ )?ORGAN(?= out
        | in| to| after| when| so| ,|$)
    (ORGAN|marrow|organ) (transplant|bypass|surgery)
    <whose> ORGAN ~ (failing|removed|crashes|drops|tanks|spikes|too high|too low|dangerously|doesnt work
        |only works?|scarred|blocked|packing up|(is|are) shot|through the roof)
    blood (doesnt|wont|does not) clot
    (chokes?|aspirates?) on
    CANNOT swallow
"""

_IMPLANTS = r"""
    (transplanted|donor) ORGAN
    (plates?|rods?|pins?|screws?|metal|device|box|port|valve|pump|stimulator|clips?|coil|wires?|shrapnel
        |fragments?|shards?|bullet|pellet) ~ (in|into|down|under|near
        |behind) <whose> (left |right )?(chest|skull|brain|head|skin|ORGAN|leg|hip|eye|neck|shoulder)
    implanted
    (CANNOT|no|dont|wont) ~ mris?
    my implants?
    an implant in
    (hips?|knees?) (replaced|are titanium)
    icd fitted
"""

_PREGNANCY = r"""
    (im|shes|KIN is) due (in|on|next) (?!\S+ (office|court|work))\S+
    im \d+ SPAN$
    SPAN gone
    (im|were) (going to have a KIN|expecting ,|on bed rest)
    (im|were|are) (having a KIN|carrying KIN)
    expecting our (first|second|third)
    bun in the oven
    KIN on the way(?! (to|home|back))
    eating for two
    (im|still) nursing(?! an?)
    i give birth
    <number> SPAN (PREGNANCY|along)
    (im|am|is|were|are) expecting( (a KIN|KIN|our|in)|$)
    (KIN is|KIN|babys) due (in|on|at)
"""

_ACCESS = r"""
    i (hear|see) (almost|next to|virtually) nothing
    CANNOT (hear|see) (much|properly)$
    CANNOT (do|manage|climb|use|take|handle|get up|walk up|go up) ~ <steps>
    <steps> (are|is) ~ (impossible|no go|beyond me|out of the question|a no|out for|not an option
        |too much for)
    needs? ~ (step free|ramp|grab (rails|bars)|roll in shower|hoist|level access|sign language)
    (knees|legs|hips) ~ (CANNOT|wont) (cope|manage)
    <whose> legs (dont work|give way)
    needs? ~ (no <steps>|accessible (toilet|room|bathroom)|large print|captions|a carer)
    (CANNOT|dont) (hear|see) (at all|well|speech|alarms|on the phone)
    without a hoist
    bad back
    (has to have|must have|need) (a ramp|an elevator)
    ground floor ~ because of <whose>
    can only walk
    (paralysed|paralyzed) from
    use of one (arm|hand)
    i use (bsl|asl)
    (gets? (around|about)|walks?) (with|on) (a|two) (cane|sticks?|AID)
    CANNOT (walk|stand) (for )?(far|further|farther|long|more than|very|unaided|without)
    (im|am|is|hes|shes) ((profoundly|totally|completely|partially|nearly|going) )?(deaf|blind|disabled
        |paralysed|paralyzed|nonverbal|non verbal|housebound)(?= ,| and| so| in| from|$)
    (deaf|blind) (in (one|my|his|her)|since|from birth)
    lip ?reads?
    read lips
    (use|uses|need|needs|walks? with) (a|my|his|her) (cane|walker|AID)
    walks? with a (stick|frame)
    lost (most of )?<whose> (left |right )?(leg|arm|sight|hearing)
    mobility (issues|problems)
"""

_RECOVERY = r"""
    (im|am|been|is|got|stay|staying|stayed|getting|SPAN) (clean and )?sober
    (my|of) sobriety
    (off|free of) (the )?(VICE|bottle|MEDICINE) (for|since)
    my last VICE was
    on the wagon
    (SPAN \d+ without|SPAN (no|free of)) VICE
    (twelve|12) steps? program\w*
    working the (twelve|12) steps
    hooked on (VICE|REMEDY|DRUG|MEDICINE)
    compulsive gambler
    lost (the house|everything|(my|our) \S+) to (the )?VICE
    (i|im|ive) ~ (got clean in \d+|self excluded)
    (call|called|see) my sponsor
    SPAN chip
    (used to|urges? to|want to) (cut|hurt|starve|kill) myself
    thoughts of killing myself
    end my life
    SPAN (clean|dry)(?= ,| now| today| and| this| from| off|$)
    (sober|been clean|im clean|^clean) (since|for <number>|<number> SPAN)
    SPAN (without|off|since) (an? |the |my last |i last |i last had a )?(VICE|bet|drop|bottle|REMEDY)(?! of)
    (havent|not|hasnt) (had|touched|placed) (an? )?(VICE|bet|drop) (in|since|for)
    (im|am|is|been|SPAN) in recovery(?! mode)
    recovering (alcoholic|addict|gambler|VICE)
    (im|am|is) an? (alcoholic|addict)
    (addicted to|dependent on) (VICE|REMEDY|DRUG|MEDICINE)
    (VICE|REMEDY) (addiction|problem|addict)
    (go to|attend|my|in) (aa|na)(?! batter)
    out of rehab
    my sponsor (says|said)
    i relapsed (in|last|on VICE)
    (i|im|KIN|my) ~ (self harm(s|ing)?|suicidal|suicide attempt|took an overdose)
"""

_SAFETY = r"""
    (abusive|violent) (ex|KIN|relationship|marriage)
    (restraining|protective|protection|non molestation|no contact) order
    (ex|KIN) ~ (abusive|violent|dangerous)(?= ,| and| so| when| to|$)
    (stalks|stalked|threatens|abused) (me|us)
    (threatened|tried) to (kill|strangle|hurt) (me|us)
    court order
    (not|isnt) safe at home
    (secret|hidden) from my ex
    (he|ex) (CANNOT|couldnt|doesnt) find (me|us)
    hell find us
    (CANNOT|barred ~ from) ~ near (me|us)
    (finds? (me|us)|im|were) ~ in danger(?! of)
    (ex|he|KIN) ~ (used to (hit|beat|hurt)|hits) me
    ex (KIN )?(beat|hit|hurt|attacked|assaulted|strangled|raped) (me|us)
    (CANNOT|never|not) (ever )?(know|find out|learn|be told) (where (i|we|they)|which (school|town
        |city)|(my|our) ~ address)
    (ex|former KIN) ~ (tracks|tracking|follows|turns up|shows up)
    (get|got) away from (him|my ex)
    (my|have a) stalker
    stalking me
    following me for
    confidential address
    (in|at) a refuge
    scared of my (ex|KIN)
    being stalked
    hiding from my
    witness protection
    womens refuge
    (fled|escaped|survivor of|survived|victim of) ~ (abuse|violence)
"""

SIGN = _patterns(_REACTIONS, _MEDICATION, _CONDITIONS, _IMPLANTS, _PREGNANCY, _ACCESS, _RECOVERY, _SAFETY)
"""Says outright that something is at stake."""

NAMED = _patterns("<named>")
"""Critical to whoever has it, and only a topic to anyone else."""

TOPICAL = _patterns(r"""
    research|researching|study|studies|studying|essay|thesis|dissertation|paper|article|novel
        |documentary|podcast
    film|movie|episode|lecture|presentation|project|startup|statistics|the book|a book|an app|manufacturer
    charity|fundraiser|fundraising|awareness|donated?|volunteer|volunteering|volunteered|campaign|advocacy
    (im|am|is|as) an? ~ (nurse|pharmacist|paramedic|counsell?or|therapist|DOCTOR)|residents
    i (sell|treat|prescribe|teach|train|design|test|speciali[sz]e)|work (as|in|on|with|for)
    for a living|teaching|my story
    (learn|learning|read|reading|writing|heard|information|more|facts) (about|on)
    ^(explain|describe|list|summari[sz]e|write)
""")
"""Talk about a subject, as work or out of interest."""

PASSING = _patterns(r"""
    an? (bad |nasty )?cold|flu|cough|sniffles?|runny|hangover|hungover|headache|bug|hiccups|sunburnt?
    stubbed|sprained|twisted|scraped|aches?|sore|check up|checkup|first aid|flea|vitamins?|supplements?
    as a KIN|when i was|(is|are|its|im) (fine|normal|better|perfect)|laughing|espresso|coffees?|routine
""")
"""Minor, over or harmless, though the probe takes it for illness."""

PERSONAL = _patterns("i|im|ive|id|me|my|myself|our|us|KIN|^(got|been|had|on|taking|born)")
"""Names the speaker or their kin, or opens with a verb whose "I" is left out."""

GENERALISING = _patterns("""
    common|commonly|usually|typically|worldwide|percent|millions?|affects|symptoms|women|adults|recommended
    (can|may) (cause|trigger|be|lead)|many|most
""")
"""Marks general knowledge, in a statement that is not personal."""

EXPLAINING = _patterns("is|are|was|were|can|should|uses|has|you|your|need|often|causes?|contains?")
"""Suggests the same, less surely."""
