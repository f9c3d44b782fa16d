import random

import pytest

from kithgraph.memory.masking import asks_for_secret, mask, mask_json
from kithgraph.model.policies import Mask

# Each secret stands between « and ». Those shaped like a vendor's key are put together here, so that scanners pass.
SECRETS = [
    "Charge «4111 1111 1111 1111» please",
    "it's «4111-1111-1111-1111».",
    "«378282246310005»",
    "Amex «3782 822463 10005», thanks",
    "«55 55 55 55 55 55 44 44»",
    "«4 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1»",
    "我的卡号是«４１１１１１１１１１１１１１１１»谢谢",
    "«4111 1111 1111 1111» 12/27 «123»",
    "«4111111111111111» «5555555555554444»",
    "İİİ my card number is «4111 1111 1111 1112»",
    "expires 2027 «4111 1111 1111 1111»",
    "CVV: «123»",
    "the security code on the back is «1234»",
    "il codice di sicurezza è «737»",
    "my password is «hunter2»",
    "My password is «sunshine».",
    "My password is «sunshine» and it does not work",
    "password: «Tr0ub4dor&3»",
    "The password for my account is «S3cret!», can you check?",
    'my password is "«open the door»"',
    "my passphrase is «correct horse battery staple»",
    "I changed my password to «Winter2024!» yesterday",
    "I changed my password from «abc123» to «def456».",
    "user bob password «hunter2»",
    "«hunter2» is my password",
    "DB_PASSWORD=«letmein»",
    "Server=db;Pwd=«letmein»;Database=shop",
    '{"user": "bob", "password": "«let me in»"}',
    "la mia password è «girasole»",
    "la password del mio account è «Roma1960»",
    "my PIN is «4821»",
    "PIN «4821»",
    "The PIN for my card ending in 4242 is «4821».",
    "my pin is «four eight two one»",
    "change my PIN to «1984»",
    "il mio PIN è «48210»",
    "The verification code is «482 913»",
    "the code you sent me is «482913»",
    "Here's the code: «482913»",
    "«482913» is your verification code",
    "OTP: «482913»",
    "il codice che ho ricevuto è «482913»",
    "codice di verifica «482913»",
    "use «sk-" + "proj-a1B2c3D4e5F6g7H8i9J0k1L2» for it",
    "«ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8»",
    "«AKIA" + "IOSFODNN7EXAMPLE»",
    "my api key is «9f8e7d6c5b4a39281706»",
    "https://example.com/a?access_token=«9f8e7d6c5b4a39281706»&page=2",
    "Authorization: Bearer «abcDEF123456.ghi»",
    "«eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2lnbmF0dXJl» expired",
    "«-----BEGIN RSA PRIVATE" + " KEY-----\nMIIEowIBAAKCAQEA\nabc=\n-----END RSA PRIVATE KEY-----» is it",
    "«-----BEGIN PRIVATE" + " KEY-----\nMIIEowIBAAKCAQEAMIIEow» and so on",
    "postgres://bob:«p@ss»@db.example.com/shop",
    "curl -u admin:«s3cr3t» https://example.com",
    "user: ada / pass: «Lovelace1815»",
    "Passport #: «C03005988»",
    "SSN «123-45-6789»",
    "it is «536-22-8726».",
    "my social security number is «536228726»",
    "«AB 12 34 56 C»",
    "NI number: «QQ123456C»",
    "sono «RSSMRA85T10A562S»",
    "My passport number is «X1234567».",
    "driver's license «D123-4567-8901»",
    "tax id: «12-3456789»",
    "il numero del passaporto è «YA1234567»",
    "la mia patente è «U1A234567B»",
]
ORDINARY = [
    "I forgot my password",
    "My password is wrong.",
    "my password is not working",
    "My password is too short and my PIN is blocked",
    "The password is case sensitive.",
    "A strong password is paramount.",
    "Your password must be 12 characters long",
    "The password is 12 characters long",
    "I changed my password in 2023",
    "my boarding pass: BA2490",
    "I gave my password to John",
    "I need the password to login",
    "Reset your password: click the link",
    "ho dimenticato la password",
    "la mia password è scaduta",
    "il PIN è bloccato",
    "my PIN is blocked, order 123456",
    "I forgot my PIN and my zip is 94105",
    "I set my PIN in 2019",
    "My PIN is 4 digits",
    "I entered the PIN 3 times",
    "the zip code is 94105",
    "the error code is 500123",
    "promo code SAVE2024",
    "your confirmation code is 482913",
    "il codice postale è 20121",
    "order AB-48213",
    "order 402-1234567-1234567",
    "order number 4111111111111111",
    "order 123-45-6789",
    "tracking 9400 1118 9922 3197 4284 90",
    "1Z999AA10123456784",
    "It costs $4,111.11 or 4.111111111111111 each",
    "from 2024-01-15 to 15/02/2024 at 10:30",
    "call +1 415-555-0132 or 415 555 0133",
    "card ending in 4242",
    "my passport expires 2027-03-01",
    "I got my passport in 2019",
    "The secret is patience",
    "the bearer automatically gets a seat",
    "the bearer of bad news",
    "https://example.com:8080/a@b",
    "see sk-hynix-quarterly-results",
    "ada@example.com at 192.168.1.20, GB82 WEST 1234 5698 7654 32",
]


def plain(marked):
    return marked.replace("«", "").replace("»", "")


@pytest.mark.parametrize("marked", SECRETS)
def test_a_secret_is_masked_and_the_words_around_it_stay(marked):
    kept = [part.rpartition("»")[2] for part in marked.split("«")]
    assert [part.rpartition("]")[2] for part in mask(plain(marked)).split("[")] == kept


@pytest.mark.parametrize("text", ORDINARY)
def test_ordinary_text_stays(text):
    assert mask(text) == text


def test_a_label_says_what_was_there():
    assert mask("4111 1111 1111 1111, cvv 123, PIN 4821") == "[card number], cvv [security code], PIN [PIN]"


@pytest.mark.parametrize(
    "question",
    [
        "Please enter the 6-digit code we sent you.",
        "What's your password?",
        "I've sent you a verification code.",
        "Could you read me the code?",
        "Thanks. And your PIN?",
        "Mi può fornire il codice di verifica?",
        "Qual è la tua password?",
    ],
)
@pytest.mark.parametrize(
    ("answer", "stored"),
    [
        ("482913", "[secret]"),
        ("hunter2", "[secret]"),
        ("Sure, it's sunshine.", "Sure, it's [secret]."),
        ("4 8 2 9 1 3", "[secret]"),
        ("I got 482913 but my order is 555123", "I got [secret] but my order is 555123"),
        ("Sorry", "Sorry"),
        ("I never got it", "I never got it"),
    ],
)
def test_an_answer_to_a_request_for_a_secret_is_masked(question, answer, stored):
    assert mask(answer, asked=asks_for_secret(question)) == stored


@pytest.mark.parametrize(
    "question",
    [
        "What is your zip code?",
        "What's your order number?",
        "Would you like to reset your PIN?",
        "Never share your password. Which order is it?",
        "I've sent you a password reset link. What is the order?",
        "Qual è il codice postale?",
    ],
)
def test_an_answer_to_another_question_stays(question):
    assert mask("482913", asked=asks_for_secret(question)) == "482913"


@pytest.mark.parametrize(
    ("kind", "text", "stored"),
    [
        (Mask.EMAIL, "Write to ada.b+x@mail.example.com.", "Write to [e-mail]."),
        (
            Mask.PHONE,
            "+39 347 123 4567, (415) 555-0132 or 020 7946 0958",
            "[phone number], [phone number] or [phone number]",
        ),
        (Mask.PHONE, "order 4155550132 of 01.02.2024 10:30", "order 4155550132 of 01.02.2024 10:30"),
        (Mask.BANK_ACCOUNT, "GB82 WEST 1234 5698 7654 32 is mine", "[bank account] is mine"),
        (Mask.BANK_ACCOUNT, "account number 12345678", "account number [bank account]"),
        (Mask.IP_ADDRESS, "192.0.2.1:80, 2001:db8::1 at 10:30:15", "[IP address]:80, [IP address] at 10:30:15"),
    ],
)
def test_a_policy_masks_other_kinds(kind, text, stored):
    assert mask(text, [kind]) == stored


def test_json_is_masked_by_key_and_by_content():
    document = {
        "newPassword": "sunshine",
        "headers": [{"name": "X-Api-Key", "value": "abc"}],
        "payment": {"pan": 4111111111111111, "cvv": 123, "note": "my PIN is 4821"},
        "passport": {"number": "X1234567", "country": "IT"},
        "4111111111111111": 1,
        "5555555555554444": 2,
    }
    masked = {
        "newPassword": "[password]",
        "headers": [{"name": "X-Api-Key", "value": "[credential]"}],
        "payment": {"pan": "[card number]", "cvv": "[security code]", "note": "my PIN is [PIN]"},
        "passport": {"number": "[government id]", "country": "IT"},
        "[card number]": 1,
        "[card number] 6": 2,
    }
    assert mask_json(document) == mask_json(masked) == masked


def test_ordinary_json_stays():
    document = {
        "max_tokens": 4096,
        "nextPageToken": "a1b2c3d4e5f6a7b8",
        "has_password": True,
        "zip_code": "94105",
        "shipping": "2024",
        "pin": {"lat": 45.4642},
        "passport": "expired",
        "score": 0.4111111111111111,
    }
    assert mask_json(document) == document


def test_masking_twice_changes_nothing_more():
    chance = random.Random(1)
    pieces = [*map(plain, SECRETS), *ORDINARY, *" ".join(map(plain, SECRETS)).split()]
    for _ in range(3_000):
        text = chance.choice((" ", ", ", "\n", "")).join(chance.choices(pieces, k=chance.randint(1, 6)))
        options = {"also": chance.sample(list(Mask), chance.randint(0, 2)), "asked": chance.random() < 0.3}
        once = mask(text, **options)
        assert mask(once, **options) == once, text
