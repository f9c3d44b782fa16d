"""The English and Italian words around a secret. Patterns are for lower-case text."""

import re


def _any(words: str) -> str:
    """A space in the list parts two choices. An underscore is a space, hyphen or underscore, or nothing."""
    return "(?:" + "|".join(word.replace("_", "[ _-]?") for word in words.split()) + ")"


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


PASSWORD = _any(
    "pass_(?:word|wd|phrase) (?<![a-z])(?:pwd|psw|pw|(?<!ing\\s)pass(?=[:=])) parola_d['’]ordine parola_segreta"
)
PIN = _any("pin(?:_(?:code|number))? pass_code puk codice_segreto")
SECURITY_CODE = _any("cv[vc]2?(?:_(?:code|number))? security_code codice_di_sicurezza digits_on_the_back")
CODE = _any(
    """otp(?:_code)? totp [2m]fa(?:_code)? one_time_(?:code|pin|passcode)
    (?:verification|authentication|authenticator|auth|access|login|sign_in|sms|recovery|backup|reset|factor|digit)_code
    codice_(?:di_(?:verifica|accesso|autenticazione|recupero)|monouso|temporaneo|sms|usa_e_getta|(?:a|di)_\\w+_cifre)"""
)
CREDENTIAL = _any("(?:api|access|secret|private|signing|encryption)_key secret token chiave_(?:api|segreta|privata)")
CARD = _any("(?:credit|debit)_card(?:_number)? card_(?:number|no) numero_(?:di|della)_(?:mia_)?carta carta_di_credito")
_DOCUMENT = _any(
    """passport ssn social_security national_insurance ni(?=_n) nino driv(?:ing|er['’]?s?)_licen[cs]e licen[cs]e(?=_n)
    tax(?:payer)?_(?:id|identification|code|file|reference|(?=n)) itin ein national_id identity_card id_card
    passaporto patente(?:_di_guida)? codice_fiscale partita_iva carta_d(?:['’]|i_)identit[aà] tessera_sanitaria"""
)
GOVERNMENT_ID = rf"{_DOCUMENT}(?:[ _-]?(?:number|numero|num|no|nr|n|id)(?![a-z])[.°]?)?"
BANK_ACCOUNT = _any(
    "(?:(?:bank|checking|savings)_account|routing)(?:_number)? account_number sort_code iban numero_di_conto"
)

# A number that is introduced as something else.
OTHER_NUMBER = re.compile(
    r"\b"
    + _any(
        """order tracking invoice booking reservation reference ref ticket case serial imei parcel shipment zip postal
        phone mobile ending gift_card loyalty_card ordine spedizione fattura prenotazione pratica cap telefono"""
    )
    + r"(?: (?:number|numero|no\.?|n\.|id|code|in))?(?: is| è)?[ :#]{0,4}$"
)

GRAMMAR = _set(
    """a an the my your his her our their its this that these those it i you he she we they me him them us what which
    who how why when where there here not no never still now too very so just also again always already really only
    being been longer mine yours kinda pretty somewhat somehow maybe perhaps often
    about all any some something nothing more less quite rather either both one of by up out
    is are was were be do does did can could will would should must has have had don't doesn't didn't isn't won't can't
    il lo la le gli un una uno mio mia tuo tua suo sua non ancora già più troppo molto sempre stata stato quella quello
    questa questo che come dove cosa mi ti si ho ha è sono"""
)
JOINERS = _set(
    """and but or because if as for on in at to with from please thanks thank
    e ma o perché se per su con da di del della nel nella sul grazie"""
)
# What is said of a password, as opposed to what it is.
STATES = _set(
    """wrong right correct incorrect valid invalid weak strong short long old new safe unsafe secure insecure good bad
    fine ok okay easy hard difficult simple complex same different unknown blank empty lost stolen forgotten broken gone
    reset set sent kept known shown hidden written given taken due case sensitive case-sensitive important essential
    crucial vital key necessary mandatory optional private secret personal unique ready active inactive temporary
    great weird strange odd awful terrible random stuck down
    useless enough true false null none undefined string str click tap go open enter use choose visit select
    giusta corretta debole forte corta lunga vecchia nuova sicura valida uguale diversa vuota persa facile difficile
    obbligatoria necessaria importante temporanea segreta clicca vai apri"""
)
INFLECTED = re.compile(r"..(?:ed|ing|[ai]ble|ly|[aiu]t[ao]|bile|mente)$")
REPLIES = _set(
    """yes yeah yep nope sure done wait sorry hello hi hey help cancel stop later agent human operator resend skip hmm
    alright moment second sec hold hang forgot nevermind bye cool great
    sì certo fatto aspetta scusa ciao aiuto annulla operatore ecco eccolo eccola attimo momento bene perfetto"""
)
