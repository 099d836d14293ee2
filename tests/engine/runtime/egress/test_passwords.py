"""Passwords in sentences and commands stay out of hosted requests. The examples are model-written."""

import pytest

from perdure.engine.chat.off_record import Aside
from perdure.engine.context.withholding import MASKED
from perdure.engine.runtime.masking import MASK, masked
from support.cpu import cpu_seconds
from support.privacy import background_work, heard, learn_with

GIVEN = """
    my bank password is «Otter!Lamp55»
    The wifi password is «otter42», and the key is under the mat.
    The password for the office router is now «fern-anchor-12».
    wifi password at mum's is «teapot1954»
    my password's «tr0ub4dor&3» btw
    My password is «sunshine».
    Password: «marzipan»
    the password is "«open the door»" if you need it
    The password is **«Vx9!kestrel»**.
    I changed my password from «Winter2025» to «Spring2026!»
    I set the admin password to «p@ssword»
    log in with username bob and password «hunter22»
    The username and password are bob / «hunter22»
    I forgot my password. It was «Biscuit77», I think.
    my password is not working, it's «Biscuit77»
    My passphrase is «correct horse battery staple».
    the passphrase is «velvet-anchor-moss»
    my PIN is «4821».
    card pin: «48 21»
    The PIN for my debit card is «1987»
    the door code is «5512»
    «4821» is my PIN
    «Heron!55» is the wifi password, by the way
    "«blue moon»" is our passphrase.
    Use «marzipan» as the password.
    mi contraseña es «gato1234»
    我的密码是«abc12345»吗
    mysql -u root -p«Quince4411x» shop
    mysqldump -h db -p'«two words»' shop > out.sql
    tool --password «letmein» --verbose
    tool --db-password=«abc»
    sshpass -p «swordfish» ssh -p 2222 me@host
    curl -s -u admin:«swordfish» https://example.com
    curl --user "admin:«sword fish»" https://example.com
    PGPASSWORD=«abc» psql
    redis-cli -h cache -a «swordfish» ping
    docker login -u me -p «swordfish» registry
    openssl rsa -passin pass:«swordfish» -in key.pem
    CREATE USER app IDENTIFIED BY '«swordfish»';
    The password is «Heron!55». Why does «heron!55» fail, when Heron!556 works?
"""
ORDINARY = """
    my password is too weak
    the password is required
    My password is wrong. The password is incorrect, and my password was stolen.
    The password is case-sensitive and must be 12-character or longer.
    The password is hashed with SHA-256, and the password is stored using bcrypt.
    I changed my password on 2026-03-02 at 10am.
    I need a password to login.
    Bitwarden is my password manager, and my password manager is KeePassXC.
    What is the password? Security is the password's job.
    The "Forgot password" link is "broken".
    Connect pin 13 to ground, and pin numpy to 1.26.4. The pin is brass.
    I last changed my PIN in 2019.
    password = request.form["password"]
    def login(username: str, password: str):
    mysql -u root -p shop
    | Music | [password] | Plan: $120/year |
    sshpass -f secrets.txt ssh -p 2222 host
    **Password rotation**: Many hosting vendors, like ours, offer it.
    mkdir -p build && ssh -p 2222 host
    curl -u "$USER:$TOKEN" https://example.com
    docker login --password-stdin, or the --password flag
    PGPASSWORD=$SECRET psql
"""


@pytest.mark.parametrize("marked", [line.strip() for line in GIVEN.strip().splitlines()])
def test_a_password_is_masked_and_nothing_else(marked):
    pieces = marked.replace("»", "«").split("«")
    assert masked("".join(pieces)) == MASK.join(pieces[::2]) == masked(MASK.join(pieces[::2]))


@pytest.mark.parametrize("text", [line.strip() for line in ORDINARY.strip().splitlines()])
def test_talk_about_passwords_is_left_alone(text):
    assert masked(text) == text


@pytest.mark.parametrize(
    "piece", ["pin ", 'password is "', "mysql ", "curl -u ", "pw: a{}x ", "--pass=", "密码"]
)
def test_time_grows_in_step_with_length(piece):
    def seconds(times):
        return cpu_seconds(masked, "".join(piece.format(n) for n in range(times)))

    assert seconds(4_000) < 20 * seconds(500) + 0.05


async def test_it_is_remembered_here_and_masked_wherever_it_is_repeated(life, local, hosted):
    await life.use(local)
    local.queue("Got it. Type Otter!Lamp55 when the bank asks.")
    await life.say("My bank password is Otter!Lamp55.")
    assert any("Otter!Lamp55" in text for text in await life.texts())
    await life.use(hosted)
    await learn_with(life, hosted)
    await life.say("What do I type when the bank asks?")
    assert f"Type {MASK} when" in heard(hosted)
    await life.later(days=30)
    reply = await life.say("My cat walked on the keys, so I typed otter!lamp55 twice.")
    await background_work(life)
    assert MASKED in reply.notice
    assert "lamp55" not in heard(hosted).lower()


async def test_one_persons_password_masks_nothing_for_another(life, hosted):
    await life.tell("My password is marzipan.")
    await life.use(hosted)
    await life.say("How is marzipan made?", await life.entity.person("noor"))
    assert "How is marzipan made?" in heard(hosted)


async def test_a_repetition_off_the_record_is_masked(life, hosted):
    await life.use(hosted)
    earlier = [Aside("My PIN is 4821.", "4821 is easy to guess.", hosted=True)]
    async for _ in life.entity.off_record.answer(life.me, "Is 4821 so bad?", earlier):
        pass
    assert "easy to guess" in heard(hosted)
    assert "4821" not in str(hosted.requests[-1]["messages"])
