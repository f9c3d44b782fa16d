"""What columns are called in English, German, French, Spanish, Italian, Portuguese, Dutch, Polish and Scandinavia.

Spellings are in lower-case ASCII with their spaces removed.
"""

from typing import TypeVar

from ...model.mapping import ColumnRole as Role

Meaning = TypeVar("Meaning")


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _by_spelling(spellings: dict[Meaning, str]) -> dict[str, Meaning]:
    return {word: meaning for meaning, text in spellings.items() for word in text.split()}


ROLES = _by_spelling({
    Role.ID: """id uid uuid guid key pk recordid recid rowid uniqueid sourceid externalid sourcerecordid recordnumber
        recordno recordkey primarykey identifiant identificador identificativo""",
    Role.UPDATED_AT: """updated modified changed lastupdated lastmodified lastupdate lastchanged lastchange updatedate
        modifieddate updateddate lastmodifieddate lastupdateddate lastupdatedate modificationdate updatetime
        modifiedtime updatedtime lastmodifiedtime updatedtimestamp systemmodstamp mtime geandert geaendert aktualisiert
        zuletztgeandert anderungsdatum aenderungsdatum letzteanderung modifie datemodification dernieremodification
        miseajour misajour datemiseajour actualizado modificado fechamodificacion fechaactualizacion
        ultimamodificacion ultimaactualizacion aggiornato ultimamodifica datamodifica ultimoaggiornamento atualizado
        dataatualizacao gewijzigd laatstgewijzigd""",
    Role.FIRST_NAME: """first firstname firstnames fname fn given givenname givennames forename forenames christianname
        vorname vornamen rufname prenom prenoms primernombre nombrepila primeironome nomeproprio voornaam voornamen
        imie fornamn fornavn etunimi""",
    Role.MIDDLE_NAME: """middle middlename middlenames mname middleinitial mi secondname zweitname zweitervorname
        deuxiemeprenom segundonombre secondonome nomemeio tweedenaam drugieimie mellannamn mellemnavn patronymic""",
    Role.LAST_NAME: """last lastname lname ln surname sname familyname nachname familienname zuname nomfamille
        apellido apellidos primerapellido apellidopaterno cognome sobrenome apelido achternaam familienaam nazwisko
        efternamn efternavn etternavn sukunimi""",
    Role.SECOND_LAST_NAME: "secondlastname secondsurname segundoapellido apellidomaterno",
    Role.FULL_NAME: """name names fullname displayname completename vollstandigername vollername nom nomcomplet nombre
        nombres nombrecompleto nome nomecompleto nominativo naam volledigenaam namn navn nimi""",
    Role.SUFFIX: "suffix namesuffix generationalsuffix suffixe sufijo suffisso",
    Role.GENDER: "gender sex geschlecht sexe genre sexo genero sesso genere geslacht plec kon kjonn sukupuoli",
    Role.BIRTH_DATE: """dob birth birthdate datebirth birthday born dateborn bdate bday birthdt geburtsdatum geburtstag
        gebdatum gebdat geboren naissance datenaissance ne nacimiento fechanacimiento nascita datanascita nascimento
        datanascimento geboortedatum dataurodzenia fodelsedatum fodselsdato syntymaaika""",
    Role.BIRTH_YEAR: """birthyear birthyr yob byear dobyear dobyr doby dobyy dobyyyy yearborn birthdateyear geburtsjahr
        gebjahr jahrgang anneenaissance anonacimiento annonascita anonascimento geboortejaar rokurodzenia""",
    Role.BIRTH_MONTH: """birthmonth birthmon birthmo bmonth dobmonth dobmon dobm dobmm monthborn birthdatemonth
        geburtsmonat gebmonat moisnaissance mesnacimiento mesenascita mesnascimento geboortemaand""",
    Role.BIRTH_DAY: """daybirth dobday dobd dobdd dayborn birthdateday gebtag journaissance dianacimiento giornonascita
        dianascimento geboortedag""",
    Role.EMAIL: """email emails mail emailaddress emailaddresses emailaddr mailaddress emailid emailadresse mailadresse
        courriel adressemail correo correoelectronico postaelettronica indirizzoemail emailadres epost epostadress
        sahkoposti""",
    Role.PHONE: """phone phones telephone tel mobile cell cellphone mobilephone homephone workphone landline msisdn
        whatsapp phonenumber phoneno contactnumber contactno telefon telefonnummer telnr rufnummer handy handynummer
        mobil mobilnummer mobiltelefon festnetz portable telefono movil celular cellulare telefone telemovel telefoon
        telefoonnummer mobiel gsm puhelin""",
    Role.DEVICE: "device devices deviceid deviceids cookie cookieid idfa idfv gaid maid advertisingid anonymousid imei",
    Role.HOUSE_NUMBER: """housenumber houseno housenum housenr streetnumber streetno streetnum buildingnumber hausnummer
        hausnr numerorue numerovoie civico numerocivico huisnummer huisnr numerdomu husnummer""",
    Role.LINE1: """address addresses addr street streetname streetaddress addressline addrline line fulladdress fulladdr
        road strasse str strassehausnummer adresse anschrift rue voie direccion domicilio calle indirizzo via endereco
        morada rua logradouro adres straat straatnaam ulica adress gatuadress osoite""",
    Role.LINE2: "apartment apt flat suite adresszusatz complementadresse complemento piso",
    Role.CITY: """city town towncity posttown suburb locality municipality village ort stadt wohnort ville commune
        ciudad localidad poblacion municipio citta comune localita cidade localidade plaats woonplaats stad miasto
        miejscowosc postort kaupunki""",
    Role.REGION: """state province region county stateprovince provincestate statecode bundesland kanton departement
        provincia regione provincie wojewodztwo""",
    Role.POSTAL_CODE: """zip zip5 zipcode postcode postalcode postal zippostalcode plz postleitzahl codepostal cp
        codigopostal cap codicepostale cep kodpocztowy postnummer postnr postinumero""",
    Role.COUNTRY: "country countrycode countryregion land pays pais paese nazione kraj",
})  # fmt: skip

# Party identifiers, by type. A header may add a word of NUMBER, or of ISSUER.
IDENTIFIERS = _by_spelling({
    "ssn": "ssn socialsecurity socsec sozialversicherungsnummer svnr securitesociale seguridadsocial",
    "passport": "passport reisepass passnummer reisepassnummer passeport pasaporte passaporto passaporte paspoort",
    "drivers_license": """driverslicense driverslicence driverlicense driverlicence drivinglicence drivinglicense dl
        fuhrerschein fuhrerscheinnummer permisconduire patente rijbewijs""",
    "national_id": """national nationalidentity nationalinsurance nino identitycard personalausweis ausweisnummer dni
        nie cartaidentita bsn pesel personnummer cpr""",
    "tax_id": "tax taxpayer tin steuer steuernummer steuerid nif codicefiscale cpf",
    "health_id": "nhs medicare healthinsurance krankenversichertennummer",
    "loyalty": "loyalty loyaltycard frequentflyer kundenkarte cartefidelite",
})  # fmt: skip
# These name an identifier only with a word of NUMBER: `tax` alone is an amount.
NEEDS_NUMBER = _words("national tax steuer loyalty medicare")
NUMBER = _words("id ids number numbers no nr num nbr numero nummer code codigo codice key ref identifier uuid")
ISSUER = _words("issuer issuing issued country state province authority land pays pais paese")

# The person that a row is about.
PERSON = _words("""customer cust client contact person individual user member patient subscriber guest lead student
    employee donor voter applicant account kunde kunden mitglied mitglieds cliente usuario utente klant""")
# Which of several addresses, phones or e-mails.
PLACES = _words("""home work business office billing shipping delivery mailing residential permanent other previous old
    secondary alternate alternative alt personal private privat geschaftlich rechnung liefer""")
# Words that change nothing.
FILLERS = _words("""the of at on and or de di del da do du la le am und primary main default current preferred legal
    native full std clean cleaned raw normalized normalised value text txt utc daytime evening properties desc res
    residence""")
# These only look like a known name.
FALSE_FRIENDS = _words("username zip4 keyaccount")

# A column with one of these is about someone or something else, whatever its values look like.
FOREIGN = _words("""company employer organisation organization org firm firma store shop branch school hospital bank
    vendor supplier merchant product item order invoice file host domain site web ip mac server campaign event plan
    mother father parent spouse partner wife husband child guardian kin emergency referrer referral referred referee
    manager owner agent rep sales support assistant doctor recipient sender beneficiary friend head by maiden
    birth born birthplace death died origin nationality citizenship created signup registered joined hire start end
    type kind status verified valid opt consent flag count score source format hash label id login nick nickname
    fax user username card amount""")

MONTHS = _by_spelling({
    1: "january januar janner janvier enero gennaio janeiro januari",
    2: "february februar fevrier febrero febbraio fevereiro februari",
    3: "march marz maerz mrz mars marzo marco maart mrt",
    4: "april avril abril aprile",
    5: "may mai mayo maggio maio mei maj",
    6: "june juni juin junio giugno junho",
    7: "july juli juillet julio luglio julho",
    8: "august aout agosto augustus",
    9: "september septembre septiembre settembre setembro",
    10: "october oktober octobre octubre ottobre outubro",
    11: "november novembre noviembre novembro",
    12: "december dezember decembre diciembre dicembre dezembro",
})  # fmt: skip

# Each list runs from the surest spelling to the least sure.
MESSAGE_ROLES = {role: spellings.split() for role, spellings in {
    "owner_id": """ownerid owner customerid userid contactid individualid personid clientid memberid visitorid enduserid
        customer user""",
    "conversation_id": "conversationid conversation convid chatid threadid dialogueid dialogid ticketid caseid",
    "session_id": "sessionid session",
    "message_id": "messageid msgid turnid utteranceid id",
    "agent": "agent agentname agentid bot botname assistant",
    "channel": "channel channelname medium",
    "role": "role authorrole senderrole sendertype authortype speaker sender author from type",
    "content": "content text message body utterance messagetext messagebody value",
    "timestamp": "timestamp sentat createdat time datetime at ts sent created startedat date",
}.items()}  # fmt: skip
SPEAKERS = _by_spelling({
    "USER": "user customer human client visitor caller enduser contact employee",
    "AGENT": "agent assistant bot chatbot ai model operator",
    "SYSTEM": "system developer",
    "TOOL": "tool function",
})  # fmt: skip
