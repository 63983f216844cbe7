import pytest

from streamlink.text.english.credits import credit_spans, is_in_credit

WRITERS = "; ".join(["Ada Brenko in Lagos, Nigeria", *["Chidi Okafor in Vienna, Austria"] * 15])
NOTICE = "Our coverage of science is supported by a grant. " * 10


def is_credited(text):
    start = text.index("Ada Brenko")
    return is_in_credit(text, start, start + len("Ada Brenko"), credit_spans(text))


def test_a_long_list_of_contributors_is_a_credit_even_before_a_notice():
    assert is_credited(f"Talks failed.\nWriters {WRITERS} contributed to this report.\n{NOTICE}")


def test_so_is_a_short_one():
    assert is_credited(f"Talks failed.\nOur own Ada Brenko contributed reporting.\n{NOTICE}")


@pytest.mark.parametrize("after", ["", NOTICE])
@pytest.mark.parametrize(
    "prose",
    [
        "The talks that Ada Brenko led had failed, and low wages contributed to this outcome.",
        "Ada Brenko and Chidi Okafor contributed to this victory.",
        f"Ada Brenko spoke. {NOTICE}Chidi Okafor contributed to this report.",
    ],
)
def test_prose_is_none(prose, after):
    assert not is_credited(f"{prose}\n{after}")
