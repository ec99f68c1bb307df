"""A message's parts and sender, as mail programs and list archives write them."""

import pytest

from tests.reading import names, read, save


@pytest.fixture
def records(tmp_path):
    return lambda text: read(save(tmp_path / "export.txt", text))


def mail(body, kind="text/plain", sender="Piet Aal <p@example.org>"):
    headers = f"From: {sender}\nDate: 3 May 2004 09:00 +0000\nContent-Type: {kind}\n\n"
    return b"From p  Mon May  3 09:00:00 2004\n" + headers.encode() + body


def parts(*bodies):
    return b"".join(b"--x\nContent-Type: " + body + b"\n" for body in bodies) + b"--x--\n"


@pytest.mark.parametrize(
    ("kind", "body", "text"),
    [
        (
            "multipart/mixed; boundary=x",
            parts(b"text/plain\n\nEels", b"image/gif\n\nGIF", b"text/html\n\n<p>swim.</p>"),
            "Eels swim.",
        ),
        (
            "multipart/mixed; boundary=x",
            parts(b"text/plain\n\nEels swim.", b"text/plain; name=fix.diff\n\n+ cod"),
            "Eels swim.",
        ),
        (
            "multipart/alternative; boundary=x",
            parts(b"text/html\n\n<p>Cod</p>", b"text/plain\n\nEels swim."),
            "Eels swim.",
        ),
        ("text/plain; format=flowed; delsp=yes", b"Eels mi \ngrate.\n-- \nPiet\n", "Eels migrate."),
        ("text/plain; format=flowed", b"> Do \n> they?\nEels \nswim.\n", "Eels swim."),
        ("text/plain; charset=ISO-8859-1", b"\x93Eels\x94 swim.\n", "“Eels” swim."),
        (
            "text/plain; charset=ks_c_5601-1987",
            "장어가 헤엄친다".encode("cp949"),
            "장어가 헤엄친다",
        ),
    ],
)
def test_mail_parts(records, kind, body, text):
    assert records(mail(body, kind))[0]["text"].split() == text.split()


@pytest.mark.parametrize(
    "address",
    ["p@@| @end|ng |rom we|r@org", "p@al @ending from weir@org", "p m@iii@g oii weir@org"],
)
def test_scrambled_addresses_are_no_part_of_a_name(records, address):
    assert names(records(mail(b"Eels", sender=f"{address} (Piet Aal)"))[0]) == ["Piet Aal"]
    [nameless] = names(records(mail(b"Eels", sender=f"{address} ({address})"))[0])
    assert nameless.startswith("Sender ")


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (b"An HTML attachment was scrubbed...\nURL: <https://example.org/1>\n", None),
        (b"Eels swim.\n\n\t[[alternative HTML version deleted]]\n", "Eels swim."),
        (b"Eels swim.\n-----Urspr?ngliche Nachricht-----\nDo they?\n", "Eels swim."),
        (b"Eels swim.\n" + b"-." * 20 + b"\nThe eel list\nWrite to unsubscribe\n", "Eels swim."),
        (b"Eels\n" + b"=" * 20 + b"\nThey swim.\n", f"Eels\n{'=' * 20}\nThey swim."),
        (b"A weir was scrubbed... twice.\n", "A weir was scrubbed... twice."),
    ],
)
def test_a_list_archive_adds_no_words(records, body, text):
    assert records(mail(body))[0]["text"] == text


def test_a_department_is_no_part_of_a_senders_name(records):
    [record] = records(mail(b"Eels", sender="p at example.org (Aal, Piet (Weirs))"))
    assert names(record) == ["Aal, Piet"]


def test_an_address_given_as_a_name_stays_hidden(records):
    [record] = records(mail(b"Eels", sender="p at eel-weir.org (p at eel-weir.org)"))
    assert names(record)[0].startswith("Sender ")
