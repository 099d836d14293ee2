"""What `RetellingReader` goes by. Written by `python -m perdure.evals.retelling.fit`."""

KNOWN = """
! , . 1 100 12 2 200 2008 3 30 4 45 5 6 7 8 : ; ? a about abstract accept accord account across actual add
address adject advic advis after afternoon again ago all allergi along alphabet am an and ani anniversari
anoth answer anyth apart apollo app appear appl appli applic appoint approach arc are arrang arriv as ask
assum at aw away babi back background backstori bad bank bar base be becaus bedtim been befor begin behind
best better between big bill bit blank block boil boiler book boss break brief bring brother browser budget
build bullet busi but buy by call can cancel cant car card case catch caus ceil chain chang chapter charact
chart chat check chicken choos christma chronolog claim clean clear client close code coffe cold column come
command comment commentari commit committe compani complet concern condens confirm consid consolid consult
contact continu contract convers correct cost could count cours cover crash cream creat credit crisi crop css
cup current cut cv data date daughter day deadlin deal dear debt decid decis dentist deposit describ design
detail develop did diet differ digest dinner discuss dissert do doctor doe dog done dont door dose down dr
draft draw drive drop due dure each earlier earliest effect eight els email end engin english enough enron
entir entri episod error essay event ever everi everyth evolut evolv exact exam exampl excel execut exercis
experi expir explain explan eye fact fail fall famili far father featur fee feel fell few fibonacci figur file
fill film final financi find fine finish firm first five fix flat flight follow food for forgotten form format
forth forward four free french friday from full function funni gap general gentl german get gimm gist git give
go goe gonna good grade grammar grandson great group grow gym had half hand happen hard has have havent he
head hear help her here high highlight him histori hit hold home honest hospit hour hous how howd hr i id idea
if im import in incid includ insur interest interview into invoic is isnt issu it item ive januari jargon job
join journal journey judgment juli jumbl june just keep key kid kind know lab label land landlord languag
laptop last late later latest launch lawyer lay learn leas leav lectur led left less let letter level librari
life lift like limit line linear lisbon list littl loan log lol long look loop lose lot love low lunch main
make manag mani march mark matter maximum may me mean medic meet memori mention messag middlemarch might
mileston milk mind minut miss mitosi mix moan model modul monday money month more morn mortgag most move mri
much muddl mum museum must my n name narrat need neutral never new newest next nice night nine no not note
noth now number nurs nutshel occur of off offer offic ok old oldest ombudsman on onc one onli onward open oper
option or order origin other our out outlin over overal overdraft overview pack page pain paint pan paper
paragraph parser part parti pass past paste pay payment peopl per period person phase phone photo physio pick
pictur piec pitch place plain plan planet play pleas plot pls plumber podcast point polic posit possibl post
postmortem postpon pot practic prepar present previous price print priya problem process program progress
project proper propos prose provid pull put python question quick quit quiz quot r rain rais rank rate rather
read reader real realist realli reason recal recap recent recommend reconstruct record recount refer refresh
refund regard rememb remind renew rent reorder repair report requir resolv rest result resum retel retrospect
return revers review revis revolut rewrit right ring room rough round rule run rundown saga same saturday save
say scan schedul school score script search season second section see seem send sentenc sequenc server servic
session set setback settl shape share she shed shes shift shop short should shoulder show side sign simpl sinc
singl sister site six size skip sleep slide slip small so sofa solicitor some someon someth son sorri sort
space spanish spare speak speed spend split sql stage stand star start state statement stay step still stock
stop store stori straight stretch studi stuff style subject submit success suggest sum summar summari summaris
sure survey symptom system tabl tablet tackl take tale talk tank tax tea teacher team tell templat ten term
test text textbook than thank that the their them theme then theori there these thesi they theyv thing think
third this thorough those thread three through thru thursday till time timelin tip tire titl tl tldr tmrw to
today togeth tomorrow tonight too tooth top topic total touch trace track translat tri trip tuesday turn tutor
two type u under unfold union unit until up updat us use user usual vaccin van various version vet view visa
visit w wait walk wall want war was wat watch way we wed week weekend weigh well were weve what when where
whether whi which while who whole whos will win winter wise with without wonder word work world worri would
wrap wrist write wrong year yesterday you your youv
"""

OF_ASKING = """
accord across actual along anoth appear arc ask background backstori base begin big bit boil brief bring
bullet catch chain chat chronolog close come commentari complet concern condens cover date describ detail
develop digest discuss down earlier earliest end enough entir event everi everyth evolv exact execut explain
far few fill find finish first five follow form four full gentl get gist give go good happen head hear help
highlight histori hit honest includ item keep kind know last later latest lay like line list lol look lot love
main make mani mention mind monday month need new newest next noth number occur oldest one order outlin overal
overview page pan paragraph past per pictur plain pls point previous progress pull put quick rais recap recent
reconstruct recount refresh regard rememb remind retel retrospect right run rundown same say see sentenc
sequenc session short show simpl sinc six sort speed start step stori straight success sum summar summari
summaris tabl tackl take tale talk tell thing think third thread three thru time timelin today togeth tomorrow
top touch trace turn two u unfold up version w walk want way whole wise word write
"""

RETELLS = """
!=-2.2 !|$=-0.9 +=-4.4 ,=0.4 ,|3=-0.5 ,|N=-0.6 ,|_=-0.8 ,|accord=-0.3 ,|after=-0.5 ,|all=1.1 ,|and=-0.8
,|back=-0.5 ,|but=-0.5 ,|cut=0.6 ,|earliest=0.8 ,|everyth=0.5 ,|from=1.5 ,|gentl=0.4 ,|give=-0.4 ,|how=-0.4
,|i=-1.8 ,|in=1.0 ,|it=-0.9 ,|just=-0.8 ,|mani=0.8 ,|most=-0.5 ,|next=0.5 ,|offer=0.4 ,|oldest=0.5 ,|or=0.7
,|order=0.8 ,|pleas=0.5 ,|same=-0.5 ,|second=0.5 ,|so=-1.3 ,|thank=-0.5 ,|the=1.4 ,|then=0.3 ,|there=0.3
,|three=0.3 ,|use=0.5 ,|we=-1.1 ,|while=0.4 ,|who=0.9 ,|whole=0.8 ,|with=-1.4 ,|would=0.5 .|$=-0.4 .|.=0.5
.|12=-0.4 .|2=-0.3 .|3=0.5 .|N=-1.0 .|_=-0.5 .|could=0.5 .|date=0.5 .|describ=-0.2 .|dont=0.6 .|for=0.3
.|four=0.6 .|full=0.8 .|i=-0.7 .|it=-0.6 .|ive=-0.5 .|just=0.3 .|keep=0.7 .|kid=-0.7 .|main=0.6 .|make=0.3
.|my=-1.0 .|need=0.5 .|number=0.6 .|on=-0.3 .|pleas=0.5 .|remind=0.4 .|take=0.8 .|that=-0.4 .|what=0.6
.|where=-0.4 .|which=0.5 .|whole=1.0 1=-0.5 12=-0.8 12|_=-0.4 1|_=0.6 1|and=-0.3 2=-0.4 2008=-0.8
2008|crash=-0.5 2|_=0.8 3=-0.9 30=-0.4 3|.=-0.5 4=-0.7 45=-0.5 5=-0.8 7=-0.3 8=-0.8 :=-1.2 :|budget=-0.5
;|dr=0.5 ?=0.4 ?|$=-1.6 ?|N=-1.2 ?|five=0.7 ?|how=-1.1 ?|id=0.6 ?|includ=0.3 ?|it=0.2 ?|ive=-0.4 N=0.2 N|$=0.5
N|,=-0.9 N|.=-1.1 N|?=-1.1 N|N=-1.0 N|and=-0.3 N|back=0.5 N|bar=0.4 N|befor=0.9 N|contract=0.5 N|develop=-0.4
N|episod=0.7 N|first=0.7 N|for=-0.6 N|from=-0.4 N|go=0.9 N|had=-0.6 N|i=-0.5 N|in=-1.2 N|invoic=0.6 N|is=0.4
N|need=-0.4 N|of=-0.6 N|on=-0.4 N|or=-1.3 N|order=-0.7 N|over=0.4 N|progress=0.7 N|result=0.3 N|review=0.5
N|say=0.3 N|school=0.4 N|so=-0.6 N|the=-1.5 N|two=0.3 N|version=-0.4 N|want=0.7 N|word=-0.6 ^|2=0.6 ^|a=0.4
^|after=-0.4 ^|and=-0.4 ^|boil=0.7 ^|bring=0.4 ^|can=0.8 ^|chronolog=0.9 ^|could=0.7 ^|did=-0.8 ^|dont=-0.5
^|explain=-0.9 ^|fill=0.6 ^|first=-0.5 ^|give=1.1 ^|go=0.3 ^|good=-0.3 ^|help=0.4 ^|histori=-0.4 ^|home=0.7
^|how=-1.3 ^|howd=0.8 ^|i=-1.2 ^|im=-0.4 ^|interview=-0.3 ^|is=-0.5 ^|it=-1.0 ^|keep=-0.5 ^|let=-0.7
^|line=0.5 ^|list=0.6 ^|long=0.3 ^|make=0.4 ^|my=-0.6 ^|need=0.5 ^|night=0.5 ^|no=-0.6 ^|number=0.4
^|order=0.6 ^|our=-0.5 ^|paint=0.4 ^|plan=-0.9 ^|provid=-0.3 ^|pull=0.4 ^|put=0.9 ^|quick=0.9 ^|rank=0.4
^|recap=1.0 ^|refresh=0.5 ^|remind=-0.4 ^|reorder=-0.6 ^|retel=0.6 ^|round=0.4 ^|run=0.8 ^|sequenc=1.2
^|set=0.5 ^|should=-0.5 ^|suggest=-0.5 ^|sum=0.7 ^|summar=0.7 ^|summari=0.6 ^|summaris=0.4 ^|take=0.9
^|tell=0.9 ^|that=-0.8 ^|the=0.4 ^|they=-0.6 ^|timelin=0.6 ^|tl=0.5 ^|tldr=0.5 ^|trace=0.4 ^|translat=-0.5
^|two=0.4 ^|was=0.7 ^|we=-1.3 ^|what=-1.5 ^|when=-2.1 ^|whi=-0.3 ^|which=-0.9 ^|who=-0.9 ^|whole=0.5
^|whos=-0.6 ^|would=0.6 ^|you=-0.5 _=0.9 _|!=-0.7 _|$=-1.1 _|.=-0.6 _|:=1.1 _|?=-0.4 _|N=-0.5 _|a=-0.7
_|account=-0.4 _|after=-0.8 _|and=-0.9 _|ani=-0.3 _|applic=0.4 _|appoint=0.4 _|are=-0.4 _|be=-0.4 _|been=0.7
_|book=0.5 _|build=1.0 _|but=-0.5 _|buy=-0.3 _|by=0.4 _|call=-0.5 _|case=0.8 _|chat=0.4 _|chronolog=0.6
_|claim=0.4 _|come=-0.5 _|concern=0.7 _|convers=1.0 _|cost=-0.5 _|cover=-0.5 _|crash=0.5 _|crisi=-0.4
_|date=-1.1 _|deal=0.3 _|deposit=0.4 _|did=-1.0 _|dure=-0.4 _|evolv=-0.6 _|experi=0.4 _|eye=0.7 _|fall=0.6
_|fee=-0.6 _|fell=-0.3 _|first=-0.6 _|fix=0.4 _|for=-1.0 _|go=-0.2 _|has=0.6 _|help=-0.4 _|in=-0.7 _|is=-0.9
_|isnt=-0.6 _|it=-0.6 _|job=0.4 _|learn=-0.6 _|life=-0.4 _|like=-0.6 _|list=-0.3 _|loan=0.6 _|lose=-0.3
_|make=-0.6 _|mark=0.6 _|me=-0.7 _|my=-0.4 _|n=-0.3 _|note=0.4 _|now=-0.4 _|offic=0.5 _|on=-0.6 _|one=-0.9
_|option=-0.4 _|parti=0.6 _|pay=-0.3 _|pick=0.3 _|pitch=-0.4 _|place=-0.3 _|plan=0.6 _|play=0.5 _|point=-0.5
_|post=0.7 _|propos=0.5 _|question=-0.4 _|quiz=-1.1 _|read=-0.3 _|real=0.4 _|recap=0.8 _|refund=0.5
_|repair=0.5 _|requir=-0.4 _|saga=0.7 _|say=-0.3 _|season=0.6 _|seem=-0.3 _|servic=1.0 _|setback=0.5
_|shop=0.5 _|sinc=-0.4 _|size=-0.3 _|so=0.5 _|space=0.3 _|split=-1.0 _|state=-0.5 _|store=-0.3 _|stuff=0.5
_|symptom=0.5 _|system=0.4 _|take=-0.5 _|tank=0.4 _|tell=-0.4 _|that=-0.6 _|them=0.3 _|then=-0.4 _|theori=0.4
_|time=-0.3 _|tooth=0.9 _|turn=0.4 _|until=0.3 _|up=-0.5 _|was=-0.8 _|we=-0.5 _|when=-0.8 _|where=-0.4
_|which=-0.4 _|who=-0.8 _|with=-0.9 _|world=-0.5 _|would=-0.3 _|year=0.6 about|.=-0.6 about|N=0.7 about|_=-0.5
about|a=-0.4 about|my=2.0 about|to=0.4 accept=-0.4 accept|the=-0.4 account=1.4 account|.=0.7 account|?=0.4
account|of=0.7 add=-0.4 address=-0.6 add|?=0.4 advis=-0.3 after=0.5 after|all=-0.3 after|anoth=0.6
after|that=1.5 after|what=0.5 after|which=0.7 again=0.4 again|$=0.6 again|?=0.5 ago=-0.7 all=1.7 all|_=-0.9
all|a=0.5 all|go=0.4 all|happen=0.3 all|in=0.6 all|my=-0.5 all|night=-0.4 all|our=0.6 all|tell=0.5
all|that=0.7 all|the=-0.5 along=0.4 along|sinc=0.5 alphabet=-0.5 alphabet|order=-0.5 am=-0.7 an=-0.8 and=0.5
and|2=-0.3 and|N=-0.8 and|_=-1.0 and|down=0.7 and|find=-0.7 and|function=-0.3 and|i=-0.6 and|im=-0.6
and|in=-0.5 and|it=-1.1 and|last=0.3 and|low=0.4 and|must=0.5 and|see=-0.5 and|short=0.4 and|the=0.4
and|what=1.1 and|when=0.7 and|where=2.2 and|which=1.1 and|work=1.2 ani=-0.7 ani|_=-0.5 anoth=0.6 anoth|?=1.0
answer=-0.9 anyth=-0.4 an|account=0.7 an|outlin=-0.4 an|overview=0.0 apart=0.5 apollo=-1.1 apollo|_=-0.9
appl=-0.5 applic=0.8 appoint|.=-0.7 arc=1.0 arc|of=0.7 are=-2.0 are|_=-0.5 are|with=0.4 arrang=0.7
arrang|the=0.9 as=0.7 ask|.=0.3 ask|_=-0.3 ask|how=0.6 ask|me=0.4 ask|you=0.4 as|N=-0.5 as|_=-0.7 as|it=0.6
as|they=1.1 as|we=0.6 at|N=0.6 at|_=-0.8 at|it=0.5 at|the=-0.5 at|work=-0.4 aw=0.4 a|N=-0.9 a|_=-0.9
a|brief=-0.4 a|client=-0.4 a|date=0.3 a|form=-0.7 a|full=-0.6 a|funni=-0.3 a|general=0.4 a|histori=0.7
a|lot=-0.5 a|month=-0.5 a|new=0.7 a|nutshel=0.4 a|page=0.4 a|paragraph=0.6 a|plain=0.3 a|pot=0.6
a|previous=0.7 a|quick=-0.4 a|recap=0.5 a|retrospect=0.9 a|run=-0.4 a|short=-0.6 a|small=0.4 a|statement=0.5
a|summari=0.6 a|thorough=-0.4 a|timelin=0.4 babi|name=0.4 back=0.8 background=0.5 backstori=0.8 back|_=-0.4
back|at=1.2 back|over=0.7 back|pain=0.9 back|through=0.6 back|to=0.4 back|up=-0.4 bad|$=0.6 bank|,=-0.6
bank|?=0.3 bar|_=0.4 base=-0.3 be=-0.6 becaus=-0.4 been=0.3 been|and=0.3 been|for=0.4 been|run=-0.4
been|the=0.4 been|through=1.2 been|with=0.5 befor=0.4 befor|$=-0.5 befor|?=-0.3 befor|_=-0.5 befor|i=-0.4
befor|or=1.3 befor|what=0.8 befor|which=1.0 begin=0.9 begin|.=0.4 begin|to=0.9 behind=-0.5 best=-0.9
better=-0.5 between=0.5 between|my=-0.5 between|us=1.1 be|.=-0.4 be|_=0.5 be|good=0.5 big=0.4 big|pictur=0.6
bill=0.4 bill|was=0.5 blank=-0.4 block|_=-0.5 boil=1.2 boil|down=0.9 book|,=0.3 book|.=-0.6 book|?=-0.5
book|_=0.5 book|and=0.7 book|with=-0.5 break=-1.0 brief|histori=-0.7 bring|me=0.4 budget=0.5 budget|_=0.6
budget|app=0.4 build=0.7 build|the=-0.5 bullet|point=-0.7 busi=0.8 but=-1.3 but|i=-0.5 but|not=0.5 buy=0.4
buy|,=-0.3 buy|my=0.5 by|N=-0.4 by|_=-0.4 by|date=1.2 by|the=-0.6 by|when=1.9 call=-0.6 call|$=-0.4 call|,=0.4
call|.=-0.7 can=-0.5 cant=-0.5 cant|_=0.5 can|_=-0.6 can|forward=0.6 can|u=1.3 can|we=-0.6 can|you=0.6
car=-0.6 case=0.9 case|.=0.7 caus|of=-0.5 caus|the=0.5 chang|from=0.8 chang|over=-0.4 chang|the=-0.3
chapter=-1.0 charact=-0.9 chat=0.9 chat|$=0.3 check=-0.5 check|and=0.6 chicken=0.4 chicken|or=-0.7 choos=0.4
choos|a=0.8 choos|for=-0.4 chronolog=2.5 chronolog|,=0.7 chronolog|.=0.9 chronolog|of=0.5 chronolog|order=-0.6
claim=1.4 claim|_=0.3 claim|for=0.7 clean=-0.8 clear=-0.5 client=-0.5 client|call=-0.4 code=-1.3 code|.=-0.5
coffe=-0.6 coffe|.=-0.3 cold=-0.3 column=-0.7 come=0.9 come|$=-0.4 come|after=1.0 come|along=0.4 come|back=0.4
come|befor=0.8 come|first=0.4 come|in=-0.4 come|into=-0.4 come|out=-0.5 come|through=-0.3 come|to=-0.4
come|togeth=0.7 come|when=1.5 come|with=-0.5 commentari=0.6 commentari|.=0.6 committe=-0.5 compani=-0.7
compani|.=0.4 concern=0.9 concern|the=1.1 condens=1.6 condens|our=0.7 confirm=-0.6 consid|for=0.3 continu=-0.6
contract=0.6 convers=1.5 convers|.=0.5 convers|about=0.8 cost=-1.0 cost|?=-0.4 could=0.7 could|i=0.4
could|you=1.5 cover=0.6 cover|in=0.7 cover|letter=-0.6 cover|on=0.6 crash=-0.4 crash|.=-0.4 creat=-0.6
creat|a=-0.4 credit|card=0.7 crisi=-0.9 crisi|_=0.6 crisi|in=-0.8 cup=-0.3 current=-0.6 cv=-0.9 date=0.6
date|,=0.7 date|.=-0.3 date|?=0.5 date|in=-0.8 date|list=0.4 date|on=-0.4 date|order=0.3 day=-0.8 day|$=-0.5
day|,=0.6 day|in=0.5 day|one=0.5 day|so=-0.4 deadlin=-0.4 deal=0.5 deal|with=0.5 debt=0.8 decid=-1.2
decid|on=-0.5 decid|the=-0.4 dentist=-1.0 deposit=1.2 deposit|_=1.0 describ=-0.4 describ|how=0.3
describ|the=-0.5 design|and=-0.7 detail=-0.7 develop=0.4 develop|over=-0.4 develop|sinc=0.7 did|$=0.4
did|,=-0.5 did|N=-0.8 did|_=-0.8 did|i=0.2 did|it=0.7 did|my=0.5 did|our=-0.4 did|thing=0.5 did|we=0.6
did|with=0.5 did|you=-0.9 diet|.=-0.3 differ=-0.9 differ|between=-0.5 digest=0.8 digest|of=0.8 dinner=-0.5
discuss=0.4 discuss|,=-0.4 dissert=0.4 do=-1.1 doe=-1.3 dog=-0.5 dog|,=0.7 done=0.6 dont=-0.4 dont|_=0.8
door=-0.3 down=0.6 down|,=-0.7 do|.=0.6 do|?=-0.5 do|a=1.1 do|i=-1.4 do|me=0.4 do|the=-0.3 do|you=-0.8 dr=0.8
draft|a=-0.7 drive=0.5 drive|_=0.6 drop=0.4 drop|_=0.3 dr|of=0.3 due=-0.4 each=-0.4 each|_=-1.0 each|week=0.3
earlier=0.5 earlier|,=0.4 earliest=1.6 earliest|first=0.3 earliest|to=0.5 effect=-0.5 email=-0.6 end|?=0.4
end|on=-0.3 end|to=0.6 enough=0.7 enough|.=0.5 enron=-2.3 entri=0.4 entri|to=0.4 episod=1.1 episod|of=-0.4
essay=-0.6 event=1.2 event|by=0.3 event|of=0.4 event|on=0.4 ever=-0.7 everi=-0.5 everyth=1.0 everyth|.=-0.5
everyth|from=-0.3 everyth|in=-0.3 everyth|ive=0.6 everyth|that=0.6 everyth|we=0.8 everyth|weve=0.4
everyth|with=0.5 evolut=-0.4 evolut|of=-0.4 evolv|over=-0.6 exact=0.3 exampl=-0.8 exam|.=0.4 exam|in=-0.5
excel=-0.3 execut=0.6 exercis=-0.7 exercis|.=-0.6 exercis|?=-0.4 experi|?=0.7 explain=-0.8 explain|it=0.3
explain|my=0.6 explain|the=-0.8 eye=0.6 eye|$=0.3 eye|.=0.3 fact=-0.7 fall=1.0 fall|.=0.4 fall|and=0.6
famili=-0.6 famili|_=0.6 famili|histori=-0.5 far=0.5 far|.=0.9 far|?=0.6 far|as=-0.4 far|in=-0.4 far|on=0.6
far|so=-0.6 far|with=0.9 father|,=-0.4 featur=0.3 featur|for=0.4 fee=-0.9 feel=-0.9 fell|off=0.7 few=0.6
fibonacci=-0.5 fibonacci|sequenc=-0.5 figur=-1.0 fill|me=0.9 final=-0.5 final|over=0.4 find=-0.5 find|in=0.5
find|the=0.3 fine|.=0.8 fine|with=-0.6 finish|$=0.5 finish|.=0.5 finish|?=-0.5 finish|line=0.4 first=1.2
first|$=0.5 first|,=1.4 first|.=0.5 first|?=0.7 first|and=0.4 first|on=-0.6 first|the=-0.4 first|to=1.6
first|we=-0.5 first|world=-0.4 first|year=0.3 five=0.5 five|or=0.7 fix|we=0.4 flat=0.4 follow=0.6
follow|_=-0.6 follow|one=0.5 follow|what=1.1 food=-0.5 food|_=0.4 form=-0.9 format=-1.3 format|,=-0.8
forth=0.6 for|N=0.3 for|_=-1.3 for|and=-0.5 for|go=-0.5 for|her=0.6 for|me=1.7 for|one=0.3 for|saturday=-0.7
for|us=0.6 four=0.5 french=-0.9 french|revolut=-1.0 friday=-0.4 friday|,=-0.4 from=0.9 from|N=-0.8
from|befor=-0.6 from|begin=0.6 from|day=0.6 from|now=-0.8 from|our=0.5 from|what=1.2 from|where=0.5 full=0.5
full|_=-0.9 function=-1.0 funni|.=0.7 gentl=0.5 get|a=0.4 get|add=0.4 get|back=-0.4 get|from=0.8 get|here=0.8
get|it=-0.5 get|on=-0.6 get|pay=0.4 get|to=0.4 gist=0.5 give=-0.7 give|that=-0.4 go=0.9 goe=-0.8 good=-0.8
good|with=-0.5 go|$=0.5 go|,=0.5 go|.=1.2 go|?=0.7 go|across=0.6 go|fine=-0.7 go|for=0.4 go|from=0.5
go|in=-0.3 go|last=0.6 go|overal=0.9 go|sinc=0.4 go|this=0.6 go|through=-0.5 go|to=-1.1 go|with=-0.9
grammar|:=-0.3 great=-0.4 great|_=-0.3 great|to=0.3 grow=0.5 had=-0.9 had|the=-0.3 had|them=0.4 half|a=0.4
happen=2.4 happen|at=-0.4 happen|first=0.6 happen|on=-0.7 happen|so=0.3 happen|to=-0.5 happen|when=0.4
hard=-0.4 has|N=-0.5 has|_=-0.4 has|been=-0.5 has|go=0.9 has|my=0.6 has|that=0.8 has|the=-0.1 have=-0.4
havent=-0.4 havent|look=0.4 have|_=-0.5 have|been=-0.3 have|my=0.4 have|the=0.6 have|them=0.5 have|thing=0.6
have|we=1.2 he=-0.7 head=-0.6 head|,=-0.4 hear=0.4 hear|_=0.4 hear|it=0.8 help=-1.5 help|me=-0.7 here|.=-0.3
here|with=0.6 her|_=0.8 he|did=0.4 highlight=0.8 him|$=0.4 him|?=0.5 histori=0.9 histori|,=0.5
histori|and=-0.4 histori|of=0.6 hold=-0.5 home|$=-0.5 home|_=0.3 hospit=0.7 hospit|stay=0.6 hour|rate=0.4
hous=0.4 hous|_=1.1 how=1.2 howd=0.8 how|N=-0.5 how|a=-0.4 how|about=-0.4 how|can=-1.1 how|did=2.2 how|do=-1.1
how|doe=-0.4 how|has=1.1 how|have=0.5 how|it=0.6 how|long=-1.4 how|mani=-1.6 how|much=-1.0 how|my=2.4
how|should=-0.5 how|the=2.1 how|thing=0.6 how|to=-1.8 how|was=1.3 how|we=0.2 hr=0.8 hr|_=0.4 idea|for=-0.5
idea|in=0.4 idea|of=-0.3 idea|to=0.9 id|_=-0.2 id|like=1.2 if=-0.7 if|i=-0.6 im=-1.3 import=-0.4 im|_=-0.9
im|label=0.5 im|on=-0.4 im|see=0.4 in=0.4 incid=0.5 incid|in=0.6 includ|.=0.4 insur=0.6 insur|claim=0.7
interest=-1.0 interview|at=0.4 interview|go=-0.3 into|N=0.6 into|_=0.6 into|be=-0.4 into|one=0.7 invoic=0.6
in|$=-0.6 in|,=0.8 in|.=1.0 in|4=0.5 in|?=0.7 in|_=-0.6 in|an=-0.7 in|brief=1.5 in|bullet=-0.6
in|chronolog=-0.8 in|date=0.3 in|it=-0.3 in|june=0.4 in|on=0.6 in|order=0.6 in|review=0.6 in|sequenc=1.1
in|ten=0.5 in|time=0.4 in|which=0.6 is=-1.4 isnt=-0.7 issu=0.7 issu|.=0.6 is|_=-0.5 is|ask=0.5 is|enough=0.4
is|fine=0.5 is|my=-0.7 is|on=-0.4 is|out=-0.5 is|the=-0.4 it=0.6 it|$=-0.4 it|?=0.3 it|_=-1.6 it|all=0.7
it|call=-0.5 it|end=0.7 it|for=1.1 it|from=0.5 it|funni=0.7 it|get=0.4 it|is=0.4 it|now=0.3 it|realli=-0.4
it|sinc=0.5 it|straight=0.7 it|that=0.5 it|the=0.5 it|togeth=0.4 it|was=-0.8 ive=0.5 ive|_=-0.4 ive|a=0.4
ive|been=-0.7 ive|had=0.5 ive|never=-0.5 ive|tell=0.8 i|_=-0.6 i|accept=-0.4 i|am=-0.6 i|buy=0.3 i|consid=0.6
i|could=-0.6 i|ever=-0.4 i|give=-0.5 i|go=-0.8 i|just=-0.7 i|like=-0.3 i|make=0.7 i|mean=0.8 i|meet=0.6
i|mention=0.4 i|need=0.3 i|never=-0.6 i|order=-0.6 i|paste=-0.5 i|place=-0.5 i|put=-0.5 i|rais=0.7 i|read=0.5
i|say=-0.5 i|send=0.4 i|should=0.8 i|start=0.9 i|stop=-0.8 i|tell=0.5 i|think=-0.4 i|tri=1.1 i|use=-0.4
i|want=0.5 i|was=-0.3 i|work=-0.6 jargon=0.8 jargon|$=0.5 job=0.5 job|$=-0.5 job|_=1.1 journey=1.2
journey|.=0.5 journey|of=-0.3 journey|with=1.1 juli=-0.9 juli|.=-0.3 june=-0.7 just=-0.6 just|give=-0.6
just|go=-0.4 just|that=0.8 just|the=1.1 keep=-0.8 keep|go=-0.5 keep|it=0.8 key|_=0.4 kid=-1.4 kid|_=-0.7
kind|of=-0.4 know|?=0.4 know|how=-0.3 know|the=0.2 label=1.2 landlord=0.5 languag=-0.5 laptop=-0.7
laptop|_=-0.4 last|$=0.6 last|,=0.7 last|_=-0.4 last|night=-1.1 last|talk=-0.4 last|thing=-0.4 last|two=0.4
last|winter=0.8 later=0.8 later|_=0.5 latest=0.5 latest|?=0.4 launch=1.2 launch|.=0.5 lay=0.5 learn=0.6
learn|to=1.1 leav=-0.7 left=-1.1 left|off=-0.4 let=-1.1 librari=0.3 life=-0.6 life|$=-0.4 life|.=-0.4
lift=-0.4 lift|in=-0.3 like=-0.5 like|?=-0.5 like|a=1.3 like|to=-1.0 limit=-0.4 line=0.4 line|.=0.9
line|_=-0.6 line|up=0.5 lisbon=0.6 list|for=-0.6 list|my=0.7 list|out=-0.4 list|with=-0.3 littl=0.5 loan=0.8
loan|.=0.4 lol=0.3 lol|.=0.5 long|and=0.5 long|stori=0.3 long|version=0.5 look|back=1.2 lose|the=0.8
lot|on=0.4 love=-1.3 love|to=-0.4 low=0.6 lunch=-0.9 main|_=0.4 make=-0.4 make|_=-0.4 make|a=0.8 make|an=-0.4
make|me=-0.5 make|my=-0.7 make|sure=-0.7 make|them=0.7 make|to=0.7 manag|at=0.6 mani=-0.3 mani|_=-0.5
march=-0.7 mark=0.7 mark|the=0.3 matter=0.6 maximum=-0.5 maximum|.=-0.4 may=-0.8 may|.=-0.8 me=0.6 meet|?=0.5
meet|with=-0.5 memori|on=0.5 messag=-0.9 me|$=0.4 me|,=0.7 me|_=-0.6 me|again=0.4 me|and=1.2 me|anoth=-0.3
me|back=0.6 me|for=-0.8 me|get=0.5 me|how=1.1 me|in=0.9 me|like=0.6 me|more=-0.5 me|rememb=0.5 me|sinc=0.6
me|the=1.1 me|thru=0.6 me|to=-0.9 me|what=-0.4 middlemarch=-0.7 mileston=1.2 mileston|in=0.8 mind|.=0.7
mitosi=-1.1 model=-0.5 monday=-0.5 money=-0.5 money|back=-0.3 month=-0.6 more=-1.6 more|.=-0.5 more|about=-0.5
more|than=0.4 morn=-1.0 most=-0.6 most|_=-0.6 most|recent=0.5 move|$=-0.2 move|,=0.7 move|in=0.5 move|to=-0.3
much=-1.1 muddl=0.6 mum=0.6 mum|_=0.6 must|have=0.4 my=1.1 my|N=1.1 my|_=1.0 my|apart=0.4 my|app=-0.3
my|babi=0.4 my|back=0.4 my|book=0.3 my|budget=0.4 my|car=0.4 my|cover=-0.6 my|credit=0.5 my|cv=-0.5
my|dentist=-0.7 my|diet=-0.3 my|drive=0.4 my|famili=-0.5 my|first=-0.2 my|follow=-0.4 my|hour=0.2
my|interview=0.4 my|job=0.7 my|memori=0.5 my|morn=-0.3 my|new=-0.6 my|open=0.4 my|order=-0.7 my|progress=0.5
my|read=-0.5 my|review=0.6 my|short=-0.4 my|shoulder=0.4 my|think=0.6 my|way=-0.6 n=0.5 name=-1.1 name|of=-0.5
name|the=0.5 narrat=1.1 narrat|the=0.7 need|a=0.6 need|it=0.4 need|the=1.0 neutral|.=0.5 never=-1.7 newest=1.0
new|,=0.5 new|N=-0.4 new|apart=0.7 new|job=-0.3 new|laptop=-0.5 new|physio=0.4 next=-0.6 next|$=0.7
next|_=-0.4 next|and=0.4 nice=-0.9 night=-0.7 nine=-0.7 no=-0.8 not=-0.6 note|on=0.4 not|talk=-0.3 now=-0.6
now|$=0.7 now|,=-0.3 now|?=0.8 now|on=-0.8 now|shes=-0.3 now|with=-0.5 no|_=-0.6 no|commentari=0.4 number=-0.4
number|for=-1.2 number|list=0.7 number|the=0.9 nurs=1.2 nutshel=0.4 occur=0.3 occur|.=0.3 offer=0.7
offer|,=0.8 offic|.=0.5 off|$=0.6 off|.=-0.4 off|for=0.6 of|N=-1.7 of|_=-1.1 of|all=0.6 of|event=0.7
of|everyth=0.3 of|her=0.7 of|him=0.5 of|it=1.2 of|last=-0.4 of|learn=0.7 of|middlemarch=-0.6 of|mitosi=-0.7
of|my=1.6 of|oper=-0.8 of|order=-0.5 of|our=1.7 of|pack=0.5 of|servic=-0.4 of|success=-0.3 of|the=1.1
of|this=-0.7 of|view=-0.4 of|what=0.8 oldest=1.3 oldest|first=0.4 oldest|to=0.6 old|to=0.5 on=0.5 onc=-0.7
one|$=-0.5 one|?=0.3 one|after=0.8 one|and=-0.4 one|anoth=0.5 one|at=0.5 one|i=0.4 one|line=-0.5 one|of=-0.8
one|page=0.4 one|that=0.3 one|with=-0.5 onli|$=0.5 onli|.=0.4 on|N=0.8 on|each=-0.4 on|from=0.4 on|life=0.7
on|move=0.5 on|my=0.4 on|one=0.5 on|project=1.0 on|the=0.9 on|what=-1.1 on|which=-0.6 on|with=0.6 open=-0.4
open|,=0.4 open|_=0.8 open|line=-0.5 open|my=-0.6 oper=-1.0 option=-0.6 order=1.9 order|$=0.3 order|,=0.4
order|.=-0.3 order|_=-0.9 order|again=-0.3 order|befor=-0.4 order|did=1.8 order|do=-1.0 order|for=-0.5
order|from=-0.5 order|histori=-0.3 order|i=1.7 order|in=0.8 order|more=-0.5 order|number=-1.1
order|should=-0.8 order|that=0.3 order|the=1.2 order|they=1.0 order|to=-0.6 order|we=0.8 or|after=1.3
or|find=0.7 or|the=-0.9 other=-0.7 other|_=0.4 our=1.8 our|discuss=0.3 our|hous=0.5 our|mani=1.2 our|talk=0.4
our|work=0.4 out=0.4 outlin|for=-0.5 outlin|how=0.5 out|$=0.5 out|?=1.2 out|N=0.3 out|_=-0.5 out|all=-0.4
out|in=-0.3 out|of=-0.4 out|which=0.4 over=0.8 overal=1.1 overal|$=0.7 over|all=0.6 over|the=0.4 page|.=0.5
page|?=-0.4 page|to=-0.3 pain=0.5 pain|,=0.5 pain|_=0.6 pan=0.7 pan|out=0.7 paragraph|.=0.6 paragraph|?=0.5
paragraph|of=-0.6 parti|$=0.7 part|of=-0.4 pass|the=-0.5 paste=-0.5 paste|it=-0.3 past|few=-0.4 pay=-1.0
payment|_=0.5 pay|N=0.4 pay|_=0.2 pay|the=-0.7 peopl=-0.8 person=-0.4 phone=0.4 phone|call=0.4 physio=0.8
pick=-1.1 pick|for=-0.5 pictur=1.3 pictur|of=0.6 piec=0.5 pitch=-0.5 pitch|.=-0.4 place|_=1.5 place|for=-0.5
planet=-1.8 plan|$=0.5 plan|_=0.9 plan|for=-0.5 plan|the=-1.0 play|out=1.1 pleas=1.1 pleas|$=0.4 pleas|.=0.5
pleas|tell=-0.8 plot=-0.4 plot|of=-0.9 pls=1.4 pls|.=0.9 podcast=0.4 point=-0.5 point|$=-0.5 point|of=-0.5
postmortem=0.9 postpon=-0.6 post|,=0.6 pot=0.5 pot|histori=0.6 practic=-0.5 prepar|a=0.3 previous=1.3
previous|on=1.4 price|$=-0.3 price|_=0.3 print=-0.6 print|the=-0.3 priya=0.3 problem=0.6 program=-0.8
program|_=-0.5 progress|for=0.7 progress|on=-0.3 project=0.4 project|$=0.4 project|,=0.6 project|?=-0.6
project|N=1.4 project|_=-0.4 project|timelin=-0.5 project|to=-0.4 propos|for=0.5 provid=-0.8 pull|togeth=0.4
put|in=1.0 put|the=1.2 put|these=-0.5 python|_=0.5 question=-0.8 quick=0.6 quit=0.4 quit|_=0.4 quiz=-1.6
quiz|me=-0.5 rain=-0.6 rais|the=0.5 rank=0.6 rate=-0.5 rather|than=0.4 realli=-1.0 recap=3.2 recap|$=0.6
recap|,=0.6 recap|my=0.4 recap|of=1.0 recent|$=0.4 recommend=-0.7 reconstruct=0.7 recount=0.5 refresh=0.5
refresh|my=0.5 regard=0.4 regard|my=0.4 rememb=0.7 rememb|the=0.5 rent=-0.4 rent|_=-0.6 reorder=-0.6
repair=0.7 requir=-0.4 result|,=0.4 resum=-0.5 retel=1.1 retel|the=0.7 retrospect=1.1 retrospect|on=1.2
review=0.7 review|of=0.4 revis|them=0.4 revolut=-1.1 rewrit|the=-0.6 right|order=0.5 room=-0.9 round=1.3
round|up=0.5 rule=-0.5 run=0.4 rundown=0.5 rundown|of=-0.4 run|_=-0.4 run|me=0.6 run|order=0.8 run|thru=0.4
saga=2.7 saga|of=0.4 same=-1.1 same|_=-0.5 same|thing=-0.4 same|way=0.4 saturday=-0.8 save=-0.6 save|_=-0.4
say=-1.0 say|i=-0.5 scan=0.3 schedul=-1.0 school=0.7 school|_=-0.5 school|this=0.4 score=-0.3 search=-0.6
season|_=0.3 season|of=-0.3 second|eye=0.4 section|of=-0.3 see=-0.6 seem=-0.6 see|my=0.4 see|what=-0.5
send|N=0.6 sentenc=-0.7 sentenc|.=0.7 sentenc|?=-0.5 sequenc=3.0 sequenc|$=0.9 sequenc|.=0.6 sequenc|did=0.8
sequenc|with=0.3 servic|_=0.7 servic|for=-0.4 session=0.4 session|on=0.6 set=0.2 setback=1.1 settl|in=0.5
settl|on=-0.5 set|_=0.7 set|out=0.8 set|up=-1.1 she=-0.7 shes=-0.6 shes|not=-0.3 short|,=-0.9 short|.=0.5
short|_=-0.5 short|of=0.5 short|on=1.4 short|stori=-0.5 should=-1.8 should|be=0.7 should|i=-1.6
should|like=0.7 show=-0.3 show|me=-0.7 show|my=0.4 show|the=0.6 side=0.4 side|_=0.7 sign=-0.6 sign|the=-0.4
sinc=1.6 sinc|i=0.4 sister|in=0.7 size=-1.0 skip=-0.3 skip|the=-0.3 sleep|_=0.6 sleep|in=-0.2 slide=-1.2
sofa=0.7 sofa|.=0.5 sofa|_=0.5 solicitor=0.5 some=-1.2 someth=-0.4 some|_=-0.7 sort|my=-0.5 so|far=1.1
so|good=-0.6 so|how=0.2 space|_=-0.4 spanish=0.5 speak|to=0.4 speed|on=0.4 spend=-0.9 split=-0.6 stand=-1.0
start=0.5 start|,=0.7 start|?=0.6 start|in=-0.4 start|to=1.2 start|with=-0.7 state=-0.9 statement|and=0.5
statement|with=-0.4 state|_=-0.6 step=0.3 still=-0.7 still|_=-0.4 stop=-0.8 store=-1.2 store|.=-0.4 stori=0.3
stori|,=-0.3 stori|and=-0.5 stori|i=-0.5 stori|of=-0.2 stori|on=0.4 stori|short=0.5 stori|so=1.7
stori|with=1.3 straight=0.7 straight|in=0.7 stretch=-0.3 studi|?=0.4 studi|for=0.3 stuff=1.1 stuff|in=0.6
style=-0.5 submit=-0.6 success|,=-0.3 success|of=1.0 suggest=-0.9 suggest|a=-0.5 sum=1.0 summar=1.7
summari=1.0 summaris=1.8 summaris|my=0.9 summaris|the=0.4 summari|,=-0.5 summari|.=0.5 summari|for=-0.6
summari|of=1.3 summar|how=0.5 summar|my=1.1 summar|our=0.5 summar|the=0.5 sum|up=0.5 sure=-0.4 sure|about=0.5
survey=0.4 survey|,=0.3 tabl=-0.6 tablet=-0.6 tabl|.=-0.4 tabl|format=-0.5 tackl=0.3 tackl|first=0.5
take|me=0.7 take|my=-0.4 tale=1.1 tale|of=0.5 tank=0.5 tax|return=0.5 teacher|.=0.5 team|.=-0.6 tea|.=-0.3
tell=0.3 tell|?=0.4 tell|him=0.5 tell|me=-0.9 tell|my=-0.7 tell|you=0.5 templat=-0.6 ten|_=-0.4 ten|line=0.7
term=-0.5 term|$=0.8 term|of=-1.1 test|$=-0.5 text=0.4 than=0.4 thank=-0.8 thank|you=-0.5 than|a=0.5 that=-0.7
that|$=0.4 that|_=-0.4 that|happen=0.5 that|i=0.4 that|my=-0.3 that|one=0.7 that|order=0.4 that|out=0.6
that|play=1.0 that|some=0.5 that|whole=0.5 the=0.8 their=-0.8 their|_=-0.7 them=0.6 them|.=0.5 them|?=0.5
them|one=0.5 theori|of=-0.3 there|$=-0.7 there|?=0.4 these=-0.5 these|two=0.4 thesi=0.3 thesi|.=0.6 theyv=0.3
they|_=-0.4 they|come=0.5 they|happen=0.5 they|realli=0.6 the|2008=-0.8 the|_=0.4 the|answer=-0.4
the|apollo=-1.0 the|app=-0.3 the|arc=0.5 the|backstori=0.9 the|best=-0.5 the|bill=0.4 the|book=0.7
the|budget=0.6 the|car=-0.7 the|caus=-0.5 the|chicken=0.4 the|chronolog=0.9 the|claim=0.4 the|coffe=-0.3
the|cold=-0.3 the|committe=-0.6 the|compani=-0.4 the|cours=0.3 the|date=-0.9 the|deal=0.5 the|design=0.5
the|dog=0.5 the|draft=0.8 the|exact=0.4 the|exam=0.5 the|exercis=-0.2 the|famili=0.4 the|featur=0.7
the|figur=-0.5 the|first=-1.3 the|follow=-0.5 the|food=0.5 the|french=-0.6 the|full=0.8 the|gist=0.6
the|grammar=-0.3 the|great=0.4 the|group=0.3 the|hard=-0.3 the|hear=0.4 the|highlight=1.0 the|histori=0.5
the|hr=0.4 the|incid=0.6 the|insur=0.7 the|job=0.5 the|journey=0.5 the|key=0.4 the|landlord=0.4 the|last=-0.9
the|late=0.4 the|launch=-0.3 the|librari=0.6 the|lift=-0.3 the|lisbon=0.3 the|long=1.0 the|lose=0.6
the|lot=0.6 the|manag=0.4 the|march=-0.3 the|miss=0.4 the|month=0.3 the|next=-0.9 the|number=-0.3 the|one=-0.5
the|onli=0.4 the|order=1.5 the|part=0.6 the|past=-0.2 the|plan=0.5 the|planet=-1.1 the|plot=-0.3
the|podcast=0.6 the|price=0.4 the|repair=0.3 the|return=0.5 the|room=-0.5 the|run=1.2 the|same=-0.5
the|school=1.5 the|sequenc=0.9 the|setback=0.5 the|short=0.5 the|slide=-0.4 the|sofa=-0.6 the|state=-0.2
the|step=0.3 the|store=-0.5 the|stori=0.7 the|success=0.6 the|tale=1.1 the|ten=-0.8 the|term=-0.6 the|test=0.4
the|text=0.5 the|theori=-0.3 the|thesi=0.4 the|top=0.5 the|total=-0.5 the|turn=0.4 the|two=0.5 the|under=0.5
the|union=0.4 the|up=0.3 the|us=-0.9 the|van=0.5 the|vet=0.5 the|whole=-0.5 the|winter=-0.3 the|wrong=-0.4
thing=0.7 thing|$=-0.5 thing|,=0.9 thing|?=-0.6 thing|go=1.0 thing|happen=0.4 thing|in=0.6 thing|with=0.7
think=-0.6 think|N=-0.6 think|about=-0.5 think|ive=0.8 think|of=0.5 think|on=0.6 this=-0.9 this|?=0.6
this|year=1.3 three|_=-0.4 three|paragraph=0.5 through|.=-0.5 through|_=-0.3 through|chang=-0.4 through|it=0.5
through|my=-0.5 through|on=0.4 through|the=1.0 through|what=0.4 through|with=0.9 thru=1.0 thru|the=0.6
thursday=0.3 thursday|_=0.6 till=0.8 time=-0.2 timelin=1.0 timelin|.=1.0 timelin|for=-0.5 time|.=0.3
time|did=-0.4 time|order=1.0 tip=-0.5 titl=-0.6 titl|$=0.5 titl|of=-0.9 tl=0.5 tldr=0.5 tl|;=0.5 today=-0.9
today|?=-0.3 today|and=-0.7 togeth=1.2 togeth|all=0.4 togeth|everyth=0.4 tomorrow|,=-0.3 tomorrow|.=0.7
tonight=-0.5 too=-0.5 tooth|,=0.5 tooth|_=0.3 too|_=-0.4 top=-0.4 top|.=0.7 top|of=-0.7 total=-0.8 to|,=0.4
to|N=-0.6 to|_=-1.5 to|a=0.9 to|ask=-0.4 to|be=-0.7 to|build=-0.6 to|creat=-0.4 to|date=0.8 to|do=-0.5
to|end=0.9 to|explain=1.0 to|find=-0.4 to|finish=0.6 to|get=-0.6 to|hear=0.8 to|him=0.5 to|last=1.4
to|latest=0.7 to|learn=-0.4 to|make=-0.7 to|most=0.4 to|new=0.4 to|newest=0.6 to|now=1.5 to|order=-0.8
to|our=-0.6 to|read=0.5 to|search=-0.3 to|sort=-0.4 to|speed=0.4 to|start=-0.5 to|take=-0.5 to|the=-0.9
to|this=0.6 to|three=-0.7 to|when=0.8 to|where=0.8 to|write=0.7 to|you=1.2 trace=0.6 track=-0.5 translat=-0.4
tri|?=0.4 tri|_=0.4 tri|for=0.3 tri|to=-0.3 tuesday=-0.5 tuesday|.=-0.4 turn=0.7 turn|in=0.5 turn|into=0.5
turn|up=0.4 tutor=0.4 two=-0.4 two|line=-0.4 two|year=0.6 type=-0.5 under=0.4 unfold=0.5 unfold|$=0.9
union=0.2 union|?=-0.5 union|_=0.7 unit=-0.3 until|now=0.6 up=1.2 updat=-0.5 up|N=0.5 up|a=-0.7 up|and=0.3
up|from=0.5 up|of=0.8 up|the=1.2 up|with=-0.9 us=0.5 use=-1.0 user=-0.9 use|N=-0.4 use|to=-0.4 us|.=0.3
us|_=-0.9 us|and=0.4 u|give=-0.4 version=0.9 version|$=-0.7 version|of=1.0 vet=0.8 vet|bill=0.5 view|,=0.3
view|?=-0.2 visa=0.6 visit|.=-0.4 w=0.4 wait=-0.6 walk=-0.4 wall=-0.7 want=0.3 want|a=0.4 war=-1.3 war|.=-0.4
was=-0.8 was|_=-0.7 was|a=-0.4 was|befor=1.1 was|first=0.4 was|i=-0.5 was|it=0.6 was|my=-0.4 was|that=0.4
was|the=0.6 was|write=-0.3 watch=-0.7 way|round=0.4 way|the=0.5 way|to=-0.4 we=1.4 wed=0.6 week=-1.3
week|,=-0.4 well=-0.9 well|.=-0.4 were|_=-0.9 were|the=0.3 were|they=0.6 weve=1.3 weve|been=0.6 we|_=-0.7
we|can=-0.7 we|choos=-0.4 we|cover=0.8 we|did=1.0 we|do=0.5 we|end=-0.4 we|find=0.5 we|get=0.9 we|last=-0.5
we|pay=0.4 we|pick=-0.6 we|settl=-0.7 we|tackl=0.5 we|tri=0.4 we|work=0.3 what=0.9 what|?=0.5 what|_=-0.5
what|after=1.1 what|all=0.6 what|are=-0.5 what|been=0.7 what|come=2.1 what|follow=1.4 what|go=1.5
what|goe=-0.3 what|has=0.6 what|have=1.0 what|in=0.9 what|is=-0.4 what|kind=-0.3 what|my=-0.4 what|next=0.6
what|order=1.3 what|sequenc=0.7 what|should=-0.4 what|to=-0.4 what|was=0.9 what|we=1.4 what|were=0.6
what|weve=0.4 what|with=0.7 what|work=0.7 what|would=-0.4 what|year=-0.3 when=0.9 when|did=-1.3 when|i=-0.5
when|in=0.7 when|the=-0.6 when|they=0.7 when|with=0.5 where|my=0.3 whi=-0.6 which=0.6 which|?=0.8 which|N=-0.5
which|_=-1.1 which|come=0.6 which|did=0.6 which|i=0.6 which|is=-0.5 which|month=-0.4 which|order=1.2
which|the=-0.5 which|was=0.4 which|way=0.4 while|_=0.5 whole=1.3 whole|N=0.8 whole|of=-0.8 whole|stori=0.7
whole|thing=0.5 whos=-0.6 who|_=-0.9 who|did=0.5 who|i=0.4 who|was=-0.5 will=-0.4 will|_=-0.5 will|be=-0.5
will|do=0.6 will|send=0.5 win=-0.4 winter|.=-0.6 with=1.0 without=-0.5 with|N=1.9 with|_=-0.8 with|a=-1.0
with|dr=0.5 with|him=-0.7 with|priya=0.8 with|the=1.3 with|them=-0.6 with|you=0.7 word=-1.1 word|,=0.3
word|.=-0.5 word|?=0.5 word|in=-0.6 word|or=-0.6 work=-0.4 work|$=-0.7 work|,=0.8 work|.=-0.7 work|?=-0.6
work|in=1.1 world=-1.1 world|cup=-0.5 world|war=-0.5 would|_=-0.4 would|be=0.7 would|you=1.1 wrap=0.6
wrap|up=0.6 write|$=0.5 write|N=0.5 write|a=-0.6 write|me=-0.6 write|on=-0.3 write|up=0.9 wrong=-0.4 w|my=-0.6
w|the=0.6 year=0.6 year|.=0.6 year|did=-0.3 year|go=1.1 year|in=0.5 year|of=0.5 year|old=-0.6 yesterday=-0.9
you=-0.7 your=-1.4 your|_=-0.3 youv=0.6 you|.=0.5 you|_=-1.0 you|about=1.2 you|and=0.7 you|catch=0.4
you|did=-0.4 you|do=0.5 you|explain=-0.4 you|for=0.3 you|go=-0.5 you|help=-0.5 you|kind=0.4 you|lay=0.4
you|provid=-0.3 you|put=0.8 you|recap=0.6 you|recommend=-0.4 you|show=-0.4 you|sort=0.6 you|suggest=-0.3
you|summar=0.5 you|summaris=0.3 you|tell=-0.5 you|think=-0.5 you|to=0.4
"""

IN_ORDER = """
+=-1.4 ,|and=0.6 ,|from=-0.6 ,|the=0.9 .|the=0.4 :=0.7 ^|chronolog=0.5 ^|how=-0.4 ^|put=0.6 ^|recap=-0.4
^|sequenc=0.8 ^|sort=0.4 ^|sum=-0.5 ^|summar=-0.5 ^|timelin=0.7 ^|where=-0.5 ^|which=0.5 _=-0.1 _|by=0.4
_|chronolog=0.4 _|i=0.7 _|plan=0.7 _|to=-0.3 _|up=0.4 a=-0.6 about=-0.4 add=0.7 after=1.5 again=-0.5 all=-1.1
an=-0.5 anoth=0.8 anoth|?=0.6 arrang=0.9 as=0.3 as|they=1.1 at|N=0.4 a|nutshel=-0.3 a|timelin=0.8 back=-1.0
bank=0.4 been=-0.7 befor=0.9 befor|what=0.5 brief=-0.5 by=1.4 by|date=0.7 by|when=0.4 chang=0.6 chronolog=2.6
chronolog|,=0.5 chronolog|.=0.4 chronolog|of=0.8 come=0.9 come|befor=0.3 come|when=0.6 condens=-0.4
convers=-0.5 date=0.8 day=-0.4 develop=-0.4 did=1.0 did|i=0.4 discuss=-0.4 down=-0.6 each=0.4 earliest=1.5
earliest|to=0.7 end=-0.5 end|up=-0.6 event=1.2 everyth=-1.0 far=-0.7 finish=-0.4 first=2.2 first|,=0.9
first|.=0.3 first|and=0.4 first|to=1.1 first|year=-0.5 follow=1.3 follow|one=0.5 follow|what=0.6 for|the=0.7
from=-0.5 from|_=-0.3 full=-0.7 go=-0.4 happen=0.7 happen|first=0.3 happen|when=0.4 happen|with=-0.9 has=-0.9
have=-0.5 highlight=-0.3 histori=-0.7 histori|of=-0.4 how=-1.8 howd=-0.6 how|my=-0.4 how|the=-0.3 i=0.2 in=0.7
in|my=0.5 in|order=0.4 in|sequenc=0.5 in|time=0.4 in|what=0.4 it=-0.7 journey=-0.5 later=0.4 latest=0.9
line=0.6 line|up=0.9 list=1.6 long=-0.3 me=-0.6 month=-0.5 move=0.4 my|first=-0.5 narrat=-0.5 need=-0.3
newest=1.1 next=1.1 now=-0.8 now|$=-0.3 number=0.6 nutshel=-0.3 of|event=0.5 of|it=-0.5 oldest=1.7
oldest|to=1.0 on=-0.5 one=0.2 one|after=0.4 one|anoth=0.5 on|a=0.3 order=4.2 order|did=0.3 order|of=0.9
our=-0.8 over=-0.7 overal=-0.6 over|the=-0.4 paragraph=-0.5 plan|_=0.5 put|in=0.5 put|togeth=-0.4 recap=-1.3
recap|the=-0.3 retel=-0.4 review=-0.5 saga=-0.7 sequenc=3.1 sequenc|of=0.4 short=-0.6 sinc=-1.1 so=-0.4
sort=0.6 so|far=-0.6 start|to=-0.3 step=1.0 stori=-0.7 success=0.8 success|of=0.9 sum=-0.8 summar=-0.9
summari=-1.0 summaris=-0.9 summari|of=-0.6 sum|up=-0.7 that|$=0.3 them=0.9 them|.=0.5 there=-0.4 they=1.4
the|chronolog=0.8 the|earliest=0.7 the|event=0.4 the|highlight=-0.3 the|histori=-0.3 the|order=1.0
the|sequenc=0.9 the|step=0.5 the|stori=-0.5 the|success=0.6 the|whole=-0.6 through|the=0.3 timelin=2.6
timelin|.=0.3 timelin|of=1.1 togeth=-0.9 topic=0.5 to|date=-0.5 to|finish=-0.4 to|last=0.8 to|latest=0.7
to|my=0.6 to|newest=0.6 to|now=-0.6 version=-0.5 was|first=0.4 weve=-0.4 what|?=0.6 what|come=1.2
what|follow=0.5 what|order=0.7 what|we=-0.5 what|with=0.4 when=1.6 when|with=0.4 where=-0.3 which=2.1
whole=-1.0 wise=0.4 with|N=0.3 write=-0.3 year=-1.1
"""
