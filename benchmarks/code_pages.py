"""How often the code page of a short game is told rightly: python benchmarks/code_pages.py [SEED]

It needs Faker, for names; charset-normalizer, to compare with; and GTK 2's translations in
/usr/share/locale, whose sentences stand in for comments.
"""

import gettext
import io
import random
import re
import sys
from collections import Counter

import chardet
import charset_normalizer
from faker import Faker

import crossboard as cb

CENTRAL = "cs_CZ pl_PL hu_HU hr_HR sk_SK"
LOCALES = {
    "cp1252": "de_DE fr_FR es_ES pt_BR sv_SE da_DK is_IS",
    "cp1250": CENTRAL,
    "iso8859-2": CENTRAL,
    "cp1251": "ru_RU uk_UA bg_BG",
    "koi8-r": "ru_RU",
    "cp866": "ru_RU",
    "cp874": "th_TH",
    "cp949": "ko_KR",
    "cp932": "ja_JP",
    "euc_jp": "ja_JP",
    "gb18030": "zh_CN",
    "cp950": "zh_TW",
}
CHESS = '[White "{}"]\n\n1. e4 e5 *\n'
XIANGQI = '[Game "Chinese Chess"]\n[Red "{}"]\n\n1. h2e2 h9g7 *\n'
SHOGI = "V2.2\nN+{}\nPI\n+\n+7776FU\n"
AT_HOME = {
    "cp874": '[Variant "makruk"]\n[White "{}"]\n\n1. e4 d5 *\n',
    **dict.fromkeys(["cp932", "euc_jp"], SHOGI),
    **dict.fromkeys(["gb18030", "cp950"], XIANGQI),
}
EACH = 210


def samples(page, seed):
    """One surname, two full names, and one sentence; none of them all ASCII."""
    locales = LOCALES[page].split()
    for locale in locales:
        Faker.seed(seed)
        fake, rng = Faker(locale), random.Random(seed)
        catalog = gettext.translation("gtk20", "/usr/share/locale", [locale])._catalog
        sentences = sorted(s for s in catalog.values() if re.fullmatch(r'[^%_\n"\\]{20,90}', s))
        for kind in "surname", "names", "sentence":
            count = 0
            while count < EACH // len(locales):
                if kind == "sentence":
                    text = rng.choice(sentences).strip()
                else:
                    text = fake.last_name() if kind == "surname" else f"{fake.name()} {fake.name()}"
                if not text.isascii() and text.encode(page, "ignore").decode(page) == text:
                    count += 1
                    yield kind, text


def ours(text, page, template):
    game = next(iter(cb.read(io.BytesIO(template.format(text).encode(page)))))
    is_right = game.player("first").get("name") == text
    return is_right, bool(game.problems)


def peers(text, page):
    """They get only the text, and only our code pages to choose from."""
    data = text.encode(page)
    pages = [{"cp950": "big5hkscs", "euc_jp": "euc_jis_2004"}.get(each, each) for each in LOCALES]
    first = chardet.detect(data, include_encodings=pages)["encoding"]
    second = charset_normalizer.from_bytes(data, cp_isolation=list(LOCALES)).best()
    for encoding in first, second and second.encoding:
        yield data.decode(encoding or "ascii", "replace") == text


def main(seed):
    print("| Code page | In chess | In its own game | chardet | charset-normalizer |")
    print("|---|---|---|---|---|")
    silent = Counter()
    for page in LOCALES:
        right = Counter()
        for kind, text in samples(page, seed):
            verdicts = [ours(text, page, each) for each in (CHESS, AT_HOME.get(page, CHESS))]
            for column, is_right in enumerate([*(v[0] for v in verdicts), *peers(text, page)]):
                right[column, kind] += is_right
            silent[page, "quiet"] += verdicts[1] == (True, False)
            silent[page, "wrong"] += (False, False) in verdicts
        cells = [
            " / ".join(f"{100 * right[c, k] / EACH:.0f}" for k in ("surname", "names", "sentence"))
            for c in range(4)
        ]
        print(f"| {page} | {' | '.join(cells)} |")
    print(f"With no warning, of {3 * EACH} each:", dict(+silent))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1)
