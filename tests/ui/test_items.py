def test_an_invalid_item_stays_in_its_field_and_its_details_have_a_form(demo):
    demo.open_items()
    demo.answer("Ascia 1d")
    assert ("is not an amount" in demo.notice, demo.form.pane.entry.text()) == (True, "Ascia 1d")
    demo.answer(8)  # which makes it "Ascia 1d8"
    demo.click(demo.form.pane.more)
    demo.press("Down Return")  # the menu's first line opens the item's details
    demo.fill(demo.form.form.fields["against"], "taglio 3")
    demo.fill(demo.form.form.fields["range"], "10")
    demo.confirm()
    axe = demo.sheet("Ilvara").character.items[-1]
    assert (axe.profiles[0].formula, axe.against, axe.range, demo.form.pane.isVisible()) == (
        "1d8",
        {"taglio": 3},
        10,
        True,
    )


def test_each_typed_item_shows_how_it_is_read_and_a_click_changes_it(demo):
    demo.open_items()
    demo.type("Candela 4, Corda 2, Elmo 2, 1.000 monete, Mestolo 1d4")
    lines = demo.form.pane.reading.lines
    assert [line.kind.currentText() for line in lines] == [
        "gets used up",
        "a plain thing",
        "armour",
        "money",
        "a weapon",
    ]
    demo.choose(lines[4].kind, "gets used up")
    demo.choose(lines[2].kind, "a plain thing")
    demo.click("Done")
    owned = {each.name: each for each in demo.sheet("Ilvara").character.items}
    assert (owned["Mestolo"].heals, owned["Elmo"].protection, owned["Candela"].quantity) == ("1d4", 0, 4)


def test_a_damage_that_cannot_be_read_adds_nothing(demo):
    before = demo.snapshot()
    demo.open_items()
    demo.type("mazza")
    demo.fill(demo.form.pane.reading.lines[0].damage, "tanto")
    demo.click("Done")
    assert ("is not an amount" in demo.notice, demo.snapshot()) == (True, before)


def test_a_guessed_singular_is_changed_on_the_spot(demo):
    demo.open_items()
    demo.type("2 arpioni")
    demo.fill(demo.form.pane.reading.lines[0].singular, "arpione lungo")
    demo.click("Done")
    assert demo.sheet("Ilvara").character.items[-1].called(1) == "arpione lungo"


def test_a_bandage_asks_on_whom(demo):
    demo.open_items()
    demo.answer("Bende (cura 3)")
    demo.menu(demo.form.pane.use, "On Dorrek")
    assert (demo.vitalita("Dorrek"), demo.vitalita("Ilvara")) == ("12 / 18", "12 / 16")


def test_sharing_goes_by_the_quantity_and_counts_the_giver_in(demo):
    demo.open_items()
    demo.answer("20 gemme")
    demo.fill(demo.form.pane.how_many, "8")
    demo.menu(demo.form.pane.hand, "Share it out")
    gems = [
        demo.sheet(name).character.items[-1].quantity for name in ("Ilvara", "Dorrek", "Maelis", "Teodrin")
    ]
    assert gems == [14, 2, 2, 2]


def test_a_scenes_loot_shows_how_it_is_read(demo):
    demo.open_page("prep")
    demo.add_loot("spada")
    (line,) = demo.page.scene.loot_reading.lines
    demo.fill_and_leave(line.damage, "1d8")
    assert demo.page.scene.part.loot[0].profiles[0].formula == "1d8"
