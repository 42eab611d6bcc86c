"""What people call a row of totals or averages. A row in a language that is not here is known by its figures."""

import re
import unicodedata
from functools import lru_cache

_WORDS = {
    "total": "total totals subtotal subtotals totale totali totaal totalt totales totais totaux gesamt insgesamt summe "
    "gesamtsumme zwischensumme ergebnis gesamtergebnis subtotaal subtotale razem ogółem celkem spolu összesen ukupno "
    "skupaj yhteensä kokku ialt toplam jumlah jumla tổng итого всего разом усього общо σύνολο المجموع مجموع الإجمالي "
    "סהכ कुल মোট รวม 合計 合计 总计 總計 小計 小计 总和 합계 총계 소계 σ ∑ σx σy ∑x ∑y",
    "sum": "sum sums overall suma summa somme somma soma součet сумма योग",
    "mean": "average averages avg mittelwert durchschnitt mittel schnitt moyenne promedio média gemiddelde gemiddeld "
    "medel medelvärde genomsnitt gennemsnit gjennomsnitt keskiarvo średnia průměr priemer prosjek prosek átlag "
    "ortalama rata-rata purata wastani среднее средний средняя середнє μέσος المتوسط متوسط المعدل میانگین ממוצע औसत গড় "
    "เฉลี่ย ค่าเฉลี่ย 平均 平均值 平均値 平均点 平均分 평균 mean means media medie ø ⌀ x̄",
    "statistic": "median mediana médiane mediaan mode sd stdev stddev std deviation standardabweichung écart-type "
    "desviación variance varianz count range anzahl медиана 中央値 中位数 標準偏差 标准差",
    "min": "min minimum mínimo minimo lowest минимум 最小 最小值 最低",
    "max": "max maximum máximo massimo highest максимум 最大 最大值 最高",
}
# These are also people's names.
_NAMES = {"sum", "suma", "summa", "somma", "soma", "mean", "means", "media", "medel", "mittel", "prosek", "mode"}
_NAMES |= {"min", "max", "massimo", "máximo"}
_MARKING = re.compile(
    r"out of|points( possible)?|max(imum|\.)? (marks?|points?|score)|(full|possible) marks"
    r"|pass(ing)? (marks?|score|grade)"
)
_SHORTHAND = re.compile(r"n|q[123]|iqr|.*\b(quartile|percentile).*", re.IGNORECASE)
_WEIGHTS = re.compile(r"weight(s|ing|age)?|gewicht(ung)?|coefficients?|pondération|peso")
_QUALIFIERS = {"grand", "sub", "class", "group", "the", "standard", "st", "dev", "of", "all", "column", "course"}


def _words(label: str) -> list[str]:
    plain = unicodedata.normalize("NFC", label[:100].casefold()).replace('"', "").replace("״", "")
    return re.findall(r"[^\s\d.,:;=()\[\]/*%]+", plain.replace("sub-", "sub"))


_KINDS = {word: kind for kind, words in _WORDS.items() for each in words.split() for word in _words(each)}

# Klassenschnitt ends in one of the words, and Chinese and Japanese put no spaces around them.
_IN_COMPOUNDS = re.compile(
    "|".join(rf"{word}\b" if len(word) > 6 else word for word in _KINDS if len(word) > 6 or word >= "一")
)


@lru_cache(maxsize=1024)
def kind_of(label: str) -> str:
    """The kind of summary that a word in the label names: "total", "sum", "mean", "statistic", "min", "max" or ""."""
    words = _words(label)
    return next((_KINDS[word] for word in (*words, *_IN_COMPOUNDS.findall(" ".join(words))) if word in _KINDS), "")


def says_only(label: str, *kinds: str) -> bool:
    """True of "Grand total", but not of "Total Recall"."""
    return kind_of(label) in kinds and all(word in _KINDS or word in _QUALIFIERS for word in _words(label))


def says_marking(label: str) -> bool:
    """True of a gradebook's row on how the work is marked, such as "Points possible" or "Pass mark"."""
    return _MARKING.fullmatch(" ".join(_words(label))) is not None


def says_weights(label: str) -> bool:
    return _WEIGHTS.fullmatch(" ".join(_words(label))) is not None


def says_shorthand(label: str) -> bool:
    """True of labels such as n and Q1, which name a statistic only beside other statistics."""
    return _SHORTHAND.fullmatch(label[:100]) is not None


def is_also_a_name(label: str) -> bool:
    return label.casefold() in _NAMES


def names_nobody(label: str) -> bool:
    """Whether the label is a summary's, and could not be a person's."""
    is_summary = says_only(label, "total", "sum", "mean", "statistic") and not is_also_a_name(label)
    return is_summary or says_marking(label)
