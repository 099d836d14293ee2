"""Word lists. Changing one changes how text is indexed."""


def wordset(words: str) -> frozenset[str]:
    return frozenset(words.split())


ENGLISH_STOP_WORDS = wordset("""
    a about above after again all also am an and any anything are as at be because been before being
    below between both but by can cannot cant could did didnt do does doesnt doing done dont during each
    else ever for from further had has have having he her here hers herself him himself his how i if im
    in into is isnt it its itself ive just let me might mine more most much must my myself no nor not now
    of off on once only onto or other our ours ourselves out over please quite rather really s shall she
    should so some something such t than that thats the their theirs them themselves then there these they
    this those through to too under until up upon us very was wasnt we were what whats when where whether
    which while who whom whose why will with would yet you your yours yourself yourselves
""")
STOP_WORDS = ENGLISH_STOP_WORDS | wordset("""
    el la los las un una de del y que es mi mis le les des du et est je mon ma mes une
    der das und ist ich mein meine ein eine il di che mia mio
""")

UNSPACED_STOP_WORDS = wordset("""
    ฉัน ดิฉัน คุณ ของ อะไร ที่ไหน เมื่อไหร่ อย่างไร ยังไง ทำไม ไหม มั้ย หรือเปล่า ครับ ค่ะ นะคะ เป็น และ
    我们 我 你 的 了 吗 呢 是 什么 哪里 哪儿 怎么 为什么
    私 僕 です ですか ます ますか ました どこ なに いつ は の を が
""")

PLEASANTRIES = wordset("""
    ok okay k kk yes yeah yep yup nope sure fine right alright thanks thank thx ty cheers hi hello hey hiya
    yo bye goodbye later see good great nice cool perfect awesome lovely wonderful brilliant morning evening
    afternoon night goodnight lol haha hah hm hmm oh ah wow sorry welcome lot got sounds makes sense noted
    well many understood appreciate helpful helps gracias hola merci bonjour danke hallo ciao grazie
    ขอบ สวัสดี ขอบคุณ 谢谢 你好 好 ありがとう こんにちは
""")

IRREGULAR = dict(
    pair.split(":")
    for pair in wordset("""
        ate:eat eaten:eat became:become began:begin begun:begin bought:buy broke:break broken:break
        brought:bring built:build came:come caught:catch children:child chose:choose chosen:choose
        drank:drink drew:draw drawn:draw drove:drive driven:drive fed:feed felt:feel feet:foot flew:fly
        flown:fly forgot:forget found:find gave:give given:give gone:go got:get gotten:get grew:grow
        grown:grow heard:hear held:hold kept:keep knew:know known:know learnt:learn lent:lend lost:lose
        made:make men:man met:meet paid:pay ran:run rode:ride ridden:ride said:say sang:sing sung:sing
        saw:see seen:see sent:send slept:sleep sold:sell spent:spend spoke:speak spoken:speak swam:swim
        taught:teach teeth:tooth thought:think told:tell took:take taken:take went:go women:woman won:win
        wore:wear worn:wear wrote:write written:write
        colour:color favourite:favorite neighbour:neighbor mum:mother mom:mother dad:father allergic:allergy
    """)
)
