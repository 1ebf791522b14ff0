import runpy
from pathlib import Path
from string import Formatter

import pytest

from fato_desk.campaign.model.events import What
from fato_desk.rules.refusal import Cause, Rule
from fato_desk.wording import journal, refusals
from fato_desk.wording.figures import listed
from fato_desk.wording.language import _, _catalogue, set_language, system_language

TOOL = runpy.run_path(str(Path(__file__).parents[2] / "packaging" / "translations.py"))


def blanks(text):
    return {name for _text, name, _spec, _conversion in Formatter().parse(text) if name}


def test_every_string_is_translated_compiled_and_keeps_its_blanks():
    catalogue, compiled = TOOL["read_catalogue"](), _catalogue("it")
    for message in TOOL["source_messages"]():
        known = catalogue.get(message)
        assert known and known.string and all(known.string), f"untranslated: {message}"
        if isinstance(message, str):
            assert (compiled.gettext(message), blanks(known.string)) == (known.string, blanks(message))
        else:
            assert tuple(compiled.ngettext(*message, n) for n in (1, 2)) == tuple(known.string)
            assert list(map(blanks, known.string)) == list(map(blanks, message))


def test_every_refusal_and_happening_has_its_sentence():
    assert set(refusals.SENTENCES) == {*Cause, *Rule}
    assert set(refusals.RULE_NAMES) == set(Rule)
    assert set(journal.HAPPENINGS) == set(What)


@pytest.mark.parametrize(
    ("locale", "language"), [("it_IT.UTF-8", "it"), ("it_CH", "it"), ("de_DE.UTF-8", "en")]
)
def test_the_language_follows_the_system(monkeypatch, locale, language):
    monkeypatch.delenv("LANGUAGE", raising=False)
    monkeypatch.setenv("LC_ALL", locale)
    assert system_language() == language


def test_a_and_e_take_a_d_before_the_same_vowel():
    set_language("it")
    hurt = [_("Damage to {people}", people=name) for name in ("Aldo", "Elena")]
    assert hurt == ["Danno ad Aldo", "Danno a Elena"]
    assert [listed(["Ivo", name]) for name in ("Aldo", "Elena")] == ["Ivo e Aldo", "Ivo ed Elena"]
