# Words are lemmas unless a pattern holds them; an underscore joins a phrase. Patterns ignore case and white space.

# --- Grammar
code: en
# Everyday words, by which the language is detected.
common: >-
  a about after all also am an and any are as at be because been book but by call can could d did do does don find for
  from get go going good got great had has hate have he hello help her here hi his how i if in is it just know like live
  ll looking love m me more much my name need no not now of ok okay on one only or our out please prefer really s she
  should so some still sure t than thank thanks that the their them then there they this to too up us ve very want was
  we well were what when where which who why will with work would yeah yes you your
selves: i we
plurals: we
interrogatives: what where when why how who which
possessives: my our
listeners: you your yours yourself u ya
# Words that stand for something outside the clause.
pointers: >-
  few couple bunch it that this these those them they he she him her his their its there here one ones such both either
  same other something anything everything nothing someone anyone everyone what how which so all
persons: he she they him her them
deictics: this these them there
unknowns: anything something somewhere
definite: the
indefinite: a an
negations: not n't t never no neither nor hardly rarely seldom without cannot
conditions: if unless whether suppose supposing assuming
occasions: when whenever while after before until once
reasons: because since as due although though
# What comes after one of these is not the chosen value.
contrasts: from than of over
doubts: maybe perhaps possibly hopefully supposedly allegedly
# Dropped from the edges of a clause.
fillers: >-
  actually also anyway anyways anymore basically besides btw but definitely fyi honestly however just lol now nowadays
  oh ok okay personally please plus really so still then too totally truly well wow yeah yes yep no sure hey hi hello
  thanks and or absolutely again alright great right longer by_the_way for_the_record in_fact of_course to_be_honest
  as_for_me speaking_of_which in_that_case in_addition on_second_thought a_lot very_much so_much these_days at_all
  any_more as_well
aside: |
  (speaking\sof\s.* | on\s.*\snote | lastly | finally | additionally | especially | unfortunately | luckily | thankfully | since\swe\s.* | maybe\snot)
# "Also" keeps a slot's earlier value.
additions: also too additionally second
habitual: >-
  always usually normally typically generally often regularly never only exclusively strictly mostly mainly primarily
  rarely seldom daily weekly every frequently solely
always: always usually often never
universals: any ever never
passing: today tonight yesterday tomorrow moment
intensifiers: >-
  really strongly absolutely truly deeply totally strong big huge extremely severe intense definitely strictly
degrees: bit little tad
be: be become
have: have own
makes: get make do
# What follows these verbs is somebody's words.
reports: say tell write ask claim read text reply state shout insist pretend imagine dream joke lie wish hope doubt
# What follows these is still the speaker's claim.
hedges: >-
  think guess know mention note remember realize realise admit believe add find keep learn discover confess forget
stops: stop quit give_up
phrasal: >-
  believe_in give_up stay_away grow_up sign_up pass_away look_for search_for hunt_for shop_for set_up pick_up top_up look_up
  find_out figure_out call_off check_out look_forward take_up go_on keep_up
gerunds: {smoking: smoke, drinking: drink, vaping: vape, driving: drive, running: run, eating: eat, teaching: teach}
# Verbs that the parser takes for nouns.
nounlike: >-
  like book order rent transfer shop work study smoke travel bike cycle coach volunteer value exercise text email search
  check
# And nouns that it takes for verbs.
verblike: gluten lactose caffeine soy shellfish pork veal mutton
kinds: kind sort type form
# Nouns and praise that identify nothing by themselves.
abstract: >-
  setback news incident mix sure push thing stuff way idea time lot bit little life world love hope support difference impact journey dream
  goal passion feeling moment chance opportunity care look pic picture photo work word thought sound point part side
  step best progress effort courage strength joy happiness peace vibe energy positivity inspiration motivation
  encouragement kindness faith heart mind sense fun blast day mess break good luck future path story memory experience
  advice people other everyone myself yourself ourselves self kind sort challenge success result reason purpose power
  magic beauty spirit attitude enthusiasm determination confidence perspective connection comfort voice message shot try
  go problem issue question trouble mistake error suggestion option choice offer recommendation answer tip second
praise: >-
  great good nice amazing awesome wonderful beautiful cool special positive real huge big whole new lovely fantastic

# --- Preferences, by strength
likes:
  1.0: love adore
  0.7: believe_in thrive cherish relish like enjoy prefer favor favour fancy prioritize prioritise value gravitate insist opt swear
  -0.7: dislike avoid refuse shun steer stay_away boycott oppose distrust object resent
  -1.0: hate detest loathe despise abhor dread
attitudes:
  0.8: >-
    fan lover enthusiast buff preference passion fondness affinity fond keen passionate obsessed into partial addicted
    crazy sucker interest soft_spot
  0.5: commit interested comfortable committed drawn stand tolerate
  -0.8: >-
    opposition disdain contempt revulsion repulsed disgusted bored aversion dislike distaste hatred phobia fear averse opposed against afraid scared terrified uncomfortable
    uninterested unwilling wary disinterest objection distrust
# Nouns that take their polarity from a preposition: "a rule against".
opinions: stance rule policy principle bias
verdicts:
  0.7: >-
    relaxing enjoyable fun fascinating calming soothing appealing delicious rewarding therapeutic thing passion hobby preference
  -0.7: >-
    unsettling disturbing depressing difficult hard scary cluttered tacky overrated pointless intrusive impractical
    boring annoying unappealing stressful distracting overwhelming unpleasant uncomfortable tedious disgusting gross
    irritating frustrating off-putting putting unbearable ineffective dull uninteresting confusing exhausting
    unenjoyable distasteful repulsive
judges: find consider
choices: prefer rather
favourites: favorite favourite fave fav preferred go-to
# Nouns after which "the ... of" is general.
qualities: taste smell flavor flavour texture feel convenience comfort simplicity quiet music work book film style
pastimes: >-
  learn explore outdoors beach ocean sea mountain countryside gym theatre theater cinema opera guitar piano violin drum
  play paint swim hike cook bake run camp drive drink fly dance ski surf knit garden read travel meditate volunteer
  cycle
contacts: call phone ring contact email mail text message sms
# A dislike told by its effect.
reaction: |
  ^(?!the\b|your\b).*\b((makes?|gives?)\sme\s(\w+\s)?(anxious|nervous|sick|ill|nauseous|dizzy|uncomfortable|headaches?|migraines?|a\srash)|upsets?\smy\sstomach)\b
  | ^i\s(\w+\s)?(get|feel)\s(\w+\s)?(anxious|uncomfortable|sick(ness)?|seasick|carsick|dizzy|claustrophobic)\s(\w+ly\s)?(in|on|around)\s(?!the\b|this\b|my\b)
  | ^i\s(\w+\s)?(hate|dislike)\s(it\s)?when\s
# An instruction for good.
standing: |
  ^(always|only|never)\s(\w+)\s((me|us|my)\b|in\s(?-i:[A-Z])) | \b(from\snow\son|in\s(the\s)?future)\b.*\b(me|my)\b | \b(me|my)\b.*\bfrom\snow\son

# --- Facts
# Verbs that describe a person by themselves, even in the progressive (callings), or only in a general clause (habits).
states: >-
  live reside work study teach speak smoke vape own suffer volunteer commute coach major specialize specialise rent
  identify adhere manage run retire
callings: live reside study teach smoke vape volunteer major suffer
habits: >-
  climb eat drink drive play wear use follow practice practise cook travel ride collect consume listen watch read take buy
  shop fly swim paint write train exercise attend learn bake hike meditate sleep stick rely support choose struggle walk
  cycle jog sing knit wake
pursuits: learn train practise practice
# Verbs that tell nothing lasting.
mental: >-
  think know see understand believe hope guess mean agree appreciate remember recall recognize recognise wonder feel
  want need wish bet suppose say tell thank wait get seem mind care imagine realize realise expect forget be have do
  find try make keep let look hear admire worry regret doubt miss promise
passives: marry retire divorce engage employ name call
necessities: need require
diagnoses: diagnose develop carry
traits: >-
  vegan vegetarian pescatarian allergic intolerant diabetic celiac coeliac asthmatic epileptic pregnant deaf blind
  colorblind colourblind disabled autistic dyslexic married single divorced widowed engaged retired unemployed employed
  left-handed handed gay lesbian bisexual transgender trans nonbinary muslim jewish christian catholic hindu buddhist
  sikh atheist kosher halal sober teetotal bilingual fluent sensitive prone claustrophobic introverted impaired american
  british english irish scottish canadian australian italian french german spanish mexican brazilian indian chinese
  japanese korean dutch polish swedish nigerian portuguese greek turkish russian ukrainian anemic anaemic
  immunocompromised
kin: >-
  wife husband spouse partner girlfriend boyfriend fiance fiancee fiancé fiancée son daughter child kid baby toddler
  twin mother mom mum father dad parent brother sister sibling grandmother grandma grandfather grandpa grandchild
  grandson granddaughter niece nephew dog cat puppy pup kitten pet rabbit hamster parrot horse turtle snake pig
belongings: >-
  policy car bike motorcycle truck van boat house apartment flat condo garden yard backyard farm business company shop store
  studio restaurant degree phd diploma licence license mortgage job tattoo piano guitar iphone laptop macbook ipad
  condition disorder disease syndrome injury pain skin hair diet restriction sensitivity budget background experience
  schedule collection
ailment: \b(\w+(itis|osis|emia|algia|phobia)|adhd|autism|dyslexia|anxiety|depression|insomnia|eczema|ptsd|ibs|hiv|lupus|vertigo|sickness)\b
# Nouns of "my ... is" that need a name or a number, and those that do not.
details: size nationality pronoun language budget diet hobby major surname nickname timezone zone type allergy height
plain_details: hobby pronoun diet major language
# Nouns of "my ... is" that fill a slot.
attributes:
  age: age
  birthday: birthday birthdate
  residence: city
  origin: hometown
  address: address
  email: email mail
  phone: phone_number mobile_number cell_number
  occupation: job occupation profession title
  employer: employer
# `verb preposition` pairs whose named object fills a slot. A verb of change fills it in the past tense.
slots:
  residence: live_in reside_in base_in locate_in
  residence change: move_to relocate_to settle_in
  origin: be_from come_from
  origin change: grow_up_in
  birthplace change: bear_in
  employer: work_at work_for employ_by employ_at
  occupation: work_as
updates: new current
jobs: >-
  owner founder engineer developer manager nurse doctor teacher professor designer analyst director accountant lawyer consultant
  scientist researcher chef architect assistant intern employee technician editor
departures: leave quit lose
age: (?:only\s|just\s)?(\d\d?)(?:\syears?\sold)?
naming: |
  (?:\bcall\sme | \bi\sgo\sby | \bmy\s(?:first\s|full\s)?name(?:'s|\sis) | ^(?:hi|hello|good\s\w+)\W+this\sis | ^the\sname's)
  \s+(?P<name>[^\W\d_][\w'’-]*(?-i:(?:\s(?:(?:de|van|von|di|da|bin|al)\s)?[A-ZÀ-Ý][\w'’-]*){0,3}))
not_names: >-
  gold silver bronze platinum premium back later soon asap tomorrow wrong incorrect missing different spelt crazy
  anytime maybe first instead home sorry ready happy glad sure town fear peace general
# What must never be missed, and the ways of mentioning it in passing.
critical: |
  \b(allerg\w* | anaphyla\w* | epi-?pen | intoleran\w* | c[o]?eliac | diabet\w* | insulin | asthma\w* | epilep\w* | seizures?
  | pregnan\w* | pacemaker | dialysis | chemo\w* | cancer | heart\s(condition|disease|failure) | blood\s(thinners?|pressure)
  | warfarin | medications? | immunocompromised | ha?emophili\w* | hypertension | dementia | arthritis | migraines?
  | wheelchair | (?<=am\s)disabled | (?<='m\s)disabled | disabilit\w* | mobility | deaf | (?<!double-)blind | hard\sof\shearing | hearing\s(aids?|loss)
  | (visually|hearing)[\s-]impaired | low\svision | screen\sreader | (guide|service)\s(dog|animal) | step-free | crutches
  | (can't|cannot|can\snot|unable\sto)\s(climb|walk|eat|drink|consume|digest)
  | vegan | vegetarian | pesc[ae]tarian | halal | kosher | gluten | lactose | (dairy|nut|sugar)[\s-]free | dietary
  | (\w+n't|not|never)\s(eat|drink|consume)
  | (\w+n't|not|never|stop)\s(ever\s|want\s(you\s)?to\s(be\s)?)?(call|phon|contact|e-?mail|text|messag)\w*\s(me|us)
  | (\w+n't|not|never)\s(want\s|wish\s)?to\sbe\s(called|contacted|e-?mailed|phoned|texted))\b
disclosure: |
  \bmy\s((?!is|has|and)[\w-]+\s){0,2}(allerg(y|ies)|intolerance|diabetes|asthma|epilepsy|wheelchair|epi-?pen|pacemaker|insulin|disability|c[o]?eliac)\b
  | \bme\s(\w+\s){0,2}(anaphyla\w+|allergic\sreaction|hives) | ^(also\s)?(\w+ly\s)?allergic\sto | \bas\san?\s(vegan|vegetarian|diabetic|c[o]?eliac|wheelchair\suser),\s(i|we|what|which|can)\b
  | ^i\s(don't|do\snot|can't|cannot|never)\s(eat|drink)\s(?!(it|that|this|them|these|those|there|here|out|much|at|in|to\w*|the)\b)\w
  | \bi('m|\sam)\s(\w+ly\s|also\s|very\s)?(allergic\sto|diabetic|pregnant|in\sa\swheelchair)

# --- Events and plans
milestones: >-
  live work study adopt marry graduate retire divorce buy sell join win launch open publish move relocate visit travel
  break injure diagnose promote hire fire enroll enrol sign_up start finish complete attend lose quit die pass_away bear
  go fly
acquisitions: adopt buy get sell rescue open start launch
occasions_of_life: >-
  trip vacation holiday wedding honeymoon surgery operation exam interview marathon race concert conference party
  anniversary graduation move appointment festival competition tournament class course job business baby house
  university college school degree promotion internship cruise camping workshop renovation married engaged
plans: plan intend prepare organize organise

# --- Requests
wants: want need require wish look_for search_for seek hunt_for shop_for
# These ask in the conditional; loose ones do even without it.
wishes: like love appreciate
loose_wishes: like
efforts: try attempt hope plan think look
inclinations: interested need mood thinking
# What an agent can do, look up, or is asked for however it is put (errands).
tasks: >-
  hail retry relax book reserve order buy purchase rent hire cancel change update modify edit add remove delete close
  open reset renew upgrade downgrade switch transfer send pay deposit withdraw exchange convert refund return replace
  repair fix activate deactivate block unblock freeze unfreeze unlock verify confirm register sign_up sign log subscribe
  unsubscribe apply claim report dispute track schedule reschedule arrange set set_up install connect link download
  upload print get make call contact speak talk play watch listen hear visit go travel fly leave stay eat dine take
  catch pick_up move top top_up access use reverse revert stop receive obtain request ship deliver extend enable disable
  configure migrate export import cast start put create plan attend rebook redeem resolve drive ride head depart charge
  credit reimburse waive escalate remind proceed share
lookups: >-
  find search look look_up look_for search_for seek check know see show tell give list suggest recommend explain help
  assist locate browse view compare learn explore discover provide find_out figure_out understand
errands: book reserve find search cancel check rent transfer purchase order schedule return
helps: help assist
# Verbs that ask for something only with an object from service or bookings.
light: >-
  keep move drive ride head catch stop leave explore learn discover make get take go see look show tell give put start
  share stay hear know plan create use help recommend talk
goings: go stay talk fly travel visit move relocate
service: >-
  order package parcel delivery shipment card account payment transfer refund bill invoice charge subscription booking
  reservation flight ticket app website login password pin internet wifi router connection phone laptop printer device
  item product luggage bag wallet transaction withdrawal deposit money fee screen service log access sign
bookings: >-
  appointment table room hotel cab taxi ride bus train car seat rental restaurant movie song music call complaint
  purchase alarm flight ticket booking reservation
# Abstract nouns that can still be asked for.
requestable: advice suggestion recommendation tip help option idea information time way thing stuff
beneficiaries: me please
# Signs of encouragement or of a daydream, and not of a request.
cheers: let keep
hopes: be become create start live feel
musings: someday sometime wait
# A question about the listener is small talk.
sociable: |
  \s(you('re|'ve|\sare|\swere|\slike[d]?|\slove[d]?|\senjoy\w*|\sfeel|\swent|\sused|\smade|\sdid)|yourself)\b(?!\s(to|me|able)\b) | (got|made|inspired)\syou\b
# Signs of a follow-up to the agent's last suggestion.
alternatives: else another other others instead more different
particulars: address number price cost fare rating detail name fee location phone genre duration
follow_up: |
  ^(?!.*\b(my|our|weather|forecast|balance)\b).*\b(how\s(long|much|many|far)\b | (contact|reach)\s(the|them) | something\s(more|less) | let\sme\sknow | tell\sme\s(if|whether|the|how))
# Questions that are requests anywhere, and those that are only when the floor is open (browsing).
enquiry: |
  \b(how\s(do|can)\si\b | where(\scan|\sdo|\sis|'s)\s(i|my) | (what|how\smuch|when|why)\b.{0,40}\bmy\b | weather | forecast | (can|could|may)\s(i|we)\s(get|have))
browsing: |
  \b((is|are)\sthere\s(any|a|an|some)\b | (suggestions|recommendations|ideas)\s(for|on) | what\sis\sthere\sto | (how|what)\sabout\s(a|an|some)\b | possible\s(for\syou\s)?to)
troubles: >-
  break steal lose decline reject fail block lock freeze crash damage miss overcharge charge hack stuck broken missing
  wrong late delay pending expire leak defective faulty swallow compromise incorrect problem issue trouble error
workings: work arrive come receive get load connect show appear go open start accept turn

# --- Closing a request
cancels: cancel call_off scrap drop abandon
dismissals: forget disregard
receives: receive arrive resolve fix solve sort refund find get
recoveries: now again finally
objections: but wrong still unable sorry unfortunately incorrect mistake failed hope
withdrawal: |
  \b(never\s?mind(\s(about\s)?(the|my)\s(?P<thing>\w+))? | forget\s(about\s)?(it|that) | (cancel|scratch|disregard|ignore)\s(that|my\s(last\s)?request)(?=\W*$|,) | changed\smy\smind | don't\sbother
  | (no\slonger|don't|do\snot)\s(need|want)\s(it|that|this)(?=\s?any\s?more|\safter\sall|\W*$))
satisfaction: |
  \b((that|it|this)\s(worked|fixed\sit|solved\s(it|the|my)|did\sthe\strick) | (it|everything)('s|\sis)?\s(work(s|ing)|fixed|fine)\s(now|again)
  | (problem|issue)\s(is\s|has\sbeen\s|was\s)?(solved|fixed|resolved|gone) | all\s(sorted|fixed) | (it's|it\sis|that's)\s(sorted|fixed|resolved|solved)
  | i\s(figured|sorted)\sit\sout | it\s(finally\s)?arrived)\b
acceptance: |
  \b((sounds?|seems?|looks?)\s(good|great|perfect|fine|nice) | that('s|\sis|\swill\sbe|'ll\sbe|\swould\sbe)\s(all|it|perfect|everything) | (that|it)\s(works|will\swork|suits|answers)
  | all\si\sneed(ed)?)\b
completion: |
  \b((has|have)\s(now\s)?been\s(successfully\s)?(booked|reserved|made|confirmed|cancell?ed|refunded|processed|completed|updated|changed|reset|scheduled|purchased|placed|issued|set|added|transferred|fixed|resolved)
  | (is|are|was|were)\s(now\s|all\s)?(booked|reserved|confirmed|complete|completed|cancell?ed|successful|done|scheduled|resolved|fixed)
  | i('ve|\shave)?\s(successfully\s|now\s|just\s)?(booked|reserved|cancell?ed|refunded|processed|updated|changed|reset|scheduled|purchased|issued|transferred|fixed)
  | successfully)\b

# --- The agent's questions and the replies to them
invitation: |
  \b((i|we)\s(\w+\s){0,2}(help|assist|do\sfor)|(further|more|other)\s(help|assistance)|(any|some)thing\s(else|more|further)|what\selse|be\sall|is\sthat\sall|brings\syou)\b.*\?
filling: |
  \b(what(?!\s(about|do\syou\sthink))|which|when|where|how\s(many|much|long)|who|whom|correct|right)\b.*\? | \bconfirm\b
offer: \b(would\syou\slike|do\syou\s(want|wish|need)|shall\si|should\si|want\sme\sto)\b(?!.*\b(else|more|other|further|anything|or)\b)
choice: |
  \bor\b
bygone: |
  \b(did|were)\syou\b | \bwhen\syou\swere
questions:
  - {pattern: '\byour\s(first\s|full\s)?name\b | \bwho\sam\si\s(speak|talk|chatt)ing | \b(should|can|may)\si\scall\syou\W*$', label: Name, slot: name}
  - {pattern: '\bwhere\s(do\syou\s(currently\s)?live|are\syou\s(based|living)) | (city|town|country)\s(do\syou\slive|are\syou\sbased)', label: Lives in, slot: residence}
  - {pattern: '\bwhere\s(are\syou|do\syou\scome)\sfrom', label: From, slot: origin}
  - {pattern: '\bwhere\sdo\syou\swork | who\sdo\syou\swork\sfor', label: Works at, slot: employer}
  - {pattern: '\bwhat\sdo\syou\sdo(\sfor\s(a\sliving|work))?\W*$ | your\s(job|occupation|profession)\W*$', label: Occupation, slot: occupation}
  - {pattern: '\bhow\sold\sare\syou | your\sage\b', label: Age, slot: age}
  - {pattern: '\byour\s(birthday|date\sof\sbirth)', label: Birthday, slot: birthday}
  - {pattern: '\b(what|which|who)(''s|\sis|\sare)\syour\s(?P<subject>(favou?rite|preferred)\s[\w\s-]{1,40})', type: PREFERENCE}
  - {pattern: '\b(what|which)\s(?!time|da(y|te)|one|location|city|area|place)(?P<subject>[\w\s-]{1,40}?)\sdo\syou\s(usually\s|normally\s)?(prefer|like|enjoy)(\smost|\sbest)?\W*$', type: PREFERENCE, label: 'Preferred {}'}
  - {pattern: '^(and\s|so\s)?do\syou\s(usually\s)?(?P<subject>(prefer|like|enjoy)\s(?!to\b|(it|that|this|the|any|an?|them|these)\b)[\w\s,-]{1,45})\W*$', type: PREFERENCE}
  - {pattern: '^(do|would)\syou\s(?P<subject>prefer\s[\w\s,-]{1,30}\sor\s[\w\s-]{1,30})\W*$', type: PREFERENCE}
  - {pattern: '\bhow\s(do|would)\syou\s(prefer|like)\s(us\s)?to\s(be\s)?(contact|reach)', type: PREFERENCE, label: Preferred way of contact, slot: contact}
  - {pattern: '\b(have|any)\s(any\s)?(?P<subject>(\w+\s)?(allerg\w+|dietary\s\w+|medical\s\w+|health\s\w+|accessibility\s\w+|medications?|pets|kids|children|siblings)(\sor\s\w+(\s(restrictions|needs|conditions|requirements))?)?)'}
  - {pattern: '\bwhat\sare\syou\s(?P<subject>allergic\sto)'}
  - {pattern: '\bhow\smany\s(?P<subject>kids|children|pets|dogs|cats|siblings)\sdo\syou\shave'}
  - {pattern: '\bwhat\s(?P<subject>languages?|medications?|(\w+\s)?size)\s(do|are)\syou'}
  - {pattern: '\bwhat(''s|\sis)\syour\s(?P<subject>(\w+\s)?(size|nationality|diet)|(dog|cat|wife|husband|son|daughter|partner)''s\sname)'}
  - {pattern: '^(and\s)?(are|do)\syou\s(a\s)?(?P<subject>allergic\sto\s[\w\s]{1,30}|vegan|vegetarian|married|pregnant|diabetic|retired|student|smoker?|drink(\salcohol)?|eat\s\w+|drive)\W*$'}
yes: ^\W*(yes|yeah|yep|yup|sure|correct|absolutely|definitely|of\scourse|please\sdo|go\sahead|ok(ay)?|i\s(do|am|have|would)\W*$)\b
no: ^\W*(no|nope|nah|none|never|not\s(really|at\sall|now|yet|right)|i\s(don't|do\snot|am\snot|haven't)\W*$|i'm\snot\W*$)\b
lead_in: ^((well|oh|um|uh)\W+)?(it'?s|it\sis|that'?s|that\swould\sbe|this\sis|in|at|from|probably)\s
evasion: |
  \b((don't|do\snot)\s(know|care|mind|remember) | not\ssure | no\s(idea|preference) | rather\snot | prefer\snot | why | maybe | later | whatever | any(thing|where|one)?
  | doesn't\smatter | your\sbusiness | hold\son | wait | one\s(sec\w*|moment) | never\s?mind | skip | guess | depends | sorry | hm+ | help | cancel | agent | human)\b
pleasantry: |
  \b(no\sproblem|hi|hello|hey|good\s(morning|afternoon|evening|day|night)|thanks?|thank\syou|cheers|(good)?bye|ok(ay)?|yes|yeah|yep|no|nope|sure|great|fine|cool|nice|perfect|good
  |please|so\smuch|very\smuch|a\slot|there|how\sare\syou(\sdoing|\stoday)?|see\syou|have\sa\s\w+\sday|that('s|\sis|\swill\sbe)\s(all|it)
  |for\s(your|the)\shelp|for\snow
  |(that\s)?sounds|you\stoo|you('re|\sare)\swelcome|(i'm\s)?(happy|glad)\sto\s(help|assist)|my\spleasure|got\sit|alright|and)\b

# --- Parameters
# Words of a description that say nothing of its subject, that mark a request, and that mark a mere wish.
generic: >-
  customer user caller client person capture extract record store set value true false whether mention state say
  indicate current currently flag identify detect conversation explicit explicitly during such example otherwise
  specific number type kind many whenever provide give tell hold
requested: request ask want action intent reason need issue
aspirations: become reach qualify upgrade

# --- Words that are left alone
secret: |
  \b(pass(word|code|phrase)s? | pin(\s(code|number))? | cv[vc]2? | otp | 2fa | ssn | social\ssecurity(\snumber)? | api\skey | secret\s(key|answer) | token
  | (verification|security|one[\s-]time|access|login|auth\w*|confirmation|sms|recovery|backup|door|digit|the|my|your)\scode
  | card\snumber)\b
quoting: |
  ^\s*(from|subject|sent):\s | ^\W*(original|forwarded)\smessage | ^\W*begin\sforwarded | ^dear\s(?!(sir|madam|support|team|customer\s(s|c)))\w+,\s*$
  | (?<!\bI\s)\b(wrote|writes|said|says|reads|replied)(\s(to\s)?(me|us|this))?\s*:
  | \b(e-?mail|message|letter|note|text|review)\b[^.:\n]{0,40}\b(from|got|received|sent)\b[^.:\n]{0,40}:(?!\d)
  | \b(translate|proofread|rewrite|rephrase|summari[sz]e)\b[^.:\n]{0,60}:
unreal: |
  \b(imagine | pretend | suppose\s(that\s)?i | hypothetical\w* | let'?s\ssay | ^say\si | what\sif | i\swish\s(i|we) | just\skidding | role-?play
  | in\s(my|a)\sdream | yeah,?\sright)\b

# --- Summaries
attempt: \b(tried|attempted|already|restarted|rebooted|reinstalled|checked|contacted|called|try)\b
decision: \b(decided|i'll\s(take|go\swith)|let's\s(go\swith|do|book)|go\s(ahead|with)|we'll\stake|i\s(choose|chose|pick)|settled\son)\b
labels: {wanted: Wanted, said: Said, tried: Tried, decided: Decided, open: Left open, agent: Agent said, reply: in reply to the agent's}

# --- Topics, dates and conjugation
# A topic's names, then its words. Packs are joined by a topic's first name.
topics:
  health medical medicine illness medication disease wellness healthcare condition: >-
    health medical medicine medication illness ill sick disease disorder syndrome diagnosis diagnosed symptom doctor
    physician hospital clinic surgery therapy therapist psychiatrist psychologist dentist dermatologist prescription pill
    allergy allergies allergic intolerant intolerance diabetes diabetic insulin asthma asthmatic cancer tumour tumor
    chemotherapy chemo epilepsy epileptic seizure depression depressed anxiety adhd autism autistic bipolar ptsd hiv aids
    pregnant pregnancy miscarriage celiac coeliac arthritis migraine injury injured pain blood_pressure cholesterol
    heart_condition heart_attack stroke pacemaker dialysis wheelchair disability disabled deaf blind covid flu infection
    insomnia eczema antidepressant warfarin metformin epipen addiction rehab hypertension dementia anemia lupus sclerosis
    crohn parkinson alzheimer ibs vaccine fever inhaler schizophrenia hepatitis leukemia thyroid kidney
  religion religious faith belief: >-
    religion religious god church mosque synagogue pray prayer muslim islam christian catholic protestant jewish hindu
    buddhist sikh mormon atheist bible quran torah ramadan halal kosher sabbath baptism
  politics political election: >-
    politics political vote voter election democrat republican liberal conservative socialist communist labour tory
    left_wing right_wing senator parliament president activist trade_union
  finance financial money income banking payment salary: >-
    finance financial money salary income wage earn debt loan mortgage savings invest investment stock crypto bank
    bankrupt credit tax pension balance budget owe payment afford
  sexuality sex sexual orientation gender: >-
    sexuality sex sexual gay lesbian bisexual queer lgbt lgbtq transgender trans nonbinary heterosexual asexual gender
  ethnicity race ethnic racial nationality immigration: >-
    ethnicity ethnic racial hispanic latino latina asian african caucasian indigenous immigrant refugee asylum citizenship
    nationality
  family children relationship relative: >-
    family wife husband spouse partner girlfriend boyfriend married divorce divorced wedding son daughter child children
    kid baby mother mom mum father dad parent brother sister grandmother grandfather grandma grandpa
  legal criminal crime law: >-
    legal lawyer attorney court lawsuit sue arrest arrested convicted conviction prison jail parole probation crime
    criminal felony police
  location address residence: address live_in living_in moved_to reside based_in street avenue postcode zip hometown
  work job employment career: work job employer employed unemployed career boss colleague office profession salary promotion
  food diet dietary cuisine dining restaurant: >-
    food diet dietary eat cook cuisine restaurant meal dinner lunch breakfast vegan vegetarian meat fish seafood dairy
    gluten sushi pizza pasta spicy dessert coffee tea wine beer cheese peanut fruit vegetable
  travel trip holiday vacation: >-
    travel trip flight fly airline airport hotel vacation holiday cruise resort passport luggage train aisle window_seat
  sport fitness exercise: >-
    sport fitness exercise gym workout football soccer basketball baseball tennis golf hockey swim marathon yoga cycling hike
  pet animal: pet animal dog cat puppy kitten vet rabbit hamster parrot horse
  music: music song band album concert guitar piano jazz rock pop sing
  age birthday: age birthday born years_old
calendar:
  months: january february march april may june july august september october november december
  weekdays: monday tuesday wednesday thursday friday saturday sunday
  numbers: {a: 1, an: 1, one: 1, two: 2, couple: 2, three: 3, few: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10, eleven: 11, twelve: 12}
  days: {day after tomorrow: 2, day before yesterday: -2, last night: -1, yesterday: -1, today: 0, tonight: 0, this morning: 0, this afternoon: 0, this evening: 0, tomorrow: 1}
  units: {day: day days, week: week weeks, weekend: weekend weekends, month: month months, year: year years, spring: spring, summer: summer, autumn: autumn fall, winter: winter}
  shifts: {-1: last past, 0: this, 1: next coming}
  ago: ago back
  within: in
  during: in on of during until by early late mid
