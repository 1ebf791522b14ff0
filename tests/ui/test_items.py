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
