# Verbs are infinitives; nouns and adjectives list their forms. See en.yaml for the format.

# --- Grammar
code: it
common: >-
  a abbiamo abito ad adoro agli ai al alla alle allergica allergico amo anche anni bene bisogno buongiorno buonasera che
  chi chiamo ci ciao come con cosa da dal dalla degli dei del della delle detesto devo di dove e ed fa faccio favore
  fumo già gli grazie ha hai ho i il in io la lavoro le lo ma mai mangio mi mia mie miei mio molto ne nei nel nella
  niente no noi non odio ora parlo per perché più piace piacciono posso preferirei preferisco prossima prossimo può puoi
  quando quello questa questo quindi scorsa scorso se sei sempre serve si siamo sono sto su sul sulla sì ti tutto un una
  uno vado viaggio vivo voglio vorrei è
selves: io noi
plurals: noi
interrogatives: cosa dove quando perché come chi quale
possessives: mio mia miei mie nostro nostra nostri nostre
listeners: tu te ti tuo tua tuoi tue voi vostro vostra
pointers: >-
  questo questa questi queste quello quella quelli quelle quel ciò lui lei loro qualcosa tutto niente qui lì che come
persons: lui lei loro
deictics: questo questa questi queste lì
unknowns: qualcosa
definite: ""
indefinite: un una uno
negations: non mai né nessun nessuna nessuno senza
conditions: se qualora magari
occasions: quando mentre
reasons: perché poiché siccome
contrasts: da
doubts: forse
fillers: >-
  anche allora comunque davvero ora adesso oggi_giorno ormai già ancora più molto tanto proprio sì no ciao buongiorno
  buonasera salve grazie ok beh però inoltre poi invece purtroppo appena attualmente veramente moltissimo affatto
  per_favore
aside: |
  a\sproposito.*
additions: anche inoltre
habitual: sempre solito spesso mai solo soltanto ogni raramente normalmente
always: sempre
universals: mai
passing: oggi stasera ieri domani momento
intensifiers: molto davvero tanto moltissimo proprio veramente assolutamente grande
degrees: po
be: essere diventare
have: avere possedere
makes: fare
reports: dire scrivere
hedges: pensare credere
stops: smettere
phrasal: ""
gerunds: {}
nounlike: ""
verblike: ""
kinds: tipo genere
abstract: cosa cose modo idea tempo po vita problema problemi domanda dubbio fretta fame sete ragione parte disastro
praise: bello bella ottimo ottima

# --- Preferences, by strength
likes:
  1.0: amare adorare
  0.7: piacere preferire apprezzare gradire interessare
  -0.7: evitare rifiutare
  -1.0: odiare detestare
attitudes:
  0.8: appassionato appassionata fan amante tifoso tifosa passione preferenza
  0.5: sopportare tollerare
  -0.8: paura fobia avversione terrore
opinions: ""
verdicts:
  0.7: rilassante divertente passione
  -0.7: noioso noiosa stressante fastidioso fastidiosa
judges: trovare
choices: preferire
favourites: preferito preferita preferiti preferite
qualities: sapore
pastimes: guidare bere viaggiare nuotare correre cucinare suonare
contacts: chiamare contattare telefonare scrivere
reaction: \bmi\s(fa|fanno)\s(male|venire|stare\smale)\b
standing: |
  \bd'ora\sin\s(poi|avanti)\b

# --- Facts
states: vivere abitare lavorare studiare insegnare parlare fumare soffrire gestire possedere
callings: vivere abitare studiare insegnare fumare soffrire
habits: >-
  mangiare bere guidare giocare suonare usare seguire praticare cucinare viaggiare leggere prendere ascoltare correre
  nuotare fare
pursuits: imparare
mental: pensare credere sapere capire sperare vedere ricordare dire volere dovere potere essere avere ringraziare
passives: sposare chiamare
necessities: bisogno servire
diagnoses: diagnosticare
traits: >-
  vegano vegana vegetariano vegetariana vegani vegetariani allergico allergica intollerante celiaco celiaca diabetico
  diabetica asmatico asmatica incinta sordo sorda cieco cieca disabile sposato sposata sposati single divorziato
  divorziata vedovo vedova pensionato pensionata disoccupato disoccupata astemio astemia mancino mancina italiano
  italiana musulmano musulmana cattolico cattolica ebreo ebrea medico infermiere infermiera insegnante ingegnere
  avvocato studente studentessa architetto impiegato impiegata
kin: >-
  moglie marito compagno compagna fidanzato fidanzata figlio figlia figli figlie bambino bambina bambini bambine madre
  mamma padre papà genitori fratello sorella fratelli sorelle nonno nonna nipote nipoti cane cani gatto gatta gatti
belongings: auto macchina moto bici casa appartamento giardino azienda negozio laurea patente mutuo dieta
ailment: \b(\w+(ite|osi|emia)|ansia|depressione|insonnia)\b
details: taglia cognome budget lingua hobby
plain_details: hobby lingua
attributes:
  birthday: compleanno
  address: indirizzo
  email: email mail
  occupation: lavoro professione
slots:
  residence: vivere_a vivere_in abitare_a abitare_in risiedere_a risiedere_in
  residence change: trasferire_a trasferire_in
  origin: essere_di venire_da
  birthplace change: nascere_a nascere_in
  employer: lavorare_per lavorare_presso lavorare_da lavorare_in
  occupation: lavorare_come
updates: nuovo nuova attuale
jobs: ""
departures: lasciare
age: (\d\d?)\sanni
naming: |
  (?:(?<!non\s)\bmi\schiamo | \bchiamami | \bil\smio\snome\sè)\s+(?P<name>[^\W\d_][\w'’-]*(?-i:(?:\s[A-ZÀ-Ý][\w'’-]*){0,3}))
not_names: sbagliato domani dopo casa città
critical: |
  \b(allergi\w+ | intolleran\w+ | celiac\w+ | diabet\w+ | insulina | asma(tic[oa])? | epiless\w+ | incinta | sedia\sa\srotelle | carrozzina | disabil[ei]\w*
  | sord[oa] | ciec[oa] | ipovedente | vegan[oaie] | vegetarian[oaie] | glutine | lattosio | farmac[oi] | non\s(posso\s)?(mangi(o|are)|bevo)
  | non\s(mi\s)?(chiam|contatt|telefon)(ate|are|armi|atemi))\b
disclosure: |
  \b(mia|mio)\s(allergia|intolleranza|diabete|celiachia|sedia\sa\srotelle)\b

# --- Events and plans
milestones: >-
  adottare sposare laureare comprare vendere vincere aprire trasferire visitare iniziare finire andare perdere nascere
acquisitions: adottare comprare prendere vendere aprire
occasions_of_life: >-
  viaggio vacanza vacanze matrimonio intervento esame colloquio maratona concerto festa trasloco corso lavoro casa
  università sposato sposata laureato laureata
plans: pianificare prevedere programmare organizzare intendere

# --- Requests
wants: bisogno volere desiderare cercare servire
wishes: piacere gradire
loose_wishes: ""
efforts: provare cercare
inclinations: interessato interessata
tasks: >-
  prenotare ordinare comprare acquistare noleggiare affittare annullare cancellare disdire cambiare modificare
  aggiornare aggiungere rimuovere chiudere aprire rinnovare trasferire inviare mandare pagare restituire rimborsare
  sostituire riparare attivare bloccare sbloccare confermare segnalare spostare ricevere parlare fare andare partire
  accedere avere
lookups: trovare cercare controllare verificare sapere vedere mostrare dire consigliare suggerire spiegare aiutare dare
errands: prenotare annullare disdire cambiare restituire modificare
helps: aiutare
light: fare vedere dire dare
goings: andare parlare
service: >-
  ordine pacco consegna carta conto account pagamento bonifico rimborso fattura abbonamento prenotazione volo app
  password telefono accedere
bookings: volo prenotazione
requestable: consiglio aiuto idea
beneficiaries: mi per_favore
cheers: ""
hopes: essere diventare
musings: un_giorno
sociable: |
  \bti\s(piace|piacciono)\b
alternatives: altro altra altri altre
particulars: indirizzo numero prezzo
follow_up: |
  ^(?!.*\bmi[oa]\b).*\bquanto\b
enquiry: \b(come\s(posso|faccio) | dov'è\s(il\smio|la\smia) | ci\ssono | posso\savere)\b
browsing: |
  \bci\ssono\b
troubles: >-
  rompere rubare perdere rifiutare bloccare rotto rotta bloccato bloccata rubato rubata sbagliato ritardo problema
  errore
workings: funzionare arrivare ricevere

# --- Closing a request
cancels: annullare cancellare disdire
dismissals: dimenticare
receives: ricevere arrivare risolvere trovare
recoveries: ora adesso
objections: ma però sbagliato ancora purtroppo
withdrawal: \b(lascia(mo|te)?\s(stare|perdere) | non\simporta | ho\scambiato\sidea | non\s(mi\s)?serve\spiù(?=\W*$) | fa\sniente)\b
satisfaction: \b(ha\sfunzionato | (ora|adesso)\sfunziona | (problema|tutto|ho)\srisolto)\b
acceptance: \b(è\stutto | va\sbenissimo | mi\ssembra\s(perfetto|ottimo))\b
completion: \b((è|sono)\s(stat[oaie]\s)?(prenotat|confermat|annullat|rimborsat|completat|effettuat)[oaie] | ho\s(prenotato|annullato|rimborsato|aggiornato))\b

# --- The agent's questions and the replies to them
invitation: |
  \b(aiutar\w+|altro)\b
filling: |
  \b(quale|quali|quando|dove|quant[ieo]|che\sora|conferm\w+)\b
offer: \b(vuoi|vuole|desidera|desideri)\b(?!.*\b(altro|o)\b)
choice: |
  \bo\b
bygone: |
  \b(avevi|eri|vivevi)\b
questions:
  - {pattern: '\bcome\s(ti\schiami|si\schiama\W*$) | \b[ts]uo\snome', label: Nome, slot: name}
  - {pattern: '\bdove\s(vivi|vive|abiti|abita)\b', label: Vive a, slot: residence}
  - {pattern: '\bdove\slavor[ia]\b', label: Lavora presso, slot: employer}
  - {pattern: '\bche\slavoro\sfai?\b', label: Lavoro, slot: occupation}
  - {pattern: '\bquanti\sanni\shai?\W*$', label: Età, slot: age}
  - {pattern: '\b[ts]u[oa]\s(?P<subject>\w+\spreferit[oa])', type: PREFERENCE}
  - {pattern: '^(?P<subject>preferisc[ie]\s[\w\s,''-]{1,60})', type: PREFERENCE}
  - {pattern: '\bhai?\s(delle\s|dei\s|qualche\s)?(?P<subject>(allergi[ae]|intolleranz[ae]|figli|animali)[\w\s]{0,30})'}
yes: ^\W*(sì|si|certo|certamente|esatto|va\sbene|volentieri|ok)\b
no: ^\W*(no|nessun[oa]?|mai|niente)\b
lead_in: ^(è|a|in|da)\s
evasion: \b(non\s(lo\s)?so | forse | perché | boh | dopo | dipende | preferisco\snon | aspetta)\b
pleasantry: \b(ciao|salve|buongiorno|buonasera|grazie(\smille)?|arrivederci|sì|no|ok|va\sbene|perfetto|per\sfavore|come\s(stai|va)|a\spresto|è\stutto|capito)\b

# --- Parameters
generic: cliente utente valore indica vero falso conversazione attuale estrai tipo numero
requested: richiesta richiesto richiede chiede azione motivo
aspirations: diventare passare

# --- Words that are left alone
secret: \b(password | parola\sd'ordine | pin | codice\s(di\s)?(verifica|sicurezza|accesso|segreto|otp) | il\s(mio\s)?codice | numero\sd(i|ella)\scarta)\b
quoting: |
  ^\s*(da|oggetto):\s | ^\W*messaggio\s(inoltrato|originale) | \b(ha\s(scritto|detto)|dice|scrive|traduci)\s*:
unreal: \b(immagin(a|iamo) | supponiamo | facciamo\sfinta | scherzo | scherzavo)\b

# --- Summaries
attempt: \b(provato|tentato|già|riavviato|prova|provi)\b
decision: \b(deciso|scelgo|prendo|prendiamo|procedi|proceda)\b
labels: {wanted: Richiesto, said: Detto, tried: Provato, decided: Deciso, open: In sospeso, agent: L'agente ha detto, reply: in risposta all'agente}

# --- Topics, dates and conjugation
topics:
  health salute medico malattia: >-
    salute medico malattia malato malata ospedale farmaco farmaci medicina terapia diagnosi allergia allergie allergico
    allergica intollerante celiaco celiaca diabete diabetico diabetica insulina asma cancro tumore depressione ansia incinta
    gravidanza disabile sedia_a_rotelle dolore
  religion religione fede: religione dio chiesa moschea messa prego cattolico cattolica musulmano musulmana ebreo ebrea ateo atea
  politics politica: politica voto votato elezioni partito sindacato
  finance finanza soldi denaro: soldi denaro stipendio reddito guadagno debito debiti mutuo prestito risparmi banca tasse
  sexuality sessualità: omosessuale lesbica bisessuale sesso
  family famiglia: famiglia moglie marito figlio figlia figli figlie madre padre fratello sorella sposato sposata
  location posizione indirizzo: indirizzo vivo_a vivo_in abito trasferito trasferita
  work lavoro: lavoro azienda ufficio collega carriera
  food cibo cucina: cibo cucina mangio mangiare ristorante carne pesce vegano vegana vegetariano vegetariana vino caffè
  travel viaggi viaggio: viaggio viaggi volo aereo albergo vacanza vacanze treno
calendar:
  months: gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre
  weekdays: lunedì martedì mercoledì giovedì venerdì sabato domenica
  numbers: {un: 1, una: 1, uno: 1, due: 2, paio: 2, tre: 3, qualche: 3, quattro: 4, cinque: 5, sei: 6, sette: 7, otto: 8, nove: 9, dieci: 10}
  days: {dopodomani: 2, altro ieri: -2, ieri: -1, oggi: 0, stasera: 0, stamattina: 0, domani: 1}
  units: {weekend: weekend fine_settimana, day: giorno giorni, week: settimana settimane, month: mese mesi, year: anno anni, spring: primavera, summer: estate, autumn: autunno, winter: inverno}
  shifts: {-1: scorso scorsa, 0: questo questa quest, 1: prossimo prossima}
  ago: fa
  within: tra fra
  during: a ad in nel di entro
grammar:
  verbs: >-
    abitare accedere acquistare adorare adottare aggiornare aggiungere aiutare amare annullare apprezzare aprire arrivare
    ascoltare attivare bloccare cambiare cancellare cercare chiamare chiudere comprare confermare consigliare contattare
    controllare correre credere cucinare desiderare detestare diventare evitare finire fumare funzionare gestire giocare
    gradire guidare iniziare insegnare intendere interessare inviare laureare lavorare leggere mandare mangiare modificare
    mostrare noleggiare nuotare odiare ordinare organizzare pagare parlare partire pensare perdere pianificare possedere
    praticare preferire prendere prenotare prevedere programmare restituire ricevere rifiutare rimborsare rinnovare riparare
    risiedere risolvere rubare sbloccare segnalare seguire servire smettere soffrire sopportare sostituire sperare spiegare
    sposare spostare studiare suggerire suonare telefonare tollerare trasferire trovare usare vendere verificare
    viaggiare vincere visitare vivere affittare scrivere
  endings:
    are: {self present: o iamo, self former: avo avamo, self future: erò eremo, self conditional: erei eremmo, other present: a ano, listener present: ate ami atemi, gerund: ando, participle: ato ata ati ate, infinitive: are armi arci arlo arla}
    ere: {self present: o iamo, self former: evo evamo, self future: erò eremo, self conditional: erei eremmo, other present: e ono, listener present: ete imi etemi, gerund: endo, participle: uto uta uti, infinitive: ere ermi}
    ire: {self present: o isco iamo, self former: ivo ivamo, self future: irò iremo, self conditional: irei iremmo, other present: e isce ono, gerund: endo, participle: ito ita iti, infinitive: ire irmi}
  irregular:
    essere: {self present: sono siamo, self former: ero eravamo, self future: sarò saremo, other present: è, participle: stato stata stati, infinitive: essere}
    avere: {self present: ho abbiamo, self former: avevo, other present: ha hanno, participle: avuto, infinitive: avere}
    stare: {self present: sto stiamo}
    andare: {self present: vado andiamo, self future: andrò andremo, participle: andato andata andati, gerund: andando, infinitive: andare}
    fare: {self present: faccio facciamo, self former: facevo, self future: farò faremo, participle: fatto, gerund: facendo, infinitive: fare}
    volere: {self present: voglio vogliamo, self conditional: vorrei vorremmo}
    dovere: {self present: devo dobbiamo, self conditional: dovrei}
    potere: {self present: posso possiamo riesco, listener present: puoi può potete potresti potrebbe potreste}
    piacere: {other present: piace piacciono, other former: piaceva piacevano, other conditional: piacerebbe}
    bere: {self present: bevo beviamo, self former: bevevo, infinitive: bere}
    venire: {self present: vengo veniamo}
    vivere: {participle: vissuto}
    nascere: {participle: nato nata}
    smettere: {participle: smesso}
    perdere: {participle: perso persa}
    prendere: {participle: preso}
    aprire: {participle: aperto}
    vincere: {participle: vinto}
    risolvere: {participle: risolto}
    dire: {other present: dice dicono, participle: detto, infinitive: dire dirmi}
    disdire: {participle: disdetto, infinitive: disdire}
    sapere: {self present: so, infinitive: sapere}
  auxiliaries: {essere: past, avere: past, stare: progressive, potere: ability, dovere: duty}
  inverted: piacere servire interessare
  needs: bisogno
  clitics: mi ci
  articles: il lo la l i gli le un una uno
  prepositions:
    a: a ad al allo alla all ai agli alle
    in: in nel nello nella nell nei negli nelle
    di: di d del dello della dell dei degli delle
    da: da dal dallo dalla dall dai dagli dalle
    su: su sul sullo sulla sui
    con: con
    per: per
    presso: presso
    come: come
  joiners: e ed ma però quindi perché poiché perciò
