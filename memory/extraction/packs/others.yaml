# Everyday words of languages that have no pack, so that they are not mistaken for one that has.
es: >-
  a al amo como con cuando de del el ella en es esta está estoy gracias gusta gustan hola la las llamo los me mi mis muy
  necesito no odio para pero por prefiero que qué quiero se soy su tengo trabajo un una vivo y yo adoro
pt: >-
  a amo as com da das de do dos e em estou eu gosto meu minha moro muito na no não o obrigado obrigada odeio os para
  por preciso que quero sou tenho um uma vivo você é adoro
fr: >-
  à ai aime au avec bonjour ce dans de des du en est et habite il j je la le les ma merci mes mon ne nous pas pour que
  suis un une veux voudrais vous
de: >-
  aber auf bin bitte danke das dem den der ein eine für habe ich in ist mag mein meine mit möchte nicht sie und wir wohne
  zu
nl: ben een en graag heb het hou ik in is mijn naar niet van voor wil woon
scandinavian: att bor det en er ett från har i ikke inte jag jeg med og och på til är
pl: i jestem jest lubię mam mieszkam na nie się w z że
ro: am cu eu în la locuiesc nu o place sunt un și îmi
tr: ben bir bu değil için ve yaşıyorum çok
id: aku dan di ini saya suka tidak tinggal yang
