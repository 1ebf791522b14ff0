"""A quest comes from a document, and goes out as one."""

import io
import re
import zipfile
from contextlib import suppress
from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import asdict, replace

from fato_desk import demo
from fato_desk.campaign.model.draft import Draft
from fato_desk.campaign.model.quest_records import (
    Cast,
    Ending,
    Exit,
    Prepared,
    PreparedOutcome,
    Quest,
    Scene,
    Takers,
    Trigger,
    When,
)
from fato_desk.campaign.model.state import Campaign
from fato_desk.campaign.model.story_records import Memo, Place
from fato_desk.campaign.quests import clues, prep
from fato_desk.campaign.roster import characters
from fato_desk.campaign.story import world
from fato_desk.cli import main
from fato_desk.exchange.quest_text import outline, reading, rich_text, writing
from fato_desk.exchange.quest_text.labels import Label
from fato_desk.forecast.itinerary import Itinerary
from fato_desk.forecast.quest import estimate
from fato_desk.forecast.route import Route
from fato_desk.rules.character import Character, Role
from fato_desk.rules.characteristics import Characteristic, Scores
from fato_desk.rules.gauges import Gauge
from fato_desk.rules.items import Item
from fato_desk.rules.refusal import Cause, Refusal
from fato_desk.wording.language import set_language
from tests.documents import MILL, as_word
from tests.exchange.test_spreadsheets import zipped
from tests.game import Game


def taken(lines, campaign=None, **options):
    document, draft = outline.of(lines), Draft(campaign or Campaign())
    understood = reading.take(draft, document, reading.title_of(document, "Senza nome"), **options)
    return draft, draft.get(Quest, understood.quest), understood


def read(text, campaign=None, **options):
    return taken(rich_text.from_text(text, "quest.md"), campaign, **options)


def meaning(campaign, quest):
    """Everything that a quest holds, with names and places in the stead of ids."""
    scenes = prep.scenes_of(campaign, quest)
    names = {each.id: each.name for kind in (Character, Place) for each in campaign.all(kind)}
    names |= {each.id: each.text for each in campaign.all(Memo)}
    names |= {each.id: place for place, each in enumerate(scenes)}
    names |= {id: place for each in scenes for place, id in enumerate(each.checks)}

    def plainly(value):
        if hasattr(value, "__struct_fields__"):
            return {
                field: plainly(each) for field, each in asdict(value).items() if field not in ("id", "quest")
            }
        if isinstance(value, dict):
            return {key: plainly(each) for key, each in value.items()}
        if isinstance(value, tuple):
            return [plainly(each) for each in value]
        return names.get(value, value) if isinstance(value, str) else value

    parts = [quest, *scenes, *(each for scene in scenes for each in prep.checks_of(campaign, scene))]
    texts = [
        prep.text_of(campaign, each, which) for each in (quest, *scenes) for which in prep.texts_of(each)
    ]
    return [plainly(each) for each in parts], texts


def test_every_line_of_a_labelled_document_goes_to_its_place():
    campaign, quest, understood = read(MILL)
    gora, canneto, macina = prep.scenes_of(campaign, quest)
    (check,) = prep.checks_of(campaign, gora)
    assert (quest.name, quest.reward, [(each.name, each.quantity) for each in quest.prize]) == (
        "Il mulino fermo",
        5,
        [("monete", 40)],
    )
    assert prep.text_of(campaign, quest, "secrets") == "Il mugnaio l'ha bloccata lui."
    assert prep.text_of(campaign, gora, "text") == "L'acqua è alta, e la passerella è marcia."
    assert prep.text_of(campaign, gora, "notes") == "Sotto ci sono due metri di fango."
    assert campaign.get(Place, gora.place).name == "Mulino di Orrin"
    assert (check.name, check.characteristic, check.cd) == ("Passare", Characteristic.DESTREZZA, -2)
    assert (check.outcome(When.SUCCESS).damage, check.outcome(When.FAILURE).damage) == ("", "1d6")
    assert [(each.trigger, each.to) for each in gora.exits] == [
        (Trigger.PASSED, macina.id),
        (Trigger.FAILED, canneto.id),
    ]
    ((wolf, cast),) = prep.cast_of(campaign, canneto)
    assert (wolf.name, cast.copies, wolf.damage, campaign.sheet_of(wolf).maximum(Gauge.VITALITA)) == (
        "Lupo",
        2,
        "1d4",
        9,
    )
    assert [each.text for each in prep.clues_in(campaign, macina)] == ["Nella ruota c'è un cuneo di ferro."]
    assert (macina.ending, macina.checks, any(understood.doubts.values())) == (Ending.THROUGH, (), False)


def test_the_imported_quest_has_its_forecast():
    """One PG needs less than 7 − 2 on a d10."""
    campaign, quest, _understood = read(
        MILL, Campaign([Character("a", "Aldo", scores=Scores(5, 7, 5, 5, 5, 5), damage="1d6")])
    )
    answer = estimate(Itinerary(Route(campaign, quest, current=False)))
    assert float(answer.reached[quest.scenes[1]]) == pytest.approx(0.6, abs=0.012)


def test_a_test_in_the_prose_is_added_only_when_accepted_and_its_sentence_stays():
    (offer,) = read(MILL)[2].offers
    campaign, quest, _understood = read(MILL, accepted=[offer])
    (check,) = prep.checks_of(campaign, scene := prep.scenes_of(campaign, quest)[2])
    assert (check.characteristic, check.cd) == (Characteristic.INTUIZIONE, -1)
    assert "si capisce che mente" in prep.text_of(campaign, scene, "notes")


def in_english(text):
    for label in Label:
        text = re.sub(rf"^{label.value[0]}(:|$)", rf"{label.value[1]}\1", text, flags=re.MULTILINE)
    return text


def with_labels(template):
    return lambda text: re.sub(r"^(\w[\w ]*):", lambda found: template(found[1]), text, flags=re.MULTILINE)


@pytest.mark.parametrize(
    "retyped",
    [
        in_english,
        with_labels(lambda label: f"{label.upper()}:"),
        with_labels(lambda label: f"**{label}:**"),
        with_labels(lambda label: f"- **{label.lower()}** :"),
        with_labels(lambda label: f"• {label} –"),
        with_labels(lambda label: f"1. {label}:"),
        lambda text: text.replace("Destrezza -2", "Destrezza\N{NO-BREAK SPACE}–2"),
        lambda text: text.replace("# ", "#\N{NO-BREAK SPACE}"),
        lambda text: text.replace("Passare, ", "Passare – "),
        lambda text: text.replace("riescono: La macina", "riescono → la macina."),
        lambda text: text.replace("\n", "  \r\n"),
        lambda text: text.replace("\n\n", "\n"),
        lambda text: text.replace("\n> ", "\nPer i giocatori: "),
        lambda text: text.replace("## ", "Scena: "),
    ],
)
def test_the_same_quest_typed_another_way_is_the_same(retyped):
    assert retyped(MILL) != MILL
    assert meaning(*read(retyped(MILL))[:2]) == meaning(*read(MILL)[:2])


def as_html(text, heading, paragraph):
    def block(line):
        mark, _space, rest = line.partition(" ")
        if mark == ">":
            return f"<blockquote>{escape(rest)}</blockquote>"
        return heading.format(len(mark), escape(rest)) if line[0] == "#" else paragraph.format(escape(line))

    return "".join(map(block, filter(None, text.splitlines())))


FROM_WORD = as_html(MILL, "<h{0}>{1}<o:p></o:p></h{0}>", "<p class=MsoNormal><span lang=IT>\n{0}</span></p>")
FROM_DOCS = '<b style="font-weight:normal;" id="docs-internal-guid-1">{}</b>'.format(
    as_html(
        MILL, "<h{0}><span>{1}</span></h{0}>", '<p dir="ltr"><span style="font-weight:400">{0}</span></p>'
    )
)


@pytest.mark.parametrize(
    "lines",
    [
        lambda: rich_text.from_file(as_word(MILL), "quest.docx"),
        lambda: rich_text.from_file(MILL.encode("utf-16"), "quest.txt"),
        lambda: rich_text.from_clipboard("no headings here", FROM_WORD, ""),
        lambda: rich_text.from_clipboard("no headings here", FROM_DOCS, ""),
    ],
)
def test_word_and_the_clipboard_give_the_same_quest(lines):
    assert meaning(*taken(lines())[:2]) == meaning(*read(MILL)[:2])


def test_a_document_with_no_labels_is_a_quest_whose_prose_is_private():
    campaign, quest, understood = read("LA STRADA\n\nTre briganti aspettano.\n\n«Alt!»\n\nIL GUADO\n\nPiove.")
    assert [
        (each.name, *(prep.text_of(campaign, each, which) for which in ("text", "notes")))
        for each in prep.scenes_of(campaign, quest)
    ] == [("LA STRADA", "«Alt!»", "Tre briganti aspettano."), ("IL GUADO", "", "Piove.")]
    assert [each.line for each in understood.offers] == ["3 Briganti"]
    assert campaign.all(Character) == []


def test_a_secret_right_under_a_quotation_is_not_read_out():
    campaign, quest, _understood = read("# Q\n## A\n> Piove.\nil ladro è Ugo\n## B")
    assert prep.text_of(campaign, prep.scenes_of(campaign, quest)[0], "text") == "Piove."


@pytest.mark.parametrize(
    "line",
    [
        "Se vincono: La cella",
        "Danno: 1d6",
        "Test: Saltare, Destrezza -900",
        "Fine: e vissero felici",
        "Chi tira: Ugo",
    ],
)
def test_a_line_that_is_not_understood_is_pointed_out_and_kept(line):
    campaign, quest, understood = read(f"# Q\n## A\n{line}\n## B")
    scene = prep.scenes_of(campaign, quest)[0]
    assert prep.text_of(campaign, scene, "notes") == line
    assert [line in each for each in understood.doubts[scene.id]] == [True]


def only_scene(lines):
    campaign, quest, understood = read(f"# Q\n## A\n{lines}\n## B")
    scene = prep.scenes_of(campaign, quest)[0]
    return campaign, scene, understood.doubts[scene.id]


@pytest.mark.parametrize(
    "lines",
    [
        "> Piove.\n> **Nota per il Fato:** il re è vivo",
        "> Piove. Segreto: il re è vivo",
        "Da leggere: Piove. (Solo per me: il re è vivo)",
        "> Piove.<!-- il re è vivo -->",
        "> Piove.~~il re è vivo~~",
        "Per i giocatori: Piove. GM: il re è vivo",
        "> Piove.\nGiocatori: devono scoprire che il re è vivo",
        "> Piove.\n### Note del Fato\nil re è vivo",
    ],
)
def test_what_is_marked_as_secret_stays_private(lines):
    campaign, scene, _doubts = only_scene(lines)
    assert prep.text_of(campaign, scene, "text") == "Piove."
    assert "il re è vivo" in prep.text_of(campaign, scene, "notes")


def test_words_hidden_text_is_private_and_makes_nothing():
    with zipfile.ZipFile(io.BytesIO(as_word("# Q\n## A\n> Piove.\n## B"))) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    hidden = "Piove.</w:t></w:r><w:r><w:rPr><w:vanish/></w:rPr><w:t>PNG: Drago"
    data = zipped({name: text.replace("Piove.", hidden) for name, text in parts.items()})
    campaign, quest, _understood = taken(rich_text.from_file(data, "q.docx"))
    scene = prep.scenes_of(campaign, quest)[0]
    assert [prep.text_of(campaign, scene, each) for each in ("text", "notes")] == ["Piove.", "PNG: Drago"]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Forza -2 per uscire dal fango", ("Uscire dal fango", -2)),
        ("Resistenza (-1)", ("Resistenza", -1)),
        ("Mira, malus 2", ("Mira", -2)),
        ("Resistenza -1. Successo: reggono. Fallimento: cadono.", ("Resistenza", -1)),
        ("Jump, Dexterity -1", ("Jump", -1)),
        ("Resistenza -1 (tutti, ogni 2 turni)", None),
        ("Forza -1; Destrezza -3", None),
    ],
)
def test_a_written_cd_is_read_or_pointed_out(line, expected):
    campaign, scene, doubts = only_scene(f"Test: {line}")
    assert [(each.name, each.cd) for each in prep.checks_of(campaign, scene)] == [expected] * bool(expected)
    assert len(doubts) == (expected is None)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Marta, l'ostessa, 45 anni", [("Marta", 0, 15)]),
        ("Orco - Vitalità 20, danno 2d6, protezione 2", [("Orco", 0, 20)]),
        ("tre scheletri (Vit 6, danno 1d6)", [("Scheletro", 3, 6)]),
        ("Capo e due banditi, Oste", [("Capo", 0, 15), ("Bandito", 2, 15), ("Oste", 0, 15)]),
        ("Garrone, il capo (Resistenza 7, ascia)", [("Garrone", 0, 17)]),
        ("nessuno", []),
    ],
)
def test_a_description_is_no_png(line, expected):
    campaign, scene, _doubts = only_scene(f"Nemici: {line}")
    assert [
        (png.name, cast.copies, campaign.sheet_of(png).maximum(Gauge.VITALITA))
        for png, cast in prep.cast_as_written(campaign, scene)
    ] == expected


def test_a_poison_in_an_outcomes_text_is_pointed_out_and_a_clue_below_it_is_the_scenes():
    campaign, scene, doubts = only_scene(
        "Test: Resistenza -1\nFallimento: Veleno (PV -1d4 a turno)\nIndizio: Il vino"
    )
    assert ["no forecast counts" in each for each in doubts] == [True]
    assert [each.text for each in campaign.existing(Memo, scene.clues)] == ["Il vino"]


def test_an_act_is_no_scene_and_an_exit_goes_by_the_scenes_own_number():
    campaign, quest, _understood = read(
        "LA CRIPTA\n## Atto I\n### Prologo\nPiove.\n"
        "### Scena 1 – Sagrato\nBottino:\n- 20 monete\n\nUscite:\n- Scena 2\n"
        "### Scena 2 – Navata\nIndizio: la freccia ha un marchio\nche è del capo.\n"
        "## PNG\n### Conte Valdo\nMente."
    )
    _prologue, first, second = prep.scenes_of(campaign, quest)
    assert (quest.name, len(first.loot), first.exits[0].to, second.cast) == ("LA CRIPTA", 1, second.id, ())
    assert [each.text for each in campaign.all(Memo)] == ["la freccia ha un marchio che è del capo."]
    assert [(each.name, campaign.note(each.id)) for each in campaign.all(Character)] == [
        ("Conte Valdo", "Mente.")
    ]
    assert "\n## Scena 1 – Sagrato\n" in writing.as_markdown(campaign, quest)


def test_a_picture_is_said_to_be_left_out():
    _campaign, quest, understood = read("# Q\n## A\n![la mappa](mappa.png)\n## B")
    assert understood.doubts[quest.scenes[0]] == ["A picture is left out."]


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (as_word(MILL)[:-60], "q.docx", Cause.NOT_A_DOCUMENT),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "q.docx", Cause.HAS_PASSWORD),
        (b"\xd0\xcf\x11\xe0", "q.docx", Cause.OTHER_DOCUMENT),
        (b"%PDF", "q.pdf", Cause.OTHER_DOCUMENT),
        (b" \n\n", "q.md", Cause.EMPTY_DOCUMENT),
        (b"a\n" * (rich_text.MOST_LINES + 1), "q.md", Cause.TOO_MANY_ROWS),
        (as_word("a\n" * (rich_text.MOST_LINES + 1)), "q.docx", Cause.TOO_MANY_ROWS),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(data, name, cause):
    with pytest.raises(Refusal) as caught:
        rich_text.from_file(data, name)
    assert caught.value.code is cause


def test_a_changed_document_updates_its_quest_and_says_what_differs():
    before, quest, _understood = read(MILL)
    changed = MILL.replace("Destrezza -2", "Destrezza -1") + "\n## La fuga\n"
    after, updated, _understood = read(changed, before, into=quest.id)
    assert updated.scenes[:3] == quest.scenes
    assert writing.differences(before, after, quest.id) == [
        writing.Difference("La gora", ["Test: Passare, Destrezza -2"], ["Test: Passare, Destrezza -1"]),
        writing.Difference("La fuga", [], [], is_new=True),
    ]
    assert (len(after.all(Character)), len(after.all(Memo)), len(after.all(Place))) == (2, 1, 1)


AWKWARD = (
    *("<!--", "-->", "~~", ". GM: ", "Segreto: ", "nessuno", "tre ", " per ", "Scena 1 – "),
    *(
        "#",
        "> ",
        "- ",
        "1. ",
        "**",
        "_",
        "\\",
        "&amp;",
        "&",
        "<b>",
        "[a](b)",
        "![",
        "`",
        "---",
        "===",
        "|",
        "×",
    ),
    *(":", ",", ";", ".", "(", ")", '"', "«", "»", "'", "’", "→", "->", " – ", "—", " ", "\t", "\n", "\n\n"),
    *(
        "Test",
        "Fine",
        "PNG: ",
        "Danno: ",
        "Scena 2",
        "Forza",
        "-2",
        "2 ",
        "n. 1",
        "Lupi",
        "è",
        "a",
        "OK",
        " e ",
    ),
)
PROSE = st.lists(st.sampled_from(AWKWARD), max_size=6).map("".join)
NAMES = PROSE.map(lambda text: " ".join(text.split())).filter(bool)


def any_quest(data):
    draft, draw = Draft(Campaign()), data.draw
    prep.add(draft, quest := Quest("q", draw(NAMES), reward=draw(st.integers(0, 9))))
    scenes = [
        Scene(f"s{n}", draw(NAMES), "q", rest=draw(st.booleans())) for n in range(draw(st.integers(1, 3)))
    ]
    for scene in scenes:
        prep.add(draft, scene)
    for part in (quest, *scenes):
        for which in prep.texts_of(part):
            prep.write(draft, part, which, draw(PROSE))
    for id in (each.id for each in scenes):
        checks = [f"{id}t{n}" for n in range(draw(st.integers(0, 2)))]
        for check in checks:
            outcome = PreparedOutcome(draw(PROSE), draw(st.sampled_from(["", "1d6+1"])))
            clue = clues.with_text(draft, draft.get(Quest, "q"), draw(st.sampled_from(["", "Orme"])))
            outcomes = {draw(st.sampled_from(When)): replace(outcome, clue=clue)}
            prep.add(
                draft,
                Prepared(
                    check,
                    draw(NAMES),
                    id,
                    cd=draw(st.integers(-4, 4)),
                    outcomes=outcomes,
                    takers=draw(st.sampled_from([Takers.EVERYONE, Takers.BEST])),
                    secret=draw(st.booleans()),
                ),
            )
        with suppress(Refusal):  # the name may be taken
            characters.create(draft, png := Character(f"{id}p", draw(NAMES), Role.PNG, damage="1d8"))
            prep.set_cast(draft, draft.get(Scene, id), png.id, Cast(png.id, draw(st.integers(0, 3))))
        clues.write_in_scene(draft, id, None, draw(NAMES))
        exit = Exit(f"{id}e", to=draw(st.sampled_from([None, *(each.id for each in scenes)])))
        exit = (
            replace(exit, trigger=Trigger.FAILED, check=checks[0])
            if checks
            else replace(exit, label=draw(NAMES))
        )
        place, loot = (
            world.named(draft, Place, draw(NAMES)),
            (Item("", draw(NAMES), quantity=draw(st.integers(1, 3))),),
        )
        prep.edit(draft, draft.get(Scene, id), exits=(exit,), place=place, loot=loot)
    return draft, draft.get(Quest, "q")


@settings(max_examples=120)
@given(st.data(), st.sampled_from(["en", "it"]))
def test_any_quest_goes_out_as_text_and_comes_back_equal(data, language):
    set_language(language)
    campaign, quest = any_quest(data)
    assert meaning(*read(writing.as_markdown(campaign, quest))[:2]) == meaning(campaign, quest)


def test_the_demos_quests_come_back_equal(tmp_path):
    demo.build(path := tmp_path / "demo.fato")
    game = Game(path)
    for quest in prep.quests(game.campaign):
        after, _quest, understood = read(
            writing.as_markdown(game.campaign, quest), game.campaign, into=quest.id
        )
        assert meaning(after, after.get(Quest, quest.id)) == meaning(game.campaign, quest)
        assert not any(understood.doubts.values())
    game.file.close()


def test_the_commands_bring_a_quest_in_once_and_write_it_out(tmp_path, capsys):
    campaign, source, out = (str(tmp_path / name) for name in ("c.fato", "q.docx", "q.md"))
    (tmp_path / "q.docx").write_bytes(as_word(MILL))
    assert [main(["import", campaign, source]) for _twice in range(2)] == [0, 0]
    assert "nothing differs" in capsys.readouterr().out
    assert main(["export", campaign, out, "--quest", "il mulino fermo"]) == 0
    assert meaning(*read((tmp_path / "q.md").read_text("utf-8"))[:2]) == meaning(*read(MILL)[:2])
    (tmp_path / "q.docx").write_bytes(as_word(MILL.replace("1d6", "2d6")))
    assert main(["import", campaign, source, "--update"]) == 0
    assert "  - Damage: 1d6\n  + Damage: 2d6" in capsys.readouterr().out


def test_a_refused_document_leaves_no_campaign(tmp_path, capsys):
    (source := tmp_path / "q.docx").write_bytes(b"PK broken")
    assert main(["import", str(tmp_path / "c.fato"), str(source)]) == 1
    assert "q.docx is damaged" in capsys.readouterr().err
    assert not (tmp_path / "c.fato").exists()
