"""What `RetellingReader` goes by. Written by `python -m perdure.evals.retelling.fit`."""

KNOWN = """
! , . 1 100 12 2 200 2008 2019 3 30 4 45 5 6 7 8 : ; ? a about abstract accept accord account across actual
add address adject advic advis after afternoon again ago agre all allergi along alphabet am an and ani
anniversari anoth answer antibiot anyth apart apollo app appeal appear appl appli applic appoint approach
approv arc are argument arrang arriv as ask assum at attach audit aunt aw away babi back background backstori
bad bank bar base be becaus bedtim been befor begin behind below bench best better between big bill bit blank
block blood boil boiler book boss both break brief briefli bring brother browser budget build builder bullet
busi but buy by call can cancel cant car card case catch caus ceil chain chang chapter charact chart chat
check chicken child choos christma chronolog claim clean clear client clinic close code coffe cold column come
command comment commentari commit committe compani complain complet concern condens confirm consid consolid
consult contact continu contract convers correct cost could count cours cover crash cream creat credit crisi
crop css cup current cut cv damp data date daughter day deadlin deal dear debt decid decis delet dentist
deposit describ design desk detail develop diari did diet differ digest dinner discuss dissert do doctor
document doe dog done dont door dose down dr draft draw drive drop due dure each earlier earliest eat edit
effect eight els email end engin english enough enron entir entri episod error essay evening event ever everi
everyth evolut evolv exact exam exampl excel execut exercis experi expir explain explan eye fact fail fall
famili far father featur fee feel fell few fibonacci figur file fill film final financi find fine finish firm
first five fix flat flight follow food for forget forgotten form format forth forti forward four free french
friday from full function funni gap general gentl german get gimm gist git give go goe gonna good grade
grammar grandson great group grow gym had half hand happen hard has have havent he head hear help her here
high highlight him his histori hit hold home honest hospit hour hous how howd hr i id idea if ill im import in
incid includ insur interest interview into invoic is isnt issu it item ive januari jargon job join journal
journey judgment juli jumbl june just keep key kid kind kitchen know lab label land landlord languag laptop
last late later latest launch lawyer lay lead learn leas leav lectur led left length less lesson let letter
level librari life lift light like limit line linear lisbon list littl live loan log lol long look loop lose
lot love low lunch main make manag mani march mark matter maximum may me mean medic meet memori mention messag
middlemarch might migrat mileston milk mind minut miss mitosi mix moan model modul monday money month more
morn mortgag most move mri much muddl mum museum must my n name narrat need neutral never new newest next nice
night nine no not note noth novel now number nurs nutshel occur of off offer offic ok old oldest ombudsman on
onc one onli onward open oper option or order origin other our out outlin over overal overdraft overview own
pack page pain paint pan paper paragraph parent parser part parti pass past paste pay payment peopl per period
person phase phone photo physio pick pictur piec pitch place plain plan planet play pleas plot pls plumber
podcast point polic polici posit possibl post postmortem postpon pot practic prepar present previous price
print priya problem process program progress project proper propos prose provid pull put python question quick
quit quiz quot r rain rais rank rate rather read reader real realist realli reason recal recap recent
recommend reconstruct record recount refer refresh refund regard reject rememb remind renew rent reorder
repair report request requir resign resolv rest result resum retel retrospect return revers review revis
revolut rewrit right ring role room rough round rule run rundown saga sale same saturday save say scan schedul
school score script search season second section see seem sell send sentenc sequenc server servic session set
setback settl seven shape share she shed shes shift ship shoe shop short should shoulder show side sign simpl
sinc singl sister site six size skip sleep slide slip small so sofa solicitor some someon someth son sorri
sort space spanish spare speak speed spend split sprint sql stage stand star start state statement stay step
still stock stop store stori straight stretch studi stuff style subject submit success suggest sum summar
summari summaris sunday supervisor sure survey swap symptom system tabl tablet tackl take tale talk tank tax
tea teacher team tell templat ten term test text textbook than thank that the their them theme then theori
there these thesi they theyv thing think third this thorough those thread three through thru thursday till
time timelin tip tire titl tl tldr tmrw to today togeth tomorrow tonight too tooth top topic total touch trace
track translat tri trip tuesday turn tutor twelv two type u under unfold union unit until up updat us use user
usual vaccin van various version vet view visa visit w wait walk wall want war was wat watch way we wed week
weekend weigh weight well were weve what when where whether whi which while who whole whos will win winter
wise with without wonder word work world worri worth would wrap wrist write wrong year yesterday you your youv
"""

OF_ASKING = """
accord across actual along anoth appear ask background base begin big boil brief bring bullet catch chat
chronolog come condens cover date describ develop discuss down earliest end event everyth evolv exact explain
far few finish first five follow four full get give go happen hear histori includ keep kind know last later
latest lay like line list look main make mention month need new newest number occur oldest one order overal
overview page paragraph plain pls point progress put rais recap reconstruct refresh rememb remind retel
rundown say see sentenc sequenc short show sinc six sort start step stori success sum summar summari summaris
take talk tell thing think thread three thru time timelin today togeth top turn two u unfold version walk want
way whole word write
"""

RETELLS = """
!=-2.2 !|$=-0.9 +=-4.3 ,|3=-0.4 ,|_=-0.8 ,|after=-0.5 ,|all=1.2 ,|and=-0.4 ,|back=-0.6 ,|base=0.3 ,|begin=0.5
,|cut=0.5 ,|date=0.4 ,|drive=0.3 ,|earliest=0.9 ,|everyth=0.6 ,|for=0.4 ,|from=1.8 ,|give=-0.3 ,|how=-0.5
,|i=-1.5 ,|in=1.4 ,|it=-0.7 ,|just=-0.5 ,|mani=0.8 ,|most=-0.5 ,|next=0.5 ,|offer=0.5 ,|oldest=0.7 ,|or=1.1
,|order=1.1 ,|pleas=0.9 ,|same=-0.4 ,|second=0.6 ,|so=-1.0 ,|step=-0.3 ,|thank=-0.4 ,|the=1.5 ,|then=-0.5
,|there=0.4 ,|they=-0.5 ,|three=0.4 ,|use=0.5 ,|we=-1.1 ,|were=-0.4 ,|while=0.4 ,|who=1.2 ,|whole=0.9
,|with=-1.3 ,|would=0.4 .|$=-0.9 .|.=0.7 .|12=-0.5 .|2=-0.4 .|3=0.5 .|N=-0.8 .|_=-0.5 .|could=0.5 .|dont=0.8
.|for=0.5 .|four=0.6 .|full=0.5 .|go=0.6 .|he=-0.5 .|i=-0.8 .|ive=-0.5 .|just=0.4 .|keep=0.8 .|kid=-0.7
.|main=0.5 .|make=0.4 .|my=-1.0 .|need=0.5 .|number=0.5 .|on=-0.4 .|pleas=0.5 .|take=0.8 .|that=-0.6 .|we=-0.7
.|what=0.5 .|where=-0.4 .|which=0.6 .|whole=1.2 12=-0.6 12|_=-0.5 1|_=0.6 1|and=-0.4 2=-0.4 2008=-0.7
2008|crash=-0.4 2|,=-0.4 2|_=0.8 3=-1.1 30=-0.5 3|.=-0.5 4=-0.5 5=-0.8 7=-0.3 8=-0.6 :=-2.4 :|they=-0.6
:|we=-0.5 :|what=0.5 ;|dr=0.4 ?=0.7 ?|$=-1.6 ?|N=-1.0 ?|explain=-0.3 ?|five=0.7 ?|how=-1.0 ?|id=0.5
?|includ=0.4 ?|it=0.3 N=0.3 N|$=0.4 N|,=-0.7 N|.=-0.9 N|?=-1.5 N|N=-1.0 N|account=0.3 N|and=-0.3 N|back=0.6
N|bar=0.4 N|befor=1.2 N|contract=0.6 N|develop=-0.6 N|eat=-0.2 N|episod=0.7 N|first=0.6 N|for=-0.4 N|from=-0.5
N|go=0.7 N|had=-0.6 N|i=-0.5 N|in=-1.1 N|invoic=0.4 N|migrat=0.5 N|of=-0.5 N|on=-0.3 N|or=-1.3 N|order=-0.9
N|over=0.5 N|progress=0.7 N|result=0.4 N|say=0.4 N|ship=-0.6 N|shop=0.6 N|so=-0.5 N|stori=-0.3 N|the=-1.4
N|version=-0.4 N|want=0.7 N|with=-0.3 N|word=-0.5 ^|2=0.9 ^|actual=-0.4 ^|add=-0.3 ^|after=-0.4 ^|and=-0.4
^|ani=0.2 ^|boil=0.6 ^|bring=0.3 ^|can=0.9 ^|chronolog=0.6 ^|condens=0.4 ^|could=0.7 ^|did=-0.9 ^|dont=-1.2
^|explain=-0.8 ^|fill=0.7 ^|first=-0.6 ^|forget=-0.9 ^|from=-0.4 ^|give=1.6 ^|help=0.5 ^|here=-1.0
^|histori=-0.4 ^|home=0.7 ^|how=-1.0 ^|howd=0.9 ^|i=-1.3 ^|ill=-0.5 ^|im=-0.5 ^|in=-0.3 ^|interview=-0.4
^|is=-0.4 ^|it=-1.0 ^|ive=-0.5 ^|keep=-0.5 ^|kind=0.6 ^|lay=0.4 ^|let=-0.7 ^|line=0.7 ^|list=0.7 ^|long=0.5
^|make=0.4 ^|my=-0.7 ^|need=0.7 ^|newest=0.4 ^|night=0.6 ^|no=-0.6 ^|number=0.4 ^|our=-0.4 ^|outlin=0.3
^|paint=0.5 ^|plan=-0.6 ^|pull=0.3 ^|put=1.0 ^|quick=0.8 ^|quit=-1.6 ^|rank=0.4 ^|recap=0.7 ^|recount=0.3
^|refresh=0.4 ^|rememb=-0.5 ^|remind=-0.7 ^|reorder=-0.5 ^|retel=0.7 ^|round=0.5 ^|run=1.0 ^|sequenc=1.4
^|set=0.3 ^|should=-0.6 ^|show=0.4 ^|stop=-0.6 ^|sum=1.5 ^|summar=0.7 ^|summari=0.5 ^|summaris=0.7 ^|take=1.1
^|tell=1.2 ^|that=-1.1 ^|the=0.3 ^|they=-0.5 ^|thing=-0.4 ^|timelin=0.8 ^|tl=0.4 ^|tldr=0.5 ^|trace=0.5
^|translat=-0.4 ^|two=0.4 ^|walk=0.3 ^|was=0.7 ^|we=-1.1 ^|what=-1.5 ^|when=-2.3 ^|where=-0.4 ^|whi=-0.5
^|which=-0.9 ^|who=-1.0 ^|whole=0.5 ^|whos=-0.6 ^|would=0.5 ^|you=-0.4 _=0.9 _|!=-0.7 _|$=-1.3 _|.=-0.6
_|:=1.3 _|?=-0.6 _|N=-0.7 _|a=-0.7 _|account=-0.4 _|after=-0.8 _|again=-0.6 _|and=-0.8 _|ani=-0.3 _|applic=0.3
_|appoint=0.3 _|are=-0.4 _|argument=0.5 _|be=-0.5 _|been=0.8 _|book=0.5 _|build=1.1 _|busi=0.3 _|but=-0.4
_|buy=-0.3 _|by=0.5 _|call=-0.3 _|case=0.9 _|chat=0.5 _|check=0.4 _|claim=0.3 _|come=-0.6 _|concern=0.8
_|convers=1.2 _|cost=-0.5 _|crash=0.5 _|crisi=-0.4 _|date=-1.2 _|deposit=0.4 _|develop=0.6 _|did=-0.9
_|dog=-0.4 _|dure=-0.5 _|everyth=-0.5 _|evolv=-0.6 _|experi=0.6 _|eye=0.7 _|fall=0.5 _|fee=-0.6 _|first=-0.6
_|fix=0.4 _|for=-0.6 _|get=0.3 _|help=-0.3 _|his=-0.5 _|ill=0.4 _|in=-0.5 _|is=-1.1 _|isnt=-0.7 _|issu=0.4
_|it=-0.7 _|job=0.5 _|like=-0.6 _|list=-0.4 _|loan=0.6 _|lose=-0.3 _|make=-0.4 _|mark=0.6 _|me=-1.0
_|mileston=0.3 _|must=-0.4 _|my=-0.5 _|n=-0.3 _|note=0.6 _|now=-0.6 _|number=-0.4 _|offic=0.5 _|on=-0.5
_|one=-0.9 _|order=-0.5 _|paragraph=0.4 _|parti=0.7 _|pay=-0.3 _|pick=0.3 _|plan=0.8 _|play=0.6 _|point=-0.6
_|polici=-0.4 _|propos=0.7 _|quiz=-1.2 _|real=0.4 _|recap=1.3 _|refund=0.4 _|repair=0.8 _|requir=-0.4
_|saga=1.0 _|say=-0.3 _|season=0.5 _|servic=0.9 _|session=-0.6 _|setback=0.4 _|shop=0.4 _|size=-0.3
_|sleep=0.5 _|so=0.2 _|space=0.6 _|split=-1.1 _|state=-0.5 _|stuff=0.7 _|symptom=0.3 _|take=-0.8 _|tank=0.5
_|that=-0.5 _|them=0.4 _|theori=0.3 _|this=0.4 _|time=-0.4 _|to=-0.6 _|tooth=0.7 _|turn=0.5 _|up=-0.4
_|was=-0.8 _|we=-0.4 _|week=-0.4 _|when=-0.9 _|which=-0.5 _|who=-0.9 _|with=-0.8 _|world=-0.5 _|worri=-0.4
_|would=-0.3 _|year=0.4 about|.=-0.6 about|N=0.6 about|_=-0.4 about|a=-0.3 about|and=0.3 about|it=-0.5
about|my=1.8 about|to=0.5 accept=-0.3 accept|the=-0.3 account=1.6 account|.=0.7 account|?=0.4 account|of=0.6
across=0.5 actual|the=-0.3 add=-0.5 address=-0.7 add|?=0.3 advis=-0.4 after=0.6 after|all=-0.4 after|anoth=0.7
after|that=1.5 after|what=0.5 after|which=0.6 again=0.5 again|$=0.5 again|for=-0.3 ago=-0.7 all=1.7 all|_=-0.7
all|a=0.4 all|go=0.4 all|happen=0.3 all|in=0.5 all|my=-0.6 all|night=-0.4 all|our=0.7 all|tell=0.5
all|that=0.6 all|the=-0.5 along=0.4 along|sinc=0.4 alphabet=-0.4 alphabet|order=-0.4 am=-0.6 an=-0.6 and=0.5
and|N=-0.8 and|_=-1.1 and|down=0.7 and|find=-0.6 and|i=-0.6 and|im=-0.6 and|in=-0.6 and|it=-0.8 and|last=0.4
and|lose=-0.3 and|low=0.4 and|must=0.5 and|my=-0.5 and|need=0.5 and|see=-0.5 and|short=0.5 and|talk=0.3
and|the=0.5 and|what=1.0 and|when=0.8 and|where=2.4 and|which=1.1 and|work=1.1 ani=-0.7 ani|_=-0.5 anoth|?=1.1
answer=-0.9 answer|.=-0.3 antibiot=-0.4 anyth=-0.4 an|account=0.6 an|argument=0.4 an|hour=-0.4 an|idea=-0.3
an|outlin=-0.4 apart=0.4 apollo=-1.0 apollo|_=-0.7 appeal=1.1 appeal|_=-0.4 appear=0.4 appear|.=0.3 appl=-0.5
applic=0.7 appoint|.=-0.6 arc=1.1 arc|of=0.7 are=-1.7 are|_=-0.4 are|the=-0.3 are|with=0.3 argument=0.4
arrang=0.7 arrang|the=0.8 as=0.7 ask|.=0.4 ask|_=-0.4 ask|how=0.6 ask|me=0.4 ask|you=0.4 as|N=-0.4 as|_=-0.5
as|it=0.6 as|they=1.1 as|we=0.6 attach=-0.8 at|N=1.0 at|_=-0.9 at|it=0.4 at|the=-0.6 at|work=-0.4 aunt=0.7
aunt|$=0.5 aunt|N=0.4 aw=0.3 a|N=-1.0 a|_=-0.8 a|brief=-0.4 a|child=-0.3 a|client=-0.4 a|date=0.4 a|form=-0.6
a|full=-0.6 a|general=0.4 a|histori=0.8 a|list=0.3 a|lot=-0.5 a|month=-0.4 a|new=0.6 a|nutshel=0.5 a|page=0.5
a|paragraph=0.8 a|pictur=0.4 a|pot=0.6 a|previous=0.8 a|quick=-0.5 a|recap=0.6 a|retrospect=0.8 a|second=-0.3
a|short=-0.4 a|small=0.4 a|start=0.3 a|statement=0.5 a|summari=1.0 a|tabl=-0.5 a|thorough=-0.3 a|timelin=0.5
babi|name=0.4 back=0.8 background=0.7 backstori=0.7 back|at=1.1 back|in=-0.3 back|over=0.7 back|pain=0.8
back|through=0.5 back|to=0.4 back|up=-0.4 bad=0.2 bad|$=0.6 bank|,=-0.5 bank|?=0.3 bar|_=0.4 be=-0.6
been|for=0.5 been|run=-0.3 been|the=0.5 been|through=1.2 been|with=0.6 befor|$=-0.5 befor|_=-0.4 befor|i=-0.4
befor|or=1.3 befor|the=-0.3 befor|we=0.4 befor|what=0.9 befor|which=1.0 begin=0.8 begin|.=0.6 begin|to=0.7
behind=-0.4 below=-0.9 bench=-0.4 best=-1.0 better=-0.6 between=0.4 between|my=-0.5 between|us=1.3 be|.=-0.4
be|_=0.7 big=0.4 big|pictur=0.5 bill=0.5 bill|was=0.5 blank=-0.4 block|_=-0.4 boil=1.2 boil|down=1.1
book|,=0.4 book|.=-0.6 book|?=-0.5 book|_=0.7 book|and=0.7 book|with=-0.6 break=-0.8 brief=0.5 briefli=0.8
brief|histori=-0.9 brief|me=0.4 bring|me=0.4 budget=0.6 budget|_=0.8 budget|app=0.5 build=1.2 build|.=0.4
build|?=0.2 build|the=-0.5 bullet|.=0.4 bullet|point=-0.7 busi=0.7 but=-1.3 but|i=-0.6 but|not=0.5 buy|,=-0.3
buy|?=0.3 buy|my=0.5 by|N=-0.5 by|_=-0.3 by|date=1.5 by|the=-0.5 by|when=1.9 call=-0.6 call|$=-0.4 call|,=0.4
call|.=-0.7 can=-0.5 cant=-0.4 cant|_=0.5 can|_=-0.5 can|forward=0.6 can|u=1.3 can|we=-0.8 can|you=0.5
car=-0.6 case=0.8 case|.=0.8 catch|me=0.4 caus|of=-0.4 caus|the=0.3 chain=0.5 chang=0.4 chang|?=0.3
chang|from=0.7 chang|my=-0.4 chang|over=-0.7 chang|sinc=-0.5 chang|the=-0.4 chapter=-0.9 charact=-0.8 chat=0.9
chat|$=0.3 chat|,=0.5 check=-0.3 check|_=-0.4 check|and=0.6 chicken=0.4 chicken|_=0.4 chicken|or=-0.8
child=-0.8 child|.=-0.3 child|of=-0.4 choos=0.4 choos|a=0.8 chronolog=2.5 chronolog|,=0.8 chronolog|.=1.0
chronolog|of=0.5 chronolog|order=-0.5 claim=1.6 claim|for=0.9 clean=-0.8 clear=-1.0 client=-0.5 close=-0.5
code=-1.3 code|$=-0.3 coffe=-0.6 coffe|.=-0.3 cold=-0.4 column=-0.6 come=1.1 come|$=-0.4 come|after=1.0
come|along=0.5 come|back=0.3 come|befor=0.8 come|in=-0.3 come|into=-0.4 come|out=-0.5 come|through=-0.4
come|to=-0.4 come|togeth=0.8 come|when=1.4 come|with=-0.6 commentari=0.6 commentari|.=0.6 compani=-0.7
compani|.=0.5 concern=1.0 concern|the=1.2 condens=1.9 condens|our=0.5 confirm=-0.6 consid|for=0.3 continu=-0.6
contract=0.4 convers=1.8 convers|.=0.7 convers|about=0.9 cost=-1.0 cost|?=-0.4 could=0.8 could|i=0.3
could|you=1.4 cours|?=0.4 cover=0.7 cover|in=0.7 cover|letter=-0.5 cover|on=0.6 crash=-0.3 creat=-0.6
creat|a=-0.4 credit|card=0.7 crisi=-0.8 crisi|_=0.7 crisi|in=-0.8 crisi|unfold=-0.3 cup=-0.4 current=-0.6
current|_=-0.3 cv=-0.8 cv|.=-0.3 date=0.5 date|,=0.9 date|.=-0.3 date|?=0.4 date|in=-0.9 date|list=0.4
date|on=-0.5 date|order=0.3 day=-0.6 day|$=-0.6 day|,=0.7 day|in=0.5 day|one=0.6 day|so=-0.4 deadlin=-0.5
deal=0.3 deal|.=0.4 deal|with=0.5 decid=-1.1 decid|on=-0.5 decid|the=-0.4 delet=-1.0 dentist=-0.9 deposit=0.9
deposit|.=-0.3 deposit|_=0.9 describ=-0.5 describ|how=0.5 design|?=-0.4 design|and=-0.6 detail=-0.7
develop=0.7 develop|?=0.6 develop|over=-0.7 develop|sinc=0.5 diari=0.5 did|N=-1.0 did|_=-0.8 did|i=0.4
did|it=0.7 did|my=0.9 did|thing=0.5 did|we=0.6 did|with=0.3 did|you=-0.8 diet|.=-0.6 diet|ive=0.4 differ=-0.9
differ|between=-0.6 digest=0.7 digest|of=0.7 dinner=-0.5 discuss=0.6 discuss|,=-0.4 dissert=0.4 do=-1.0
document=-0.6 document|in=-0.4 doe=-1.4 doe|the=-0.2 dog|,=0.7 done=0.5 dont=-0.7 dont|_=1.0 door=-0.3
down=0.4 down|$=0.4 down|,=-0.6 down|of=0.3 do|.=0.7 do|?=-0.6 do|a=1.3 do|first=0.3 do|i=-1.3 do|me=0.5
do|the=-0.4 do|you=-0.8 dr=0.5 draft|a=-0.6 drive=0.3 drive|?=0.6 drive|lesson=0.9 drop|_=0.4 drop|the=-0.4
each|_=-1.1 each|week=0.2 earliest=1.6 earliest|first=0.4 earliest|to=0.6 eat=-0.7 eat|my=-0.3 effect=-0.4
email=-0.6 end|?=0.3 end|on=-0.4 end|to=0.6 enough=0.6 enough|.=0.4 enron=-2.2 entri=0.4 entri|to=0.6
episod=1.2 episod|of=-0.4 essay=-0.5 event=1.0 event|,=0.3 event|by=0.5 event|for=0.6 event|i=-0.7
event|of=0.3 event|on=0.6 ever=-0.8 everi=-0.8 everyth=1.1 everyth|from=-0.2 everyth|that=0.7 everyth|we=0.8
everyth|weve=0.4 everyth|with=0.6 evolut=-0.4 evolut|of=-0.3 evolv|?=0.6 evolv|over=-0.7 exampl=-0.8
exam|.=0.4 exam|_=0.5 exam|in=-0.5 excel=-0.3 execut=0.7 execut|summari=0.4 exercis=-0.7 exercis|.=-0.5
exercis|?=-0.4 experi|?=0.8 explain=-0.7 explain|it=0.4 explain|my=0.6 explain|the=-0.5 eye=0.5 eye|$=0.4
fact=-0.7 fact|check=-0.4 fall=1.1 fall|.=0.6 fall|and=0.5 famili|_=1.0 famili|histori=-0.5 far=0.5 far|,=0.5
far|.=0.7 far|:=-0.5 far|?=0.7 far|as=-0.3 far|in=-0.4 far|on=0.6 far|so=-0.5 far|with=1.0 father|,=-0.4
featur=0.4 featur|for=0.3 fee=-1.0 feel=-0.7 fell|off=0.7 few=0.7 fibonacci=-0.5 fibonacci|sequenc=-0.5
figur=-1.0 file=-1.0 file|.=-0.4 fill|in=-0.2 fill|me=1.0 final=-0.4 find|in=0.3 find|the=0.2 fine|$=0.4
fine|.=0.8 fine|with=-0.5 finish|$=0.8 finish|?=-0.4 finish|line=0.5 first=1.3 first|$=0.4 first|,=1.5
first|.=0.6 first|?=0.6 first|on=-0.6 first|the=-0.6 first|to=1.7 first|year=0.5 five=0.4 five|or=0.7
fix|we=0.3 follow=0.8 follow|_=-0.3 follow|one=0.6 follow|what=1.1 food=-0.5 food|_=0.3 for=-0.5 forget=-1.7
forget|the=-0.6 forgotten=0.3 form=-0.7 format=-1.2 format|,=-0.6 forth=0.7 for|N=0.4 for|_=-1.1 for|and=-0.4
for|anoth=-0.5 for|go=-0.4 for|her=0.9 for|me=2.0 for|one=0.5 for|saturday=-0.6 for|us=0.7 four=0.3
french=-0.9 french|revolut=-0.8 from=0.6 from|N=-0.8 from|_=0.3 from|all=0.4 from|befor=-0.5 from|begin=0.4
from|day=0.5 from|now=-0.6 from|our=0.5 from|what=0.8 from|where=0.4 from|your=-0.5 full=0.5 full|_=-0.8
function=-0.9 funni|.=0.7 gentl=0.6 get|a=0.2 get|add=0.4 get|from=0.6 get|here=0.9 get|it=-0.7 get|my=0.5
get|on=-0.6 get|pay=0.4 get|the=-0.4 get|to=0.3 gist=0.4 give=-0.6 give|that=-0.4 go=1.0 goe=-0.7 good=-0.6
good|with=-0.3 go|$=0.4 go|.=1.3 go|?=0.6 go|_=-0.5 go|across=0.4 go|fine=-0.6 go|for=0.7 go|from=0.3
go|in=-0.3 go|last=0.6 go|live=0.4 go|out=-0.5 go|overal=0.9 go|sinc=0.4 go|this=0.7 go|through=-0.4
go|to=-1.1 go|with=-0.9 grade=-0.5 great|to=0.2 group|chat=-0.7 grow=0.9 grow|?=0.3 had=-0.8 had|the=-0.3
had|them=0.5 half=0.4 half|a=0.4 hand=0.4 hand|the=0.4 happen=2.4 happen|at=-0.5 happen|first=0.7
happen|in=-0.4 happen|on=-0.8 happen|to=-0.3 happen|when=0.6 happen|with=0.5 hard=-0.6 has=0.7 has|N=-0.8
has|_=-0.8 has|been=-0.7 has|go=0.7 has|my=2.4 has|that=0.7 has|the=-0.8 havent=-0.7 have|_=-0.9
have|been=-0.3 have|my=1.3 have|the=0.4 have|them=0.4 have|thing=0.6 have|we=1.2 he=-0.8 head=-0.5 hear=0.5
hear|_=0.5 hear|it=0.7 help=-1.6 help|me=-0.5 here=-0.5 here|.=-0.4 here|with=0.7 her|_=0.8 he|did=0.3
highlight=0.8 him|$=0.4 him|?=0.5 his=-0.3 histori=0.7 histori|,=1.0 histori|and=-0.4 histori|of=0.7
histori|with=0.8 his|_=-0.4 hold=-0.5 home|$=-0.5 home|_=0.4 hospit=0.7 hospit|stay=0.5 hour=-0.5
hour|rate=0.4 hous=0.4 hous|_=1.2 how=1.2 howd=1.0 how|N=-0.4 how|a=-0.6 how|about=-0.5 how|can=-1.1
how|did=2.2 how|do=-1.2 how|doe=-0.5 how|has=1.6 how|have=1.3 how|it=0.6 how|long=-1.7 how|mani=-1.9
how|much=-1.0 how|my=2.4 how|should=-0.7 how|the=1.9 how|thing=0.6 how|to=-1.9 how|was=1.3 how|we=0.4 hr=1.1
hr|_=0.5 idea|for=-0.4 idea|in=0.4 idea|to=1.1 id|like=1.2 if=-0.7 if|i=-0.7 if|you=0.4 ill=-1.0 im=-1.3
im|_=-0.9 im|label=0.5 incid=0.6 incid|in=0.6 includ|.=0.5 insur=0.5 insur|claim=0.9 interest=-1.0
interview|go=-0.4 into|N=0.6 into|_=0.7 into|be=-0.4 into|one=0.6 invoic=0.5 in|$=-0.7 in|,=0.9 in|.=0.9
in|4=0.5 in|?=0.6 in|N=-0.3 in|_=-0.5 in|an=-0.8 in|brief=1.2 in|bullet=-0.6 in|chronolog=-0.6 in|date=0.3
in|it=-0.3 in|june=0.3 in|my=0.7 in|on=0.7 in|one=0.5 in|order=0.8 in|review=0.6 in|sequenc=1.3 in|ten=0.5
in|this=-0.7 in|time=0.3 in|togeth=-0.4 in|which=0.6 is=-1.7 isnt=-0.8 issu=0.7 issu|.=0.5 is|_=-0.2
is|ask=0.7 is|enough=0.4 is|fine=0.6 is|my=-0.7 is|out=-0.6 it=0.5 it|.=0.4 it|_=-1.4 it|all=0.6 it|call=-0.5
it|end=0.8 it|for=1.3 it|from=0.6 it|funni=0.7 it|get=0.5 it|is=0.7 it|now=0.4 it|over=-0.6 it|realli=-0.4
it|sinc=0.5 it|straight=0.6 it|that=0.5 it|the=0.4 it|togeth=0.5 it|was=-0.8 ive=0.5 ive|_=-0.8 ive|a=0.4
ive|been=-0.3 ive|forgotten=0.3 ive|had=0.4 ive|mention=0.6 ive|never=-0.4 ive|tell=0.7 i|_=-0.5 i|accept=-0.3
i|am=-0.5 i|consid=0.6 i|could=-0.5 i|describ=-0.6 i|fail=-0.4 i|give=-0.4 i|go=-0.8 i|just=-0.8 i|like=-0.4
i|make=0.7 i|mean=0.9 i|meet=0.6 i|mention=0.5 i|need=0.4 i|never=-0.5 i|open=0.4 i|order=-0.7 i|paste=-0.5
i|place=-0.4 i|put=-0.6 i|rais=0.6 i|read=0.5 i|say=-0.7 i|send=0.2 i|should=0.8 i|start=0.8 i|stop=-0.6
i|tell=0.7 i|tri=1.1 i|use=-0.4 i|want=0.8 i|work=-0.6 jargon=0.8 jargon|$=0.6 job=0.5 job|$=-0.4 job|_=1.1
job|offer=0.4 job|or=0.3 job|search=-0.6 join=0.4 journey=1.1 journey|.=0.5 journey|of=-0.3 journey|with=0.9
juli=-0.8 juli|.=-0.4 june=-0.5 just=-0.5 just|get=-0.4 just|give=-0.6 just|that=0.8 just|the=1.1 keep=-0.8
keep|go=-0.4 keep|it=1.0 key|_=0.4 kid=-1.4 kid|_=-0.7 kind|of=-0.4 kitchen=0.3 kitchen|_=0.7 know=-0.3
know|.=-0.6 know|?=0.5 know|noth=0.5 know|the=0.5 know|what=0.2 label=1.1 landlord=0.7 languag=-0.4
laptop=-0.5 laptop|_=-0.3 last|$=0.7 last|,=0.7 last|_=-0.5 last|night=-1.1 last|talk=-0.5 last|thing=-0.3
last|two=0.4 last|winter=0.9 later=0.7 later|_=0.4 latest=0.6 launch=0.9 launch|.=0.5 lay=0.5 lay|out=0.5
learn=0.6 learn|$=-0.3 learn|.=0.4 learn|to=1.3 leav=-0.8 left=-1.2 left|off=-0.3 lesson=0.4 lesson|go=0.4
let=-1.1 librari=0.4 life=-0.8 life|$=-0.4 lift|in=-0.4 light=-0.4 like=-0.3 like|?=-0.5 like|a=1.3
like|for=-0.3 like|the=0.3 like|to=-1.1 line=0.6 line|.=0.8 line|_=-0.6 line|of=-0.3 line|up=0.6 lisbon=0.4
list=0.3 list|for=-0.5 list|my=1.0 list|out=-0.4 list|with=-0.3 littl=0.4 loan=0.7 lol=0.3 lol|.=0.4
long|and=0.5 long|version=0.6 look|at=0.3 look|back=1.1 lose|the=0.8 love=-1.2 love|to=-0.5 low=0.5 lunch=-0.7
main|_=0.7 main|argument=-0.4 main|develop=0.3 make=-0.4 make|_=-0.4 make|a=0.8 make|me=-0.4 make|my=-0.6
make|sure=-0.6 make|them=0.7 make|to=0.6 manag|at=0.4 mani=-0.5 march=-0.6 mark=0.7 mark|the=0.3 maximum=-0.4
maximum|.=-0.5 may=-0.8 may|.=-0.5 me=0.8 medic|histori=-0.4 memori|.=-0.5 memori|on=0.5 mention|the=-0.5
messag=-0.8 me|$=0.2 me|,=0.8 me|_=-0.6 me|a=-0.4 me|again=0.4 me|and=1.2 me|anoth=-0.3 me|back=0.5
me|for=-0.6 me|get=0.5 me|how=1.4 me|in=1.0 me|like=0.6 me|more=-0.5 me|on=-0.8 me|rememb=0.5 me|some=-0.3
me|the=1.2 me|thru=0.5 me|to=-0.9 me|up=0.5 middlemarch=-0.6 migrat=1.2 mileston=1.2 mileston|in=0.8
mind|.=0.5 mitosi=-1.0 mix=-0.5 mix|up=-0.4 model=-0.5 monday=-0.4 money=-0.5 money|back=-0.3 month=-0.7
more=-1.6 more|.=-0.5 more|about=-0.6 morn=-1.0 most=-0.7 most|_=-0.4 most|recent=0.5 move=0.5 move|$=-0.3
move|,=0.8 much=-1.1 muddl=0.7 mum=0.9 mum|_=0.8 must|have=0.4 my=1.4 my|N=1.5 my|_=0.9 my|apart=0.4
my|aunt=0.4 my|babi=0.4 my|book=0.3 my|car=0.3 my|cover=-0.5 my|credit=0.5 my|cv=-0.5 my|debt=-0.4
my|dentist=-0.6 my|drive=0.7 my|famili=-0.7 my|first=-0.3 my|follow=-0.5 my|interview=0.4 my|job=0.8
my|kitchen=0.4 my|landlord=-0.3 my|last=-0.2 my|medic=0.4 my|memori=0.5 my|morn=-0.5 my|new=-0.6 my|order=-0.9
my|own=-0.5 my|parent=-0.3 my|podcast=0.5 my|progress=0.4 my|read=-0.6 my|review=0.7 my|short=-0.3
my|side=-0.4 my|sleep=0.4 my|spanish=0.5 my|studi=0.3 my|tax=0.6 my|team=-0.4 my|think=0.4 my|time=0.3
my|timelin=-0.8 my|way=-0.5 my|weight=0.5 my|whole=-0.4 n=0.6 name=-1.0 name|of=-0.6 name|the=0.5 narrat=1.4
narrat|the=0.8 need=0.2 need|a=0.7 need|it=0.4 need|the=1.3 neutral|.=0.7 never=-1.6 newest=0.9 new|,=0.7
new|N=-0.4 new|apart=0.7 new|job=-0.5 new|laptop=-0.4 new|physio=0.4 next=-0.4 next|$=0.7 next|_=-0.5
next|and=0.5 nice=-1.1 nice|,=-0.3 night=-0.5 nine=-0.9 nine|.=-0.3 no=-0.9 not=-0.6 note|on=0.3 not|talk=-0.4
now=-0.6 now|$=0.7 now|,=-0.3 now|.=0.4 now|?=0.8 now|on=-0.6 now|shes=-0.4 now|with=-0.4 no|_=-0.5
no|commentari=0.5 number|for=-1.0 number|list=0.6 number|the=1.0 nurs=1.3 nutshel=0.5 offer=0.8 offer|,=1.1
offic|.=0.6 off|$=0.4 off|.=-0.3 off|for=0.5 of|N=-1.7 of|_=-1.1 of|all=0.7 of|everyth=0.3 of|her=0.7
of|him=0.6 of|it=1.2 of|learn=1.0 of|middlemarch=-0.5 of|mitosi=-0.7 of|my=1.6 of|oper=-0.7 of|order=-0.6
of|our=1.4 of|pack=0.5 of|servic=-0.4 of|success=-0.3 of|the=1.0 of|this=-0.9 of|view=-0.5 of|what=0.8
oldest=1.3 oldest|first=0.5 oldest|to=0.6 old|to=0.7 on=0.5 onc=-0.6 one|$=-0.3 one|after=0.9 one|anoth=0.6
one|at=0.5 one|i=0.4 one|last=0.5 one|of=-0.7 one|page=0.3 one|summari=0.5 one|that=0.3 one|with=-0.5
onli|$=0.5 onli|.=0.4 on|N=0.8 on|_=-0.3 on|each=-0.5 on|life=0.7 on|move=0.4 on|my=0.4 on|one=0.5
on|project=0.9 on|the=1.0 on|what=-1.1 on|which=-0.6 on|with=0.5 open|_=0.9 open|line=-0.5 open|my=-0.7
oper=-0.9 option=-0.5 order=2.0 order|,=0.5 order|_=-0.9 order|again=-0.4 order|befor=-0.6 order|did=2.0
order|do=-1.1 order|from=-0.6 order|histori=-0.4 order|i=1.8 order|in=0.9 order|more=-0.5 order|my=0.4
order|number=-0.7 order|of=0.2 order|pleas=0.4 order|should=-0.8 order|that=0.3 order|the=1.2 order|they=1.1
order|to=-0.7 order|we=0.9 or|after=1.3 or|find=0.5 or|the=-0.7 other=-0.6 our=2.1 our|_=0.3 our|chat=0.5
our|discuss=0.5 our|group=-0.7 our|hous=0.7 our|mani=1.1 our|move=0.7 our|session=0.5 our|talk=0.4
our|work=0.5 out=0.5 outlin|for=-0.5 outlin|how=0.5 out|$=0.4 out|?=1.2 out|N=0.3 out|_=-0.5 out|all=-0.4
out|in=-0.2 out|of=-0.5 out|which=0.4 over=0.7 overal=0.9 overal|$=0.8 overdraft=0.5 over|.=-0.4 over|all=0.4
over|the=0.3 own=-0.6 pack|it=0.4 page|.=0.5 page|?=-0.5 page|to=-0.4 pain=0.5 pain|,=0.4 pain|?=-0.3
pain|_=0.6 pan=0.6 pan|out=0.6 paper=-0.4 paragraph|.=0.5 paragraph|of=-0.4 parent=-0.6 parti|$=0.8
parti|.=-0.8 part|of=-0.5 pass|_=-0.3 paste=-0.7 past|few=-0.4 pay=-1.0 pay|N=0.4 pay|the=-0.7 peopl=-0.7
person=-0.4 phone=0.5 phone|call=0.4 physio=1.5 pick=-1.1 pick|for=-0.4 pictur=1.3 pictur|of=0.7 piec=0.6
pitch=-0.6 place|for=-0.4 planet=-1.7 plan|_=0.6 plan|the=-0.6 play|out=1.0 pleas=1.3 pleas|$=0.3
pleas|set=0.4 pleas|tell=-0.8 plot=-0.4 plot|of=-0.8 pls=1.5 pls|.=0.9 podcast=0.6 point|$=-0.6 point|of=-0.6
polici=-0.3 post=0.3 postmortem=0.9 post|,=0.8 pot=0.5 pot|histori=0.6 prepar|a=0.4 previous=1.3
previous|on=1.5 price|$=-0.3 price|_=0.4 print=-0.6 print|the=-0.3 priya=0.7 problem=0.6 program=-0.8
program|_=-0.5 progress=0.4 progress|.=-0.4 progress|?=0.8 progress|for=0.8 progress|has=-0.2 project=0.6
project|,=0.8 project|?=-0.8 project|N=1.6 project|_=-0.5 project|timelin=-0.6 project|to=-0.4 propos=0.6
propos|for=0.5 provid=-0.7 pull|togeth=0.4 put=0.4 put|in=1.1 put|the=1.0 put|these=-0.5 python|_=0.4
question=-0.6 quick=0.5 quit=-0.4 quit|_=0.9 quiz=-1.7 rais|the=0.5 rank=0.6 rate=-0.5 rather|than=0.4
realli=-0.9 recap=2.8 recap|$=0.7 recap|,=0.4 recap|my=0.5 recap|of=0.8 recap|the=0.9 recent|$=0.4
recommend=-0.6 reconstruct=0.9 record=-0.6 record|,=-0.5 recount=0.5 refresh=0.5 refresh|my=0.4 refund=0.4
refund|_=0.6 rememb=0.7 rememb|that=-0.4 rememb|the=0.5 remind=-0.5 rent=-0.3 rent|_=-0.5 reorder=-0.5
repair=0.9 report|to=0.2 result|,=0.5 resum=-0.5 retel=1.1 retel|the=0.7 retrospect=1.1 retrospect|on=1.2
return=0.3 review=0.7 revis|them=0.4 revolut=-1.1 right|order=0.6 room=-1.1 round=1.4 round|up=0.7 run=0.3
rundown=0.3 run|_=-0.3 run|me=0.6 run|order=0.6 run|thru=0.4 saga=2.0 saga|of=0.5 same=-1.0 same|_=-0.4
same|thing=-0.3 same|way=0.4 saturday=-0.8 save=-0.5 save|so=-0.4 say=-1.1 say|it=0.5 say|so=-0.4 scan=0.3
schedul=-0.9 school=0.9 school|this=0.4 score=-0.6 script=0.4 search=-0.6 season|_=0.2 season|of=-0.3
second|.=-0.5 second|eye=0.5 see=-0.3 seem=-0.6 sell=0.6 send|N=0.6 sentenc=-0.6 sentenc|.=0.8 sequenc=3.2
sequenc|$=1.0 sequenc|.=0.7 sequenc|did=0.9 sequenc|for=-0.4 server|,=0.4 servic|_=0.7 servic|for=-0.4
session=0.3 session|.=-0.7 session|on=0.5 set=0.3 setback=1.2 settl=0.5 settl|in=0.6 settl|on=-0.4 set|_=1.0
set|out=0.9 set|up=-1.1 she=-0.7 shed|_=0.5 shes=-0.6 shes|not=-0.4 shoe=-0.4 shop=0.4 shop|?=0.4 short|,=-0.7
short|.=0.6 short|_=-0.6 short|of=0.5 short|on=1.5 short|stori=-0.7 should=-2.0 should|be=0.8 should|i=-1.7
should|like=0.7 should|the=-0.4 show=-0.3 show|,=0.5 show|me=-0.7 show|my=0.5 show|the=0.5 side|_=0.9
sign=-0.9 sign|the=-0.3 sinc=1.4 sinc|i=0.2 sister|in=0.7 size=-1.0 skip=-0.4 skip|the=-0.4 sleep|_=0.7
sleep|in=-0.2 slide=-1.3 slide|for=-0.6 small=0.4 sofa=0.7 sofa|.=0.4 sofa|_=0.6 solicitor=0.4 some=-1.2
someth=-0.4 some|_=-0.7 sort|my=-0.5 sort|these=0.5 so|far=0.9 so|good=-0.5 so|how=0.2 so|on=0.3 space|_=-0.3
spanish=0.8 spanish|.=0.4 speak|to=0.4 speed=0.3 speed|on=0.4 spend=-0.7 split=-0.7 sprint=-0.6 stand=-1.0
start=0.3 start|,=0.8 start|.=0.4 start|?=0.5 start|_=0.4 start|and=0.3 start|to=0.8 start|with=-0.4
state=-0.9 statement|and=0.5 statement|with=-0.5 state|_=-0.6 still=-0.8 still|_=-0.5 stop=-1.2 store=-1.2
store|.=-0.4 stori|about=-0.4 stori|and=-0.5 stori|i=-0.4 stori|on=0.4 stori|short=0.5 stori|so=1.8
stori|with=1.3 straight=0.6 straight|in=0.6 stretch=-0.3 studi|for=0.3 stuff=1.0 stuff|in=0.6 style=-0.5
style|,=0.4 submit=-0.6 success|,=-0.3 success|of=1.0 suggest=-0.8 suggest|a=-0.4 summar=1.8 summari=0.8
summaris=1.7 summaris|it=-0.5 summaris|my=0.9 summaris|the=0.6 summari|,=-0.4 summari|for=-0.5 summari|of=0.9
summari|you=-0.5 summar|how=0.4 summar|my=1.3 summar|our=0.4 summar|the=0.5 sum|it=-0.5 sum|up=0.5 sunday=-0.5
supervisor=0.8 sure=-0.4 sure|about=0.5 survey=0.5 survey|,=0.5 symptom=0.5 tabl=-0.4 tablet=-0.8
tablet|.=-0.4 tabl|format=-0.4 tackl=0.4 tackl|first=0.4 take|me=0.8 take|your=0.4 tale=1.1 tale|of=0.6
talk|sinc=0.5 tank=0.6 tax=0.5 tax|?=-0.2 tax|_=0.5 tax|return=0.4 tea|.=-0.3 tell=0.3 tell|?=0.4 tell|him=0.5
tell|me=-0.9 tell|my=-0.7 tell|u=-0.3 tell|you=0.2 templat=-0.6 ten|line=0.7 term=-0.5 term|$=0.6 term|of=-1.0
test|$=-0.6 than=0.5 thank=-0.7 thank|you=-0.4 than|a=0.4 that=-0.8 that|$=0.4 that|N=-0.4 that|_=-0.4
that|happen=0.7 that|i=0.4 that|my=-0.3 that|one=0.7 that|order=0.6 that|out=0.6 that|play=1.0 that|some=0.3
that|the=-0.5 that|whole=0.5 the=0.5 their=-0.6 their|_=-0.7 them=0.8 them|.=0.4 them|?=0.5 them|one=0.5
them|the=0.4 then=-0.3 then|N=-0.4 then|the=-0.3 theori|,=0.3 theori|of=-0.4 there|$=-0.6 there|?=0.4
these=-0.4 these|by=0.5 these|two=0.4 thesi=0.6 thesi|.=0.6 theyv=0.4 they|_=-0.7 they|appear=0.3
they|come=0.5 they|happen=0.5 they|realli=0.6 they|want=-0.3 the|2008=-0.7 the|_=0.6 the|apollo=-0.9
the|appeal=-0.4 the|arc=0.5 the|backstori=1.0 the|begin=0.4 the|bench=-0.3 the|best=-0.6 the|bill=0.5
the|book=0.8 the|budget=0.5 the|car=-0.6 the|caus=-0.5 the|chicken=0.5 the|chronolog=0.9 the|cold=-0.3
the|damp=0.3 the|date=-1.3 the|day=-0.4 the|design=0.5 the|dissert=0.4 the|dog=0.5 the|draft=0.7
the|earliest=0.4 the|exact=0.4 the|exam=0.5 the|famili=0.9 the|featur=0.7 the|figur=-0.3 the|first=-1.2
the|follow=-0.5 the|food=0.5 the|french=-0.5 the|full=1.0 the|gist=0.4 the|great=0.3 the|group=0.4
the|hard=-0.4 the|highlight=1.0 the|histori=0.5 the|hr=0.5 the|incid=0.6 the|insur=0.6 the|job=0.6
the|journey=0.4 the|key=0.5 the|kitchen=0.4 the|landlord=0.6 the|last=-0.9 the|late=0.3 the|launch=-0.3
the|librari=0.5 the|lift=-0.4 the|line=0.4 the|lisbon=0.4 the|long=1.1 the|lose=0.8 the|manag=0.3
the|march=-0.3 the|miss=0.5 the|month=0.3 the|my=-0.3 the|next=-1.0 the|novel=-0.5 the|onli=0.4 the|order=1.3
the|overview=-0.6 the|part=0.6 the|parti=-0.5 the|pitch=-0.3 the|plan=0.7 the|planet=-1.0 the|plot=-0.3
the|price=0.6 the|record=-0.6 the|return=0.5 the|room=-0.5 the|run=0.9 the|same=-0.4 the|school=1.3
the|season=-0.3 the|sequenc=0.7 the|server=0.5 the|setback=0.6 the|short=0.6 the|sofa=-0.5 the|start=0.3
the|state=-0.3 the|step=0.4 the|store=-0.5 the|stori=1.0 the|success=0.6 the|summari=-0.2 the|tale=1.1
the|ten=-0.8 the|term=-0.5 the|test=0.5 the|text=0.5 the|theori=-0.4 the|thesi=0.5 the|top=0.4 the|total=-0.4
the|turn=0.5 the|two=0.4 the|under=0.6 the|union=0.4 the|up=0.4 the|us=-0.9 the|vet=0.5 the|visa=0.4
the|war=-0.3 the|wed=0.4 the|whole=-0.8 the|winter=-0.4 thing=0.7 thing|$=-0.5 thing|,=1.0 thing|?=-0.5
thing|go=1.0 thing|happen=0.4 thing|have=-0.4 thing|in=0.7 thing|with=0.6 think=-0.6 think|about=-0.5
think|ive=0.7 think|on=0.4 this=-1.5 this|?=0.6 this|_=-0.3 this|year=1.8 those=-0.4 those|_=-0.5
three|paragraph=0.5 through|.=-0.5 through|_=-0.4 through|chang=-0.5 through|it=0.4 through|set=-0.4
through|the=1.2 through|with=0.9 thru=0.8 thru|the=0.7 thursday|_=0.5 till=0.7 timelin=1.2 timelin|.=0.8
timelin|?=0.4 timelin|for=-0.5 time|$=-0.5 time|,=-0.5 time|.=0.4 time|at=0.7 time|did=-0.5 time|order=0.9
tip=-0.5 titl=-0.6 titl|$=0.4 titl|of=-0.9 tl=0.4 tldr=0.4 tl|;=0.4 today=-0.7 today|?=-0.3 today|and=-0.4
togeth=1.1 togeth|a=-0.6 togeth|all=0.3 togeth|everyth=0.5 tomorrow|.=0.6 tonight=-0.5 too=-0.5 tooth|_=0.4
too|_=-0.4 top|.=0.7 top|of=-0.7 total=-1.6 to|,=0.5 to|N=-0.5 to|_=-1.6 to|a=0.9 to|ask=-0.5 to|be=-0.6
to|build=-0.6 to|creat=-0.4 to|date=0.7 to|do=-0.5 to|end=0.9 to|explain=1.0 to|finish=0.4 to|fix=-0.4
to|get=-0.5 to|hear=0.8 to|him=0.5 to|last=1.5 to|latest=0.8 to|make=-0.6 to|most=0.4 to|new=0.5 to|newest=0.5
to|now=1.7 to|one=-0.4 to|order=-0.8 to|our=-0.5 to|present=0.3 to|quit=0.4 to|read=0.6 to|sort=-0.5
to|speed=0.4 to|start=-0.5 to|take=-0.5 to|the=-0.8 to|this=0.5 to|three=-0.6 to|what=0.4 to|when=0.9
to|where=0.8 to|you=1.2 trace=0.7 track=-0.5 translat=-0.3 tri|?=0.4 tri|_=0.5 tri|to=-0.5 tuesday=-0.6
tuesday|.=-0.4 turn=1.0 turn|in=0.5 turn|into=0.5 tutor=0.5 two=-0.4 two|minut=0.5 two|year=0.3 type=-0.3
under=0.5 unfold=0.4 unfold|$=0.8 union=0.3 union|?=-0.4 union|_=0.7 until|now=0.5 up=1.0 updat=-0.8 up|.=0.3
up|N=0.6 up|a=-0.5 up|and=0.5 up|befor=0.4 up|earlier=-0.7 up|from=0.6 up|my=0.5 up|of=0.7 up|the=1.5
up|this=-1.0 up|with=-0.8 us=0.4 use=-1.2 user=-0.8 use|N=-0.4 usual=-0.3 us|_=-1.1 us|and=0.3 u|give=-0.3
vaccin=-0.3 van=0.6 version=0.7 version|$=-0.7 version|of=0.8 vet=1.0 vet|bill=0.5 view|,=0.4 view|?=-0.2
visa=0.7 visa|_=0.4 w=0.6 wait=-0.6 walk|through=0.7 wall=-0.6 want=0.3 want|a=0.4 want|the=0.4 war=-1.3
war|.=-0.4 was=-1.0 was|N=-0.5 was|_=-0.9 was|befor=1.1 was|first=0.5 was|i=-0.5 was|it=0.8 was|my=-0.6
was|that=0.4 was|the=0.8 was|write=-0.3 watch=-0.7 way|round=0.6 way|the=0.5 way|to=-0.5 we=1.2 wed=0.9
wed|_=0.3 wed|plan=0.5 week=-1.4 week|,=-0.4 week|?=0.2 weight|_=0.7 well=-1.2 were=-0.3 were|_=-0.7
were|the=0.6 were|they=0.6 weve=1.4 weve|been=0.6 we|_=-0.5 we|actual=0.3 we|can=-0.7 we|choos=-0.3
we|cover=0.8 we|did=1.1 we|do=0.4 we|end=-0.3 we|find=0.5 we|get=0.8 we|last=-0.7 we|left=-0.3 we|pay=0.4
we|pick=-0.5 we|settl=-0.5 we|tackl=0.5 we|tri=0.6 what=0.9 what|,=0.3 what|?=0.6 what|_=-0.6 what|after=1.1
what|all=0.5 what|are=-0.6 what|been=0.9 what|come=2.2 what|follow=1.5 what|go=1.3 what|has=0.4 what|have=0.9
what|in=1.0 what|ive=0.4 what|kind=-0.4 what|my=-0.6 what|next=0.5 what|order=1.7 what|sequenc=0.6
what|should=-0.3 what|time=-0.4 what|was=1.0 what|we=1.4 what|were=0.6 what|weve=0.4 what|with=0.8
what|work=0.5 what|would=-0.5 what|year=-0.4 when=0.9 when|did=-1.3 when|i=-0.5 when|in=0.7 when|the=-0.5
when|they=0.7 when|with=0.6 where=0.3 whether|the=-0.3 whi=-0.7 which=0.8 which|?=0.9 which|N=-0.6
which|_=-1.1 which|come=0.8 which|did=0.4 which|i=0.7 which|month=-0.5 which|order=1.2 which|the=-0.5
which|was=0.5 which|way=0.6 while|_=0.5 whole=1.5 whole|N=0.9 whole|of=-0.8 whole|stori=0.7 whole|thing=0.4
whos=-0.7 who|_=-0.9 who|did=0.5 who|i=0.5 who|was=-0.6 will=-0.5 will|_=-0.5 will|be=-0.4 will|do=0.7
will|send=0.5 win=-0.6 winter|.=-0.7 with=1.0 without=-0.5 with|N=1.6 with|_=-0.6 with|a=-0.9 with|him=-0.6
with|it=0.3 with|priya=1.0 with|the=1.5 with|them=-0.6 with|you=0.7 word=-1.0 word|,=0.5 word|.=-0.5
word|?=0.5 word|or=-0.5 work|$=-0.6 work|,=0.7 work|.=-0.9 work|?=-0.8 work|and=-0.4 work|go=0.2 work|in=1.1
world=-1.0 world|cup=-0.5 world|war=-0.4 worth=-0.5 would=0.3 would|_=-0.4 would|be=0.8 would|you=0.8 wrap=0.6
wrap|up=0.6 write|$=0.7 write|a=-0.4 write|me=-0.6 write|on=-0.3 write|the=-0.3 write|up=1.0 wrong=-0.6
w|my=-0.3 w|the=0.7 year=0.8 year|$=0.3 year|?=-0.3 year|did=-0.4 year|go=0.9 year|in=0.6 year|of=0.6
year|old=-0.4 yesterday=-0.8 you=-1.0 your=-1.8 your|_=-0.5 youv=0.6 you|.=0.8 you|_=-0.7 you|about=1.2
you|and=0.7 you|catch=0.4 you|do=0.6 you|explain=-0.4 you|for=0.4 you|forget=-0.7 you|go=-0.4 you|help=-0.4
you|keep=-0.4 you|kind=0.4 you|lay=0.4 you|list=-0.3 you|provid=-0.3 you|put=0.7 you|recap=1.0
you|recommend=-0.4 you|show=-0.4 you|sort=0.6 you|suggest=-0.3 you|sum=0.2 you|summar=0.6 you|summaris=0.3
you|tell=-0.5 you|think=-0.5 you|to=0.5
"""

IN_ORDER = """
+=-1.6 ,|and=0.6 ,|from=-0.7 ,|the=0.9 .|the=0.4 :=0.7 N|_=0.1 ^|chronolog=0.6 ^|how=-0.6 ^|howd=-0.4
^|put=0.6 ^|recap=-0.4 ^|sequenc=0.8 ^|sort=0.4 ^|sum=-0.5 ^|summar=-0.6 ^|summaris=-0.4 ^|timelin=0.8
^|where=-0.5 ^|which=0.5 _|by=0.4 _|chang=0.3 _|chronolog=0.4 _|i=0.7 _|plan=0.7 _|to=-0.3 _|up=0.4 a=-0.6
about=-0.4 account|.=0.4 add=0.7 after=1.5 again=-0.5 all=-1.1 an=-0.4 anoth=0.8 anoth|?=0.6 arrang=0.9 as=0.4
as|they=1.1 at|N=0.4 a|nutshel=-0.3 a|timelin=0.8 back=-1.0 bank=0.4 been=-0.7 befor=0.8 befor|what=0.4
brief=-0.5 by=1.4 by|date=0.7 by|when=0.5 chang=0.5 chronolog=2.8 chronolog|,=0.5 chronolog|.=0.5
chronolog|of=0.8 come=1.0 come|befor=0.3 come|when=0.6 condens=-0.4 convers=-0.5 date=0.8 day=-0.4
develop=-0.4 did=1.0 did|i=0.5 did|the=0.3 discuss=-0.4 down=-0.5 each=0.4 earliest=1.5 earliest|to=0.6
end=-0.5 end|up=-0.5 event=1.1 everyth=-0.9 far=-0.7 finish=-0.4 first=2.2 first|,=0.9 first|.=0.4
first|and=0.4 first|to=1.1 first|year=-0.5 follow=1.2 follow|one=0.5 follow|what=0.7 for|the=0.7 from=-0.5
full=-0.6 go=-0.3 go|with=0.4 happen=0.7 happen|first=0.3 happen|when=0.4 happen|with=-0.9 has=-0.9 have=-0.5
highlight=-0.3 histori=-0.7 histori|of=-0.4 how=-1.9 howd=-0.4 how|my=-0.5 how|the=-0.3 i=0.2 in=0.7 in|my=0.5
in|order=0.6 in|sequenc=0.6 in|time=0.4 in|what=0.4 it=-0.8 journey=-0.5 last=0.5 later=0.4 latest=0.9
line=0.5 line|up=0.9 list=1.7 me=-0.6 me|a=0.2 month=-0.5 move=0.4 my|first=-0.5 narrat=-0.5 need=-0.3
newest=1.0 next=1.1 now=-0.8 number=0.7 nutshel=-0.3 of|event=0.5 of|it=-0.4 oldest=1.7 oldest|to=1.0 on=-0.6
one=0.3 one|after=0.4 one|anoth=0.5 order=4.2 order|did=0.3 order|of=0.9 our=-0.8 over=-0.7 overal=-0.6
overview=-0.4 overview|of=-0.4 over|the=-0.4 paragraph=-0.5 plan|_=0.6 put|in=0.5 put|togeth=-0.4 recap=-1.4
recap|the=-0.3 repair=0.4 retel=-0.4 review=-0.5 saga=-0.7 sentenc=-0.5 sequenc=3.2 sequenc|of=0.5 short=-0.7
sinc=-1.0 so=-0.4 sort=0.6 so|far=-0.6 start|to=-0.2 step=1.0 stori=-0.8 success=0.8 success|of=0.8 sum=-0.8
summar=-0.9 summari=-1.0 summaris=-0.9 summari|of=-0.6 sum|up=-0.8 that|$=0.3 them=0.8 them|.=0.4 there=-0.4
they=1.4 the|chronolog=0.8 the|earliest=0.7 the|event=0.3 the|highlight=-0.3 the|histori=-0.3 the|order=1.0
the|sequenc=0.8 the|step=0.5 the|stori=-0.6 the|success=0.6 the|whole=-0.6 through|the=0.4 time=0.5
timelin=2.7 timelin|.=0.4 timelin|of=1.1 togeth=-0.9 topic=0.4 to|date=-0.5 to|finish=-0.4 to|last=0.7
to|latest=0.8 to|my=0.6 to|newest=0.7 to|now=-0.5 up|in=0.3 version=-0.6 was=0.6 was|first=0.3 weve=-0.4
what|?=0.6 what|come=1.3 what|follow=0.5 what|order=0.7 what|we=-0.4 what|with=0.4 when=1.6 when|with=0.4
where=-0.3 which=2.0 whole=-1.0 wise=0.4 with|N=0.3 write=-0.4 year=-1.1
"""
