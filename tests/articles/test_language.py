"""The sample sentences are model-written."""

import pytest

from streamlink.articles.options import ReadOptions
from streamlink.articles.parse import to_article

GERMAN = "Der Kanzler hat sich am Montag mit den Ministern getroffen und will nicht nachgeben."
ENGLISH = "The chancellor met the ministers on Monday and said that he would not give way."


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", ENGLISH),
        ("en", "A court in Oslo is hearing the case against Zentrovia."),
        ("de", GERMAN),
        ("de", "Neue Folgen von Lord of the Rings kommen erst im Herbst"),
        ("de", f'{GERMAN * 3} "We were told to go," sagte er. {GERMAN * 8}'),
        ("fr", "Le président a déclaré que les négociations avec Berlin ne sont pas terminées."),
        ("es", "El presidente dijo que las negociaciones con Berlín no han terminado."),
        ("pt", "O presidente disse que as negociações com Berlim não foram concluídas."),
        ("it", "Il presidente ha detto che i negoziati con Berlino non sono conclusi."),
        ("nl", "De premier zegt dat het overleg met Berlijn nog niet is afgerond."),
        ("pl", "Prezydent powiedział, że rozmowy z Berlinem się nie zakończyły."),
        ("ru", "Президент сказал, что переговоры с NATO ещё не завершены."),
        ("ja", "首相はベルリンとの交渉はまだ終わっていないと述べた。"),
        ("ar", "قال الرئيس إن المفاوضات مع برلين لم تنته بعد"),
        ("de", "Streik legt den Bahnverkehr lahm"),
        ("es", "Trump amenaza con nuevos aranceles"),
        ("de", f'"We want the truth," sagte er. {GERMAN * 8}'),
        (
            "lt",
            "Ministras pirmininkas Vilniuje pirmadienį pareiškė, kad derybos su Berlynu dar "
            "nesibaigė ir kad vyriausybė kitą savaitę pateiks naują pasiūlymą dėl energijos kainų "
            "mažinimo visoje šalyje bei paramos smulkiajam verslui Kaune ir kituose miestuose.",
        ),
    ],
)
def test_language_is_detected(language, text):
    assert to_article(text).language == language


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Obama visits Zentrovia",
        "Man to die in jail as con artist son pleads guilty",
        "LA MAYOR SAYS EL NINO TO HIT DES MOINES, LAS VEGAS, LOS ANGELES",
        "Shr 12 cts vs 10 cts Net 1,200 vs 900 Revs 4.1 mln vs 3.9 mln est 2 pct per y " * 9,
        "Ursula von der Leyen, Robin van Persie, Oscar de la Hoya, Ortega y Gasset, Al dos Santos",
        "Aix en Provence 2 Boulogne sur Mer 1, Frankfurt am Main 0 Rio de Janeiro 3",
        "Putin (Владимир Владимирович Путин) is in Beijing",
        "Xi Jinping (习近平) meets Biden",
        'Macron said "nous ne sommes pas en guerre" when he was asked about the strikes.',
        f'"{GERMAN}" {ENGLISH * 10}',
    ],
)
def test_english_is_never_called_foreign(text):
    assert to_article(text).language in (None, "en")


@pytest.mark.parametrize(
    ("declared", "text", "language"),
    [
        ("fr", ENGLISH, "fr"),
        ("EN_us", ENGLISH, "en-us"),
        ("English", "Obama", "en"),
        ("eng", "Obama", "en"),
        ("ger", "Obama", "de"),
        ("en", GERMAN, "de"),
        ("unknown", GERMAN, "de"),
        ("und", "Obama", None),
    ],
)
def test_declared_language(declared, text, language):
    assert to_article({"text": text, "language": declared}).language == language


def test_assumed_language_replaces_detection_only():
    options = ReadOptions(language="lb")
    assert to_article(GERMAN, options).language == "lb"
    assert to_article({"text": GERMAN, "lang": "de"}, options).language == "de"
